void Pond::tick() {
  water.settle();
  // Fish stay deep while the surface is frozen
  if (weather::IsFreezing(today)) {
    const double depth = water.deepest();
    if (depth > limits::Shallow(water)) {
      fish.dive(depth);
    }
  }
  reeds.grow();
}
