class Door {
  /**
   Called when the door is opened.
   */
  let onOpen: Handler?

  let width: Int
}
