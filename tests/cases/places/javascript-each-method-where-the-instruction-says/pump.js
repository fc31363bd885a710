class Pump {
  constructor(tank) {
    this.tank = tank;
  }

  start() {
    this.on = true;
  }

  stop() {
    this.on = false;
  }

  level() {
    return this.tank.level;
  }
}
