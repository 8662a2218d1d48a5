#pragma once

#include <optional>
#include <vector>

#include "physics/geometry/manifold.hpp"
#include "physics/geometry/space/convex3.hpp"

namespace sweeplab {

struct PlaneGeometry : InPlane {
  using Piece = Convex;
  using Touches = Manifold;
  using Room = std::vector<Corner>;
};

struct SpaceGeometry : InSpace {
  using Piece = Convex3;
  using Touches = Manifold3;
  using Room = std::vector<Vec3>;
};

/// Two convex things, each of which moves and turns steadily. Time runs from 0 to 1.
template <class Geometry>
class Flight {
 public:
  using Vector = typename Geometry::Vector;
  using Velocity = typename Geometry::Velocity;
  using Piece = typename Geometry::Piece;
  using Touches = typename Geometry::Touches;

  Flight(const Piece& a, const Velocity& move_a, const Piece& b, const Velocity& move_b);

  /// No point of one moves farther than this, as seen from the other.
  double travel() const { return length(drift()) + turning_; }
  /// The larger of their turns, in radians.
  double turn() const { return std::max(turning_of(a_.move), turning_of(b_.move)); }

  /// When they first come within `reach` of each other. If that is negative, when they overlap by
  /// so much. It errs towards too soon, and never misses.
  std::optional<double> first_touch(double reach, int most_advances = 40);

  /// The least gap that the manifold's rows would leave, if nothing stopped the flight.
  double least_gap_after(const Touches& manifold) const;

  /// The manifold of time t, carried back to the start, so that its rows close when they meet.
  Touches manifold_from(double t, double margin);

  /// How far b's centre moves, as seen from a's.
  Vector drift() const { return b_.move.linear - a_.move.linear; }

 private:
  struct Mover {
    Piece start;
    Velocity move;
    typename Geometry::Room room = {};

    Piece at(double t) {
      return t == 0 || move == Velocity{} ? start : start.moved(t * move, room);
    }
    /// Along `normal`, at a point that is given at the start.
    double rate(const Vector& normal, const Vector& point) const {
      return dot(wrench(normal, point - start.centre), move);
    }
  };

  double opening(const Touches& manifold, const Vector& point) const {
    return b_.rate(manifold.normal, point + manifold.offset) - a_.rate(manifold.normal, point);
  }

  Mover a_;
  Mover b_;
  double turning_ = 0;  // The most that turning moves their corners.
};

extern template class Flight<PlaneGeometry>;
extern template class Flight<SpaceGeometry>;

}  // namespace sweeplab
