import math


class Hive:
    def __init__(self, frames):
        self.frames = frames

    def weight(self):
        return math.fsum(self.frames)

    def empty(self):
        self.frames = []
