from math import cos, pi, floor

DATUM = 1.8
PERIOD = 12.4
SPRING_RANGE = 4.2


def height(hours):
    return SPRING_RANGE * cos(2 * pi * hours / PERIOD)


def chart_height(hours):
    return floor(height(hours) + DATUM)


def is_rising(hours):
    return height(hours + 0.1) > height(hours)
