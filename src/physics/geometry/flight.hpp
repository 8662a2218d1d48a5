#pragma once

#include <optional>
#include <vector>

#include "physics/geometry/manifold.hpp"

namespace sweeplab {

/// Two convex things, each of which moves and turns steadily. Time runs from 0 to 1.
class Flight {
 public:
  Flight(const Convex& a, const Twist& move_a, const Convex& b, const Twist& move_b);

  /// No point of one moves farther than this, as seen from the other.
  double travel() const { return length(drift()) + turning_; }
  /// The larger of their turns, in radians.
  double turn() const;
  /// When they first come within `reach` of each other. If that is negative, when they
  /// overlap by so much. It errs towards too soon, and never misses.
  std::optional<double> first_touch(double reach, int most_advances = 40);
  /// The least gap that the manifold's rows would leave, if nothing stopped the flight.
  double least_gap_after(const Manifold& manifold) const;
  /// The manifold of time t, carried back to the start, so that its rows close when they meet.
  Manifold manifold_from(double t, double margin);
  /// How far b's centre moves, as seen from a's.
  Vec2 drift() const { return b_.move.linear - a_.move.linear; }

 private:
  struct Mover {
    Convex start;
    Twist move;
    std::vector<Corner> corners = {};

    Convex at(double t);
    /// Along `normal`, at a point that is given at the start.
    double rate(Vec2 normal, Vec2 point) const {
      return dot(wrench(normal, point - start.centre), move);
    }
  };
  double opening(const Manifold& manifold, Vec2 point) const;

  Mover a_;
  Mover b_;
  double turning_ = 0;  // The most that turning moves their corners.
};

}  // namespace sweeplab
