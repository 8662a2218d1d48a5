#pragma once

#include <array>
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

/// One number q that says how b stands to a. A joint holds some of these at 0.
struct JointMeasure {
  RowName name;
  bool along_axis = false;  ///< Whether it depends on the joint's axis.
  double (*value)(const JointFrame&, const Ends&) = nullptr;
  /// The row whose J v is `sign` · dq/dt.
  RowOfJ (*row)(const JointFrame&, const Ends&, double sign) = nullptr;
};

/// With r_a and r_b the arms from the centres to the anchors, e runs from a's anchor to b's. J acts
/// on (v_a, θ̇_a, v_b, θ̇_b).
namespace measure {
/// θ_b − θ_a − θ₀, with J = (0, −1, 0, 1).
extern const JointMeasure angle;
/// n·e for n = (1, 0), and for n = (0, 1), with J = (−n, −r_a×n, n, r_b×n).
extern const JointMeasure pin_x;
extern const JointMeasure pin_y;
/// u·e, where the axis u turns with a. So a's arm is longer: J = (−u, −(r_a + e)×u, u, r_b×u).
extern const JointMeasure along;
/// The same, for u turned to the left.
extern const JointMeasure across;
}  // namespace measure

/// The motor, the limits and the spring on a joint's free measure, in radians or metres.
struct Travel {
  struct Motor {
    double speed = 0;
    double limit = infinity;  ///< On its torque or force.
  };
  /// It gives c = −k (q − target) − η dq/dt. An engineer would call that a PD servo.
  struct Spring {
    double stiffness = 0;
    double damping = 0;
    double target = 0;
  };

  std::optional<Motor> motor;
  std::optional<Limits> limits;
  std::optional<Spring> spring = {};
};

class JointConstraint;

/// One "type" of joint. Each is a file in joints/, where the build finds it by its name.
struct JointType {
  std::string_view name;
  /// What its motor drives and its limits bound. If this is null, it has neither.
  const JointMeasure* free = nullptr;
  std::array<const JointMeasure*, 3> held = {};  ///< In the order of their rows.
  void (*draw)(const JointConstraint&, const Ends&, Pen&) = nullptr;

  bool holds(const JointMeasure& measure) const { return std::ranges::count(held, &measure) > 0; }
  /// Whether b's anchor may leave a's, along an axis.
  bool slides() const {
    return std::ranges::any_of(held,
                               [](const JointMeasure* q) { return q != nullptr && q->along_axis; });
  }
};

namespace joints {
extern const JointType hinge;  ///< Chains of bars are made of these.
}  // namespace joints

/// A program with a joint of its own adds it here, before it reads any scene.
std::vector<const JointType*>& joint_types();

/// A joint is a list of rules, each about one measure q, and each a row: first any motor,
/// dq/dt = speed, then any limits, q − lower ≥ 0 and upper − q ≥ 0, and then each q = 0. Any spring
/// comes last, so that even one sweep leaves it with the force that its law gives.
class JointConstraint final : public Constraint {
 public:
  JointConstraint(const JointType& its_type, const JointFrame& its_frame,
                  const Travel& its_travel = {});

  int row_count() const override { return count(rules_); }
  Row row(const Ends& ends, int which) const override;
  double position_error(const Ends& ends, int which) const override;
  Drive drive(int which) const override;
  double free_inverse_mass(const Ends& ends, int which) const override;
  Lever lever(const Ends& ends) const override;
  bool starts_pin(int which) const override;
  RowName name(int which) const override;
  Vec2 place(const Ends& ends) const override {
    return ends.state.to_world(ends.b, frame.anchor_b);
  }
  void draw(const Ends& ends, Pen& pen) const override;

  Joint::Pin pin() const;

  /// What a unit force in one row brings about, if the rows that hold keep their speeds.
  struct Response {
    std::vector<double> forces;  ///< Of every row.
    Twist of_a;                  ///< The accelerations.
    Twist of_b;
  };
  Response response_to(const Ends& ends, int which) const;

  const JointType& type;
  JointFrame frame;
  Travel travel;

 private:
  enum class Role { hold, motor, lower, upper, spring };

  struct Rule {
    const JointMeasure* measure;
    Role role;
    double value = 0;  // A limit, a motor's speed, or a spring's target.
    double most = infinity;
  };

  bool slides_ = type.slides();
  std::vector<Rule> rules_;
};

/// Null for a constraint of one's own.
inline const JointConstraint* as_joint(const Joint& joint) {
  return dynamic_cast<const JointConstraint*>(joint.constraint.get());
}
/// In joules. `mechanical_energy` knows nothing of joints, and leaves this out.
double energy_in_joints(const State& state);

}  // namespace sweeplab
