import time


def preheat(kiln):
    kiln.close_door()
    kiln.set_target(600)


def vent(kiln):
    kiln.fan.start()
    time.sleep(30)


def fire(kiln, glaze):
    kiln.set_target(glaze.peak)
    kiln.hold(glaze.minutes)


def unload(kiln):
    return list(kiln.shelves)
