function moor(boat) {
  for (const rope of boat.ropes) {
    rope.tie();
  }
  boat.bail();
}

function paint(boat) {
  boat.colour = "red";
}
