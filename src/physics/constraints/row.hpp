#pragma once

#include <span>
#include <vector>

#include "physics/problem/row.hpp"

namespace sweeplab {

/// One body's part of a list that has x, y and the angle for each body in turn.
inline Twist twist_at(std::span<const double> values, int body) {
  return {{values[3 * body], values[3 * body + 1]}, values[3 * body + 2]};
}

inline void set_twist(std::span<double> values, int body, const Twist& twist) {
  values[3 * body] = twist.linear.x;
  values[3 * body + 1] = twist.linear.y;
  values[3 * body + 2] = twist.angular;
}

/// One row of J in the plane: (−axis, −turn_a) at body `first`, and (axis, turn_b) at `second`.
struct RowOfJ {
  int first = 0;
  int second = 0;
  Vec2 axis = {};
  double turn_a = 0;
  double turn_b = 0;

  Twist at_first() const { return {-axis, -turn_a}; }
  Twist at_second() const { return {axis, turn_b}; }
  Twist at(int body) const {
    return body == first ? at_first() : body == second ? at_second() : Twist{};
  }

  /// This row of J times a twist for each body.
  double times(const Twist& of_first, const Twist& of_second) const {
    return dot(axis, of_second.linear - of_first.linear) +
           (turn_b * of_second.angular - turn_a * of_first.angular);
  }
  double times(std::span<const Twist> twists) const { return times(twists[first], twists[second]); }
  double times(std::span<const double> values) const {
    return times(twist_at(values, first), twist_at(values, second));
  }
};

/// One condition of a constraint in the plane, with its J.
struct Row : RowOfJ, RowCondition {};

}  // namespace sweeplab
