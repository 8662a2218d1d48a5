#include "physics/geometry/distance.hpp"
#include "physics/geometry/manifold.hpp"
#include "physics/geometry/polygon.hpp"

namespace sweeplab {
namespace {

Divide<Vec2> best_face_of(const Convex& own, const Convex& other) {
  Divide<Vec2> best;
  for (const Corner& face : own.corners) {
    double lowest = other.is_round() ? dot(face.normal, other.centre) - other.radius : infinity;
    for (const Corner& corner : other.corners)
      lowest = std::min(lowest, dot(face.normal, corner.point));
    const double gap = lowest - dot(face.normal, face.point);
    if (gap > best.gap) best = {face.normal, gap};
  }
  return best;
}

}  // namespace

Divide<Vec2> widest_divide(const Convex& a, const Convex& b) {
  if (a.is_round())
    return {unit(b.centre - a.centre), length(b.centre - a.centre) - a.radius - b.radius};
  Divide<Vec2> best = best_face_of(a, b);
  if (a.is_half_plane()) return best;
  if (!b.is_round()) {
    const Divide<Vec2> of_b = best_face_of(b, a);
    return of_b.gap > best.gap ? Divide<Vec2>{-of_b.normal, of_b.gap} : best;
  }
  if (best.gap <= -b.radius) return best;  // Its centre is inside.
  Nearest nearest{0, {infinity, 0}};
  for (int i = 0; i < count(a.corners); ++i) {
    const Nearest on_edge = nearest_on_edge(b.centre, a.corners[i].point,
                                            a.corners[next_around(i, count(a.corners))].point);
    if (on_edge.distance() < nearest.distance()) nearest = on_edge;
  }
  return {unit(nearest.offset), nearest.distance() - b.radius};
}

Convex Convex::moved(const Twist& move, std::vector<Corner>& room) const {
  const Vec2 new_centre = centre + move.linear;
  const Mat2 turn = rotation(move.angular);
  room.assign(corners.begin(), corners.end());
  for (Corner& corner : room) {
    corner.point = new_centre + turn * (corner.point - centre);
    corner.normal = turn * corner.normal;
  }
  return {room, new_centre, radius};
}

}  // namespace sweeplab
