#pragma once

#include <cstdint>
#include <span>

#include "base/math.hpp"

namespace sweeplab {

enum class RowKind {
  equality,  ///< w = 0
  normal,    ///< 0 ≤ c ⊥ w ≥ 0
  friction,  ///< |c| ≤ μ c_normal, and c opposes w where w ≠ 0
  bounded,   ///< The same, but between constant bounds with 0 between them.
};

struct Limits {
  double lower = -infinity;
  double upper = infinity;
  double project(double value) const { return std::min(std::max(value, lower), upper); }
};

/// The constant part of the limits that a kind of row has, unless it is bounded.
constexpr Limits usual_bounds(RowKind kind) {
  return kind == RowKind::equality ? Limits{}
         : kind == RowKind::normal ? Limits{0, infinity}
                                   : Limits{0, 0};
}

/// One row of J: (−axis, −turn_a) at body `first`, and (axis, turn_b) at `second`.
struct RowOfJ {
  int first = 0;
  int second = 0;
  Vec2 axis = {};
  double turn_a = 0;
  double turn_b = 0;

  Twist at_first() const { return {-axis, -turn_a}; }
  Twist at_second() const { return {axis, turn_b}; }
  bool shares_a_body(const RowOfJ& other) const {
    return first == other.first || first == other.second || second == other.first ||
           second == other.second;
  }
  /// This row of J times a twist for each body.
  double times(const Twist& of_first, const Twist& of_second) const {
    return dot(axis, of_second.linear - of_first.linear) +
           (turn_b * of_second.angular - turn_a * of_first.angular);
  }
  double times(std::span<const Twist> twists) const { return times(twists[first], twists[second]); }
  /// Adds this row of J, times a force, to the push on each of its bodies.
  void apply(double force, std::span<Twist> pushes) const {
    pushes[first] += force * at_first();
    pushes[second] += force * at_second();
  }
};

/// One condition of a constraint.
struct Row : RowOfJ {
  RowKind kind = RowKind::normal;
  int normal = 0;  ///< The row that bounds this one; itself, unless it is a friction row.
  double b = 0;
  Limits bounds = {};  ///< Friction widens these by μ c_normal.
  double mu = 0;
  double compliance = 0;        ///< Makes it soft, by adding to A_ii. In 1/kg.
  double inverse_diagonal = 0;  ///< 1 / A_ii
  int manifold = -1;            ///< Shared by the rows of contacts that share a face.
  int source = -1;              ///< Its constraint, counted as `for_each_constraint` does.
  std::uint64_t key = 0;        ///< Lasts from step to step.
};

}  // namespace sweeplab
