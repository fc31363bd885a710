class Valve {
  open (halt, pipe) {
    if (this.fault) {
      halt(this.fault)
      return
    }

    pipe.fill(this.rate)
  }
}
