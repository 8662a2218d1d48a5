#pragma once

#include <optional>
#include <vector>

#include "physics/constraints/constraint.hpp"

namespace sweeplab {

/// Where a joint sits in each of its bodies, a and b.
struct JointFrame {
  /// For a joint that starts at a point of the world, with `axis` as it then points.
  JointFrame(const BodyState& a, const BodyState& b, Vec2 at, Vec2 axis = {1, 0});

  Vec2 anchor_a;
  Vec2 anchor_b;
  Vec2 axis_in_a;
  double first_angle;  ///< θ_b − θ_a at the start.
};

/// With r_a and r_b the arms from the centres to the anchors, e runs from a's anchor to b's. J acts
/// on (v_a, θ̇_a, v_b, θ̇_b).
enum class JointMeasure {
  angle,   ///< θ_b − θ_a − θ₀       J = (0, −1, 0, 1)
  pin_x,   ///< n·e, for n = (1, 0)   J = (−n, −r_a×n, n, r_b×n)
  pin_y,   ///< The same for n = (0, 1).
  along,   ///< u·e, where the axis u turns with a, so a's arm is longer:  J = (−u, −(r_a + e)×u, u,
           ///< r_b×u)
  across,  ///< The same, for u turned to the left.
};

/// The one motion that a hinge or a prismatic joint leaves free, in radians or metres.
struct Travel {
  struct Motor {
    double speed = 0;
    double limit = infinity;  ///< On its torque or force.
  };
  std::optional<Motor> motor;
  std::optional<Limits> limits;
};

/// A joint is a list of rules, each about one measure q, and each a row.
class JointConstraint final : public Constraint {
 public:
  enum class Kind { hinge, prismatic, weld };

  JointConstraint(Kind its_kind, const JointFrame& its_frame) : kind(its_kind), frame(its_frame) {}

  /// q = 0
  void hold(JointMeasure measure) { rules_.push_back({measure, Role::hold}); }
  /// A motor's row, dq/dt = speed, and then one for each limit: q − lower ≥ 0 and upper − q ≥ 0.
  void allow(JointMeasure measure, const Travel& its_travel);

  int row_count() const override { return count(rules_); }
  Row row(const Ends& ends, int which) const override;
  double position_error(const Ends& ends, int which) const override;
  Drive drive(int which) const override;
  Lever lever(const Ends& ends) const override;
  bool starts_pin(int which) const override { return rules_[which].measure == JointMeasure::pin_x; }
  RowName name(int which) const override;
  Vec2 place(const Ends& ends) const override {
    return ends.state.to_world(ends.b, frame.anchor_b);
  }

  Joint::Pin pin() const {
    return {frame.anchor_a, frame.anchor_b, kind == Kind::prismatic ? frame.axis_in_a : Vec2{}};
  }

  Kind kind;
  JointFrame frame;
  Travel travel;

 private:
  enum class Role { hold, motor, lower, upper };
  struct Rule {
    JointMeasure measure;
    Role role;
    double value = 0;  // A limit, or a motor's speed.
    double most = infinity;
  };
  Vec2 direction_of(JointMeasure measure, const Ends& ends) const;
  Vec2 separation(const Ends& ends) const;

  std::vector<Rule> rules_;
};

JointConstraint make_hinge(const JointFrame& frame, const Travel& travel);
JointConstraint make_prismatic(const JointFrame& frame, const Travel& travel);
JointConstraint make_weld(const JointFrame& frame);

/// Null for a constraint of one's own.
inline const JointConstraint* as_joint(const Joint& joint) {
  return dynamic_cast<const JointConstraint*>(joint.constraint.get());
}
bool has_motor(const World& world);

}  // namespace sweeplab
