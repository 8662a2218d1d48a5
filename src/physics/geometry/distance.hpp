#pragma once

#include "base/math.hpp"

namespace sweeplab {

/// The point of an edge (a, c) that is nearest to p.
struct Nearest {
  double t = 0;  ///< It is (1 − t) a + t c.
  Vec2 offset;   ///< From it to p.
  double distance() const { return length(offset); }
};

inline Nearest nearest_on_edge(Vec2 p, Vec2 a, Vec2 c) {
  const Vec2 edge = c - a;
  const double along = dot(p - a, edge);
  const double span = dot(edge, edge);
  if (along <= 0) return {0, p - a};
  if (along >= span) return {1, p - c};
  // Built from the edge's normal, so that its direction stays exact when the gap is tiny.
  return {along / span, (cross(edge, p - a) / span) * perp(edge)};
}

/// Whether the segments (a, b) and (c, d) cross, each end being more than `depth` past the other.
inline bool segments_cross(Vec2 a, Vec2 b, Vec2 c, Vec2 d, double depth = 0) {
  const auto straddles = [depth](Vec2 from, Vec2 to, Vec2 p, Vec2 q) {
    const double side_p = cross(to - from, p - from);
    const double side_q = cross(to - from, q - from);
    const double least = depth * length(to - from);
    return std::min(side_p, side_q) < -least && std::max(side_p, side_q) > least;
  };
  return straddles(a, b, c, d) && straddles(c, d, a, b);
}

inline double segment_distance(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
  if (segments_cross(a, b, c, d)) return 0;
  return std::min({nearest_on_edge(a, c, d).distance(), nearest_on_edge(b, c, d).distance(),
                   nearest_on_edge(c, a, b).distance(), nearest_on_edge(d, a, b).distance()});
}

/// Whether a ray from p towards +x crosses the edge (a, b). An odd count means that p is inside.
inline bool ray_crosses(Vec2 p, Vec2 a, Vec2 b) {
  return (a.y > p.y) != (b.y > p.y) && (cross(b - a, p - a) > 0) == (b.y > a.y);
}

/// The solid side is the one that `normal` points away from.
struct HalfPlane {
  Vec2 point;
  Vec2 normal;
  double height_of(Vec2 p) const { return dot(p - point, normal); }
};

}  // namespace sweeplab
