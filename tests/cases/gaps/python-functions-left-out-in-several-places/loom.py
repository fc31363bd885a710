import time


def thread(loom):
    loom.open_shed()
    loom.pull(12)


def rest(loom):
    loom.motor.stop()
    time.sleep(5)


def weave(loom, pattern):
    loom.load(pattern)
    loom.run(pattern.rows)


def oil(loom):
    loom.gears.grease()


def finish(loom):
    loom.cut()
    return loom.cloth


def status(loom):
    return loom.state
