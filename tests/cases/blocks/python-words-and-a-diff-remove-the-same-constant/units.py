FEET_PER_MILE = 5280
FEET_PER_FURLONG = 660
INCHES_PER_FOOT = 12


def to_miles(feet):
    return feet / FEET_PER_MILE


def to_metres(feet):
    feet = abs(feet)
    return feet * 0.3
