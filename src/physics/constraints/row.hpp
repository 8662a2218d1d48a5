#pragma once

#include <span>
#include <vector>

#include "base/space.hpp"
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

/// The same, for a list that has six numbers for each body: the linear part, and then the angular.
inline Twist3 twist3_at(std::span<const double> values, int body) {
  const std::span<const double> own = values.subspan(6 * static_cast<std::size_t>(body), 6);
  return {{own[0], own[1], own[2]}, {own[3], own[4], own[5]}};
}

inline void set_twist3(std::span<double> values, int body, const Twist3& twist) {
  for (int axis = 0; axis < 3; ++axis) {
    values[6 * body + axis] = twist.linear[axis];
    values[6 * body + 3 + axis] = twist.angular[axis];
  }
}

/// One row of J in space.
struct RowOfJ3 {
  int first = 0;
  int second = 0;
  Vec3 axis = {};
  Vec3 turn_a = {};
  Vec3 turn_b = {};

  Twist3 at_first() const { return {-axis, -turn_a}; }
  Twist3 at_second() const { return {axis, turn_b}; }
  Twist3 at(int body) const {
    return body == first ? at_first() : body == second ? at_second() : Twist3();
  }

  double times(const Twist3& of_first, const Twist3& of_second) const {
    return dot(axis, of_second.linear - of_first.linear) +
           (dot(turn_b, of_second.angular) - dot(turn_a, of_first.angular));
  }
  double times(std::span<const Twist3> twists) const {
    return times(twists[first], twists[second]);
  }
  /// Adds a multiple of another row between the same bodies.
  void add(double weight, const RowOfJ3& other) {
    *this = {other.first, other.second, axis + weight * other.axis, turn_a + weight * other.turn_a,
             turn_b + weight * other.turn_b};
  }
};

struct Row3 : RowOfJ3, RowCondition {};

inline RowOfJ3 in_space(const RowOfJ& j) {
  return {j.first, j.second, j.axis, {0, 0, j.turn_a}, {0, 0, j.turn_b}};
}
inline RowOfJ in_plane(const RowOfJ3& j) {
  return {j.first, j.second, in_plane(j.axis), j.turn_a.z, j.turn_b.z};
}

}  // namespace sweeplab
