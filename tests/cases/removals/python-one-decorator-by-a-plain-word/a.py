class A:
    @property
    @cache
    def size(self):
        return 1
