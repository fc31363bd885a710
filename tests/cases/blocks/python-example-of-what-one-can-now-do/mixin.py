class Mixin:
    flag = None

    def allowed(self):
        return self.flag is None
