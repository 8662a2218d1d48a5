#pragma once

#include "physics/geometry/distance.hpp"
#include "physics/geometry/polygon.hpp"

namespace sweeplab {

/// The place on an open line that is nearest to a point.
struct PlaceOnLine {
  int segment = 0;
  Nearest nearest;
  bool is_past_end = false;
  Vec2 left;  ///< The line's normal. At a vertex it is midway between those of the two segments.

  /// Positive on the left.
  double height() const { return std::copysign(nearest.distance(), dot(nearest.offset, left)); }
};

inline Vec2 left_of_segment(const Polygon& line, int segment) {
  return perp(unit(line[segment + 1] - line[segment]));
}

/// Walks along the line from a segment, for as long as that leads nearer to the point.
PlaceOnLine place_on_line(const Polygon& line, int segment, Vec2 point);

}  // namespace sweeplab
