from shapes import Axis


def draw(data):
    from colours import (
        blue,
        green,
    )
    return Axis(data, blue, green)
