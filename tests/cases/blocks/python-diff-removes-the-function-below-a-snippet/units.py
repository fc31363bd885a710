def to_metres(feet):
    return feet * 0.3


def to_furlongs(feet):
    return feet / 660


def to_miles(feet):
    return feet / 5280
