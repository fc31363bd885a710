class Column:
    def __init__(self, name, kind):
        self._name = name
        self._kind = kind

    def name(self):
        return self._name

    def select(self):
        text = ""
        if self._kind is not None:
            text = f"cast({self._name} as {self._kind})"
        else:
            text = self._name
        return text
