#pragma once

#include "physics/constraints/row.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

/// The two bodies that a constraint is between, as they are in some state.
struct Ends {
  const State& state;
  int a;
  int b;

  /// From a body's centre to a point that is fixed in it.
  Vec2 arm(int body, Vec2 anchor) const {
    return anchor == Vec2{} ? anchor : state.frame_of(body) * anchor;
  }

  /// The row that pushes b along `axis`, and a the other way, at the ends of these arms.
  Row row_along(Vec2 axis, Vec2 arm_a, Vec2 arm_b, RowKind kind) const {
    return {{a, b, axis, cross(arm_a, axis), cross(arm_b, axis)}, kind};
  }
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

  /// Where it acts.
  virtual Vec2 place(const Ends& ends) const = 0;
  /// What its rows were divided by, to bring their forces to newtons.
  virtual double written_scale(const Ends& /*ends*/) const { return 1; }
};

}  // namespace sweeplab
