class Staging:
    region = "north"
    debug = True
    workers = 2


class Production:
    zone = "south"
    debug = False
    workers = 8
