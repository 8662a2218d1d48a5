#include "physics/geometry/flush.hpp"

#include <algorithm>

#include "physics/settings/tolerances.hpp"

namespace sweeplab {
namespace {

/// Whether a shape that holds the point goes on from it in the direction of the normal.
bool reaches_past(const Convex& shape, const Touch& touch) {
  if (shape.is_half_plane()) {
    const Corner& face = shape.corners[0];
    return length(face.normal - touch.normal) > tolerances::coincident ||
           dot(face.normal, face.point - touch.point) > touch.tolerance;
  }
  double farthest = shape.is_round() ? dot(touch.normal, shape.centre) + shape.radius : -infinity;
  for (const Corner& corner : shape.corners)
    farthest = std::max(farthest, dot(touch.normal, corner.point));
  return farthest > dot(touch.normal, touch.point) + touch.tolerance;
}

// A wall's foot is in the floor too, so a face is buried only if it is at both ends of the span.
bool face_is_buried(const Touch& touch, Vec2 from, Vec2 to, std::span<const Convex> others) {
  const double width = length(to - from);
  const double inset = std::min(2 * touch.tolerance, width / 2);
  const Vec2 along = (to - from) / width;
  return std::ranges::all_of(touch.span, [&](Vec2 end) {
    const double place = std::clamp(dot(end - from, along), inset, width - inset);
    const Vec2 outside = from + place * along + 2 * touch.tolerance * touch.normal;
    return std::ranges::any_of(
        others, [&](const Convex& other) { return holds(other, outside, touch.tolerance); });
  });
}

}  // namespace

bool holds(const Convex& shape, Vec2 point, double tolerance) {
  if (shape.is_round()) return length(point - shape.centre) <= shape.radius + tolerance;
  return std::ranges::all_of(shape.corners, [&](const Corner& face) {
    return dot(face.normal, point - face.point) <= tolerance;
  });
}

Vec2 onto_face(const Convex& shape, Vec2 point, Vec2 normal) {
  if (shape.is_round()) return point;
  const Corner& face = *std::ranges::max_element(
      shape.corners, {}, [&](const Corner& one) { return dot(one.normal, normal); });
  return point - dot(face.normal, point - face.point) * face.normal;
}

bool is_buried(const Touch& touch, const Convex& own, std::span<const Convex> others) {
  for (int i = 0; i < count(own.corners); ++i)
    if (length(own.corners[i].normal - touch.normal) < tolerances::coincident)
      return face_is_buried(touch, own.corners[i].point,
                            own.corners[next_around(i, count(own.corners))].point, others);
  // A corner can push only in directions in which it sticks out.
  return std::ranges::any_of(others, [&](const Convex& other) {
    return holds(other, touch.point, touch.tolerance) && reaches_past(other, touch);
  });
}

}  // namespace sweeplab
