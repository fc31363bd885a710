export function summarize(laps) {
  const times = laps.map((lap) => lap.seconds);
  const best = Math.min(...times);
  return best;
}

export function reset(laps) {
  laps.length = 0;
}
