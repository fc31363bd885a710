import os


class Tray:
    """Holds the sheets for one job."""

    def __init__(self, size):
        self.size = size

    def empty(self):
        return not self.size
