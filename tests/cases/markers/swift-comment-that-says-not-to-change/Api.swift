class Api {
  func define() {
    name("Api")
    expose("fonts")
  }
}
