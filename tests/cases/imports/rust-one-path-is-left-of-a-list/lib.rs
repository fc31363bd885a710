use std::fmt;

// Geometry
use plane::{angles::Degrees, prelude::*};
use rand::Rng;

pub fn origin() -> Point {
    Point::default()
}
