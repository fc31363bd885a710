class Consumer:
    def __init__(self):
        self.seen = 0

    @abc.abstractproperty
    def consumes(self):
        return []
