#pragma once

#include <string_view>
#include <utility>

#include "physics/constraints/pen.hpp"
#include "physics/constraints/row.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

/// The two bodies that a constraint is between, as they are in some state.
struct Ends {
  const State& state;
  int a;
  int b;
  const TravelState* travel = nullptr;  ///< For a joint with a motor or limits.

  /// The last angle of each, and its rotation. Every row of a joint asks for the same two.
  mutable std::array<double, 2> angles = {infinity, infinity};
  mutable std::array<Mat2, 2> rotations = {};

  /// From a body's centre to a point that is fixed in it.
  Vec2 arm(int body, Vec2 anchor) const {
    if (anchor == Vec2{}) return anchor;
    if (!state.deformations.empty()) return state.frame_of(body) * anchor;
    const int side = body == a ? 0 : 1;
    if (const double angle = state.bodies[body].angle; std::exchange(angles[side], angle) != angle)
      rotations[side] = rotation(angle);
    return rotations[side] * anchor;
  }

  Vec3 arm(int body, const Vec3& anchor) const {
    if (!state.is_in_space()) return arm(body, in_plane(anchor));
    return anchor == Vec3() ? anchor : state.turned(body, anchor);
  }

  /// The row that pushes b along `axis`, and a the other way, at the ends of these arms.
  Row row_along(Vec2 axis, Vec2 arm_a, Vec2 arm_b, RowKind kind) const {
    return {{a, b, axis, cross(arm_a, axis), cross(arm_b, axis)}, {kind}};
  }
  Row3 row_along(const Vec3& axis, const Vec3& arm_a, const Vec3& arm_b, RowKind kind) const {
    return {{a, b, axis, cross(arm_a, axis), cross(arm_b, axis)}, {kind}};
  }

  /// J M⁻¹ Kᵀ, for two rows between them.
  double coupling_of(const RowOfJ3& j, const RowOfJ3& k) const {
    return j.times(state.inverse_mass_of(a) * k.at_first(),
                   state.inverse_mass_of(b) * k.at_second());
  }
};

inline Ends ends_of(const State& state, const Joint& joint) {
  return {state, joint.a, joint.b,
          joint.id < count(state.travels) ? &state.travels[joint.id] : nullptr};
}

/// J v
inline double speed_along(const RowOfJ3& j, const State& state) {
  return j.times(state.velocity_of(j.first), state.velocity_of(j.second));
}

/// J (x − x_start)
inline double move_along(const RowOfJ3& j, const State& start, const State& now) {
  return j.times(move_between(start, now, j.first), move_between(start, now, j.second));
}

/// One body's part of a list that has every body's twist: three numbers each in the plane, and six
/// in space.
inline Twist3 twist_in(const State& state, std::span<const double> values, int body) {
  return state.is_in_space() ? twist3_at(values, body) : Twist3(twist_at(values, body));
}

/// What a row aims for, if not simply to keep its C.
struct Drive {
  enum class Kind { rigid, motor, spring };
  Kind kind = Kind::rigid;
  double speed = 0;      ///< A motor wants dC/dt to be this.
  double stiffness = 0;  ///< A spring gives c = −k C − η dC/dt.
  double damping = 0;
};

/// Where a constraint's forces act, which decides how its J turns as the bodies move.
struct Lever {
  Vec2 arm_a = {};
  Vec2 arm_b = {};
  double length = infinity;  ///< Finite if J also points along the line between the arms' ends.
};

struct RowName {
  std::string_view text = {};
  bool is_torque = false;  ///< Its c is in N·m, and its C in radians.
};

/// A rule that two bodies keep to. It is one or more conditions on their positions, C = 0 or
/// C ≥ 0, and each has a row J with dC/dt = J v.
class Constraint {
 public:
  virtual ~Constraint() = default;

  virtual int row_count() const = 0;
  /// One row's J and kind, and any bounds or compliance. The time step gives it its b.
  virtual Row row(const Ends& ends, int which) const = 0;
  /// The same, as a row in space.
  virtual Row3 row3(const Ends& ends, int which) const {
    const Row planar = row(ends, which);
    return {in_space(planar), planar};
  }
  /// That row's C, measured afresh.
  virtual double position_error(const Ends& ends, int which) const = 0;
  /// The same as a true distance, if `position_error` is only near one.
  virtual double plain_error(const Ends& ends, int which) const {
    return position_error(ends, which);
  }
  virtual Drive drive(int /*which*/) const { return {}; }
  /// The acceleration of a row under a unit force, while the constraint's other rows hold.
  virtual double free_inverse_mass(const Ends& ends, int which) const {
    const Row3 own = row3(ends, which);
    return ends.coupling_of(own, own);
  }
  virtual Lever lever(const Ends& /*ends*/) const { return {}; }
  /// How many rows, from this one on, make one whole, as the x and y of a pin do.
  virtual int rows_together(int /*which*/) const { return 1; }

  virtual RowName name(int /*which*/) const { return {}; }
  /// Where it acts.
  virtual Vec2 place(const Ends& ends) const = 0;
  virtual Vec3 place3(const Ends& ends) const { return place(ends); }
  virtual void draw(const Ends& /*ends*/, Pen& /*pen*/) const {}
  /// What its rows were divided by, to bring their forces to newtons.
  virtual double written_scale(const Ends& /*ends*/) const { return 1; }
};

/// A constraint that is written for space. Between bodies in the plane, its rows are planar too.
class Constraint3 : public Constraint {
 public:
  Row3 row3(const Ends& ends, int which) const override = 0;
  Vec3 place3(const Ends& ends) const override = 0;

  Row row(const Ends& ends, int which) const final {
    const Row3 whole = row3(ends, which);
    return {in_plane(whole), whole};
  }
  Vec2 place(const Ends& ends) const final { return in_plane(place3(ends)); }
};

/// A row's drive in this step, in which a motor may have been told to go at another speed.
Drive drive_of(const auto& constraint, const Ends& ends, int which) {
  Drive drive = constraint.drive(which);
  if (drive.kind == Drive::Kind::motor && ends.travel != nullptr)
    drive.speed += ends.travel->extra_speed;
  return drive;
}

}  // namespace sweeplab
