def furlongs(feet):
    return feet / 660


def miles(feet):
    return feet / 5280


def metres(feet):
    feet = abs(feet)
    return feet * 0.3
