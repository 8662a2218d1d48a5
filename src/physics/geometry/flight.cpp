#include "physics/geometry/flight.hpp"

#include <algorithm>

#include "physics/settings/tolerances.hpp"

namespace sweeplab {

template <class Geometry>
Flight<Geometry>::Flight(const Piece& a, const Velocity& move_a, const Piece& b,
                         const Velocity& move_b)
    : a_{a, move_a}, b_{b, move_b} {
  for (Mover* mover : {&a_, &b_}) {
    if (mover->start.is_round()) mover->move.angular = {};  // Its rim stays where it is.
    turning_ += turning_of(mover->move) * mover->start.radius;
  }
}

// Conservative advancement: they cannot meet before the line or plane that divides them has been
// crossed, so go on to the soonest that could be, and look for another.
template <class Geometry>
std::optional<double> Flight<Geometry>::first_touch(double reach, int most_advances) {
  double t = 0;
  for (int advance = 0; advance < most_advances; ++advance) {
    const Divide<Vector> divide = widest_divide(a_.at(t), b_.at(t));
    if (divide.gap <= reach) break;
    const double closing = turning_ - dot(divide.normal, drift());
    if (!(divide.gap - reach <= (1 - t) * closing)) return std::nullopt;
    t = std::min(1.0, t + (divide.gap - reach + std::abs(reach) / 2) / closing);
  }
  return t;
}

template <class Geometry>
double Flight<Geometry>::least_gap_after(const Touches& manifold) const {
  double least = infinity;
  for (const auto& point : manifold.found())
    least = std::min(least, point.gap + opening(manifold, point.position));
  return least;
}

template <class Geometry>
auto Flight<Geometry>::manifold_from(double t, double margin) -> Touches {
  const Touches then = collide(a_.at(t), b_.at(t), margin);
  Touches manifold = then;
  manifold.size = 0;
  manifold.offset = -t * drift();
  for (auto point : then.found()) {
    point.position -= t * a_.move.linear;
    const double at_start = point.gap - t * opening(manifold, point.position);
    // A point that swings away would seem to have begun inside.
    if (at_start < 0 && at_start < point.gap - tolerances::coincident * travel()) continue;
    point.gap = at_start;
    manifold.points[manifold.size++] = point;
  }
  return manifold;
}

template class Flight<PlaneGeometry>;
template class Flight<SpaceGeometry>;

}  // namespace sweeplab
