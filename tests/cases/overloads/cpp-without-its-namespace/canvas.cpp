#include "canvas.h"

namespace paint {

void Canvas::fill(Color color) {
  std::fill(pixels_.begin(), pixels_.end(), color);
}

void Canvas::fill(Color color, const Rect& area) {
  for (Point p : area) {
    at(p) = color;
  }
}

Color& Canvas::at(Point p) {
  return pixels_[p.y * width_ + p.x];
}

const Color& Canvas::at(Point p) const {
  return pixels_[p.y * width_ + p.x];
}

}  // namespace paint
