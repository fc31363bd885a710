export interface MakeShape {
  (sides: number): Shape;
}

/** Anything with an outline. */
export interface Shape {
  sides: number;
  area(): number;
}
