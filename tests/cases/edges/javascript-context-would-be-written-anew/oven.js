function bake(oven, loaf) {
  oven.preheat(220);
  oven.insert(loaf);
  oven.wait(40);
  return oven.remove();
}

function clean(oven) {
  oven.cool();
  oven.scrub(brush, soap);
  oven.dry();
}
