#pragma once

#include <string_view>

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

  /// From a body's centre to a point that is fixed in it.
  Vec2 arm(int body, Vec2 anchor) const {
    return anchor == Vec2{} ? anchor : state.frame_of(body) * anchor;
  }

  /// The row that pushes b along `axis`, and a the other way, at the ends of these arms.
  Row row_along(Vec2 axis, Vec2 arm_a, Vec2 arm_b, RowKind kind) const {
    return {{a, b, axis, cross(arm_a, axis), cross(arm_b, axis)}, {kind}};
  }
};

inline Ends ends_of(const State& state, const Joint& joint) {
  return {state, joint.a, joint.b,
          joint.id < count(state.travels) ? &state.travels[joint.id] : nullptr};
}

/// J M⁻¹ Kᵀ, for two rows between the same two bodies.
inline double coupling_of(const World& world, const RowOfJ& j, const RowOfJ& k) {
  return j.times(world.bodies[k.first].inverse_mass() * k.at_first(),
                 world.bodies[k.second].inverse_mass() * k.at_second());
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
  /// That row's C, measured afresh.
  virtual double position_error(const Ends& ends, int which) const = 0;
  /// The same as a true distance, if `position_error` is only near one.
  virtual double plain_error(const Ends& ends, int which) const {
    return position_error(ends, which);
  }
  virtual Drive drive(int /*which*/) const { return {}; }
  /// The acceleration of a row under a unit force, while the constraint's other rows hold.
  virtual double free_inverse_mass(const Ends& ends, int which) const {
    const Row own = row(ends, which);
    return coupling_of(*ends.state.world, own, own);
  }
  virtual Lever lever(const Ends& /*ends*/) const { return {}; }
  /// Whether this row and the next are the x and y of one pin.
  virtual bool starts_pin(int /*which*/) const { return false; }

  virtual RowName name(int /*which*/) const { return {}; }
  /// Where it acts.
  virtual Vec2 place(const Ends& ends) const = 0;
  virtual void draw(const Ends& /*ends*/, Pen& /*pen*/) const {}
  /// What its rows were divided by, to bring their forces to newtons.
  virtual double written_scale(const Ends& /*ends*/) const { return 1; }
};

/// A row's drive in this step, in which a motor may have been told to go at another speed.
Drive drive_of(const auto& constraint, const Ends& ends, int which) {
  Drive drive = constraint.drive(which);
  if (drive.kind == Drive::Kind::motor && ends.travel != nullptr)
    drive.speed += ends.travel->extra_speed;
  return drive;
}

}  // namespace sweeplab
