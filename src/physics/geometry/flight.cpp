#include "physics/geometry/flight.hpp"

#include "physics/geometry/distance.hpp"
#include "physics/settings/tolerances.hpp"

namespace sweeplab {
namespace {

/// A line with a on one side and b on the other, if the gap is positive.
struct Divide {
  Vec2 normal;  // From a to b.
  double gap = -infinity;
};

Divide best_face_of(const Convex& own, const Convex& other) {
  Divide best;
  for (const Corner& face : own.corners) {
    double lowest = other.is_round() ? dot(face.normal, other.centre) - other.radius : infinity;
    for (const Corner& corner : other.corners)
      lowest = std::min(lowest, dot(face.normal, corner.point));
    const double gap = lowest - dot(face.normal, face.point);
    if (gap > best.gap) best = {face.normal, gap};
  }
  return best;
}

Divide widest_divide(const Convex& a, const Convex& b) {
  if (a.is_round())
    return {unit(b.centre - a.centre), length(b.centre - a.centre) - a.radius - b.radius};
  Divide best = best_face_of(a, b);
  if (a.is_half_plane()) return best;
  if (!b.is_round()) {
    const Divide of_b = best_face_of(b, a);
    return of_b.gap > best.gap ? Divide{-of_b.normal, of_b.gap} : best;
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

}  // namespace

Convex Flight::Mover::at(double t) {
  if (t == 0 || move == Twist{}) return start;
  const Vec2 centre = start.centre + t * move.linear;
  const Mat2 turn = rotation(t * move.angular);
  corners.assign(start.corners.begin(), start.corners.end());
  for (Corner& corner : corners) {
    corner.point = centre + turn * (corner.point - start.centre);
    corner.normal = turn * corner.normal;
  }
  return {corners, centre, start.radius};
}

Flight::Flight(const Convex& a, const Twist& move_a, const Convex& b, const Twist& move_b)
    : a_{a, move_a}, b_{b, move_b} {
  for (Mover* mover : {&a_, &b_}) {
    if (mover->start.is_round()) mover->move.angular = 0;  // Its rim stays where it is.
    turning_ += std::abs(mover->move.angular) * mover->start.radius;
  }
}

double Flight::turn() const {
  return std::max(std::abs(a_.move.angular), std::abs(b_.move.angular));
}

// Conservative advancement: they cannot meet before the line that divides them has been crossed, so
// go on to the soonest that could be, and look for another line.
std::optional<double> Flight::first_touch(double reach, int most_advances) {
  double t = 0;
  for (int advance = 0; advance < most_advances; ++advance) {
    const Divide divide = widest_divide(a_.at(t), b_.at(t));
    if (divide.gap <= reach) break;
    const double closing = turning_ - dot(divide.normal, drift());
    if (!(divide.gap - reach <= (1 - t) * closing)) return std::nullopt;
    t = std::min(1.0, t + (divide.gap - reach + std::abs(reach) / 2) / closing);
  }
  return t;
}

double Flight::opening(const Manifold& manifold, Vec2 point) const {
  return b_.rate(manifold.normal, point + manifold.offset) - a_.rate(manifold.normal, point);
}

double Flight::least_gap_after(const Manifold& manifold) const {
  double least = infinity;
  for (const Manifold::Point& point : manifold.found())
    least = std::min(least, point.gap + opening(manifold, point.position));
  return least;
}

Manifold Flight::manifold_from(double t, double margin) {
  const Manifold then = collide(a_.at(t), b_.at(t), margin);
  Manifold manifold = then;
  manifold.size = 0;
  manifold.offset = -t * drift();
  for (Manifold::Point point : then.found()) {
    point.position -= t * a_.move.linear;
    const double at_start = point.gap - t * opening(manifold, point.position);
    // A point that swings away would seem to have begun inside.
    if (at_start < 0 && at_start < point.gap - tolerances::coincident * travel()) continue;
    point.gap = at_start;
    manifold.points[manifold.size++] = point;
  }
  return manifold;
}

}  // namespace sweeplab
