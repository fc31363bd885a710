export class Store {
  state: number
  options?: Options

  constructor(start: number) {
    this.state = start
  }
}
