function report(station) {
  const rows = station.read();
  rows.sort(byTime);
  dropOutliers(rows, station.limit);
  smooth(rows, 5);
  const peak = highest(rows);
  print(peak);
}
