#include "physics/problem/friction_cone.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace sweeplab {
namespace {

/// The unit vectors at multiples of π / N: a polygon's corners, and the normals between them.
const std::vector<Vec2>& spokes_of_polygon(int sides) {
  static const auto all = [] {
    std::vector<std::vector<Vec2>> spokes(65);
    for (int n = 2; n < count(spokes); n += 2)
      for (int k = 0; k < 2 * n; ++k) spokes[n].push_back(direction(pi * k / n));
    return spokes;
  }();
  return all[sides];
}

}  // namespace

FrictionCone::Side FrictionCone::side_facing(Vec2 point) const {
  if (shape == ConeShape::exact) return {unit(point), 1, 0};
  if (shape == ConeShape::box)
    return {std::abs(point.x) >= std::abs(point.y) ? Vec2{std::copysign(1.0, point.x), 0}
                                                   : Vec2{0, std::copysign(1.0, point.y)},
            1, 1};
  const std::vector<Vec2>& spokes = spokes_of_polygon(sides);
  Vec2 outward = spokes[1];
  for (int k = 3; k < count(spokes); k += 2)
    if (dot(spokes[k], point) > dot(outward, point)) outward = spokes[k];
  return {outward, spokes[1].x, spokes[1].y};
}

// In the frame of the side that faces it, the point is clamped once outwards and once along.
Vec2 FrictionCone::nearest_on_sides(Vec2 point, double size) const {
  const auto [outward, reach, half_length] = side_facing(point);
  if (dot(outward, point) <= reach * size) return point;
  const double along =
      std::min(std::max(cross(outward, point), -half_length * size), half_length * size);
  return reach * size * outward + along * perp(outward);
}

double FrictionCone::excess(Vec2 point, double size) const {
  const Side side = side_facing(point);
  return dot(side.outward, point) - side.reach * size;
}

double FrictionCone::grip(Vec2 slip) const {
  const auto [outward, reach, half_length] = side_facing(slip);
  return reach * dot(outward, slip) + half_length * std::abs(cross(outward, slip));
}

Vec2 FrictionCone::corner(int k) const {
  if (shape == ConeShape::polygon) return spokes_of_polygon(sides)[2 * static_cast<std::size_t>(k)];
  return {k == 0 || k == 3 ? 1.0 : -1.0, k < 2 ? 1.0 : -1.0};
}

}  // namespace sweeplab
