def flash(lamp):
    lamp.wake()
    old = lamp.dimmer.level()
    lamp.set(100)
    lamp.set(old)
