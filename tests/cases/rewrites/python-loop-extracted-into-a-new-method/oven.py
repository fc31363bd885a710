class Oven:
    def bake(self, trays):
        self.door.shut()
        readings = {}
        for tray in trays:
            probe = tray.probe()
            readings[tray.slot] = probe.read()
            probe.wipe()
        self.log[self.batch] = readings
        self.timer.start()

    def cool(self):
        self.door.open()
