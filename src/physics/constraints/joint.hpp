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

  /// The same in space.
  JointFrame(const BodyState3& a, const BodyState3& b, const Vec3& at, const Vec3& axis);

  Vec3 anchor_a;
  Vec3 anchor_b;
  Vec3 axis_in_a;
  double first_angle = 0;  ///< In the plane: θ_b − θ_a at the start.

  // In space. The axis u starts with two tangents, s₁ and s₂, and each body carries its own copies.
  std::array<Vec3, 2> tangents_in_a = {};
  Quaternion first_turn = {};  ///< q_a⁻¹ q_b at the start.

  /// From each centre to where the joint's force acts. If it `slides`, that is b's anchor for both.
  std::array<Vec3, 2> arms(const Ends& ends, bool slides) const;
  /// b's copy of a direction that is given in a's frame.
  Vec3 in_b(const Vec3& in_a) const { return inverse_of(first_turn) * in_a; }
};

/// One number q that says how b stands to a. A joint holds some of these at 0.
struct JointMeasure {
  RowName name;
  bool along_axis = false;  ///< Whether it depends on the joint's axis.
  double (*value)(const JointFrame&, const Ends&) = nullptr;
  /// The row whose J v is `sign` · dq/dt.
  RowOfJ3 (*row)(const JointFrame&, const Ends&, double sign) = nullptr;
  /// Measures of one set make a whole, as the x and y of a pin do.
  std::string_view set = {};
};

/// With r_a and r_b the arms from the centres to the anchors, e runs from a's anchor to b's. J acts
/// on (v_a, θ̇_a, v_b, θ̇_b).
namespace measure {
/// θ_b − θ_a − θ₀, with J = (0, −1, 0, 1).
extern const JointMeasure angle;
/// n·e for n along each of the world's axes, with J = (−n, −r_a×n, n, r_b×n).
extern const JointMeasure pin_x;
extern const JointMeasure pin_y;
extern const JointMeasure pin_z;
/// u·e, where the axis u turns with a. So a's arm is longer: J = (−u, −(r_a + e)×u, u, r_b×u).
extern const JointMeasure along;
/// The same, for u turned to the left.
extern const JointMeasure across;

// The rest are for space. A prime marks b's copy of a direction.

/// The same as `along`, for s₁ and for s₂.
extern const JointMeasure across_1;
extern const JointMeasure across_2;
/// The angle from s₁ to s₁′ about u, with the whole turns that it has made. J = (0, −u, 0, u).
extern const JointMeasure turn;
/// s·u′, for s₁ and for s₂, with J = (0, −u′×s, 0, u′×s). They keep the two axes in line.
extern const JointMeasure tilt_1;
extern const JointMeasure tilt_2;
/// n·φ for each of the world's axes, where φ is the rotation vector by which b has turned against
/// a. J = (0, −n, 0, n), which is exact at φ = 0.
extern const JointMeasure lock_x;
extern const JointMeasure lock_y;
extern const JointMeasure lock_z;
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
  std::array<const JointMeasure*, 6> held = {};  ///< In the order of their rows.
  void (*draw)(const JointConstraint&, const Ends&, Pen&) = nullptr;
  /// The same joint in space, if it has one. A joint that is only in space is its own.
  const JointType* in_space = nullptr;

  bool holds(const JointMeasure& measure) const { return std::ranges::count(held, &measure) > 0; }
  /// Null if it has no form in so many dimensions.
  const JointType* in(int dimensions) const {
    return dimensions == 3 ? in_space : in_space == this ? nullptr : this;
  }
  /// Whether b's anchor may leave a's, along an axis.
  bool slides() const {
    return std::ranges::any_of(held,
                               [](const JointMeasure* q) { return q != nullptr && q->along_axis; });
  }
};

namespace joints {
extern const JointType hinge;  ///< Chains of bars are made of these,
extern const JointType ball;   ///< and in space of these.
}  // namespace joints

/// A program with a joint of its own adds it here, before it reads any scene.
std::vector<const JointType*>& joint_types();

/// A joint is a list of rules, each about one measure q, and each a row: first any motor,
/// dq/dt = speed, then any limits, q − lower ≥ 0 and upper − q ≥ 0, and then each q = 0. Any spring
/// comes last, so that even one sweep leaves it with the force that its law gives.
class JointConstraint final : public Constraint3 {
 public:
  JointConstraint(const JointType& its_type, const JointFrame& its_frame,
                  const Travel& its_travel = {});

  int row_count() const override { return count(rules_); }
  Row3 row3(const Ends& ends, int which) const override;
  double position_error(const Ends& ends, int which) const override;
  Drive drive(int which) const override;
  double free_inverse_mass(const Ends& ends, int which) const override;
  Lever lever(const Ends& ends) const override;
  int rows_together(int which) const override;
  RowName name(int which) const override;
  Vec3 place3(const Ends& ends) const override {
    return ends.state.to_world(ends.b, frame.anchor_b);
  }
  void draw(const Ends& ends, Pen& pen) const override;

  const JointMeasure& measure_of(int which) const { return *rules_[which].measure; }
  Joint::Pin pin() const;

  /// What a unit force in one row brings about, if the rows that hold keep their speeds.
  struct Response {
    std::vector<double> forces;  ///< Of every row.
    Twist3 of_a;                 ///< The accelerations.
    Twist3 of_b;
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
