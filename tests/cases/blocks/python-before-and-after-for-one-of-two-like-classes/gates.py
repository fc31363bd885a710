class NorthGate:
    def open(self):
        self.motor.release_brake()
        self.motor.turn(90)

    def close(self):
        self.motor.turn(-90)

    def status(self):
        return self.motor.angle

    def name(self):
        return "north"


class SouthGate:
    def open(self):
        self.motor.turn(45)
