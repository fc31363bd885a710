export function scale(axes: Axis[]) {
  return axes.map((axis) => {
    const ticks = axis.tickValues;
    const extent = extentOf(axis.tickValues);
    const keys = axis.keys ?? [];
    return { ticks, extent, keys };
  });
}
