class Clock(Base):
    def __init__(self):
        super().__init__()

    def now(self):
        return monotonic()


TICK = 1
