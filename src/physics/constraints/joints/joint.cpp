#include "physics/constraints/joints/joint.hpp"

namespace sweeplab {

JointFrame::JointFrame(const BodyState& a, const BodyState& b, Vec2 at, Vec2 axis)
    : anchor_a(rotation(-a.angle) * (at - a.position)),
      anchor_b(rotation(-b.angle) * (at - b.position)),
      axis_in_a(rotation(-a.angle) * unit(axis)),
      first_angle(b.angle - a.angle) {}

void JointConstraint::allow(JointMeasure measure, const Travel& its_travel) {
  travel = its_travel;
  if (const auto& motor = its_travel.motor; motor && motor->limit > 0)
    rules_.push_back({measure, Role::motor, motor->speed, motor->limit});
  if (const auto& limits = its_travel.limits) {
    rules_.push_back({measure, Role::lower, limits->lower});
    rules_.push_back({measure, Role::upper, limits->upper});
  }
}

Vec2 JointConstraint::separation(const Ends& ends) const {
  return (ends.state.bodies[ends.b].position + ends.arm(ends.b, frame.anchor_b)) -
         (ends.state.bodies[ends.a].position + ends.arm(ends.a, frame.anchor_a));
}

Vec2 JointConstraint::direction_of(JointMeasure measure, const Ends& ends) const {
  if (measure == JointMeasure::pin_x) return {1, 0};
  if (measure == JointMeasure::pin_y) return {0, 1};
  const Vec2 axis = ends.arm(ends.a, frame.axis_in_a);
  return measure == JointMeasure::along ? axis : perp(axis);
}

Lever JointConstraint::lever(const Ends& ends) const {
  const Vec2 arm_b = ends.arm(ends.b, frame.anchor_b);
  if (kind != Kind::prismatic) return {ends.arm(ends.a, frame.anchor_a), arm_b};
  return {ends.state.bodies[ends.b].position + arm_b - ends.state.bodies[ends.a].position, arm_b};
}

Row JointConstraint::row(const Ends& ends, int which) const {
  const auto& [measure, role, value, most] = rules_[which];
  const RowKind row_kind = role == Role::lower || role == Role::upper ? RowKind::normal
                           : most < infinity                          ? RowKind::bounded
                                                                      : RowKind::equality;
  const double sign = role == Role::upper ? -1 : 1;
  Row result{{ends.a, ends.b, {}, sign, sign}, {row_kind}};
  if (measure != JointMeasure::angle) {
    const Lever arms = lever(ends);
    result = ends.row_along(sign * direction_of(measure, ends), arms.arm_a, arms.arm_b, row_kind);
  }
  result.bounds = {-most, most};
  return result;
}

double JointConstraint::position_error(const Ends& ends, int which) const {
  const Rule& rule = rules_[which];
  const double q =
      rule.measure == JointMeasure::angle
          ? ends.state.bodies[ends.b].angle - ends.state.bodies[ends.a].angle - frame.first_angle
          : dot(direction_of(rule.measure, ends), separation(ends));
  return rule.role == Role::lower ? q - rule.value : rule.role == Role::upper ? rule.value - q : q;
}

Drive JointConstraint::drive(int which) const {
  return rules_[which].role == Role::motor ? Drive{Drive::Kind::motor, rules_[which].value}
                                           : Drive{};
}

RowName JointConstraint::name(int which) const {
  constexpr auto held =
      std::to_array<std::string_view>({"angle", "pin x", "pin y", "along", "across"});
  constexpr auto others = std::to_array<std::string_view>({"", "motor", "lower", "upper"});
  const Rule& rule = rules_[which];
  return {rule.role == Role::hold ? held[static_cast<int>(rule.measure)]
                                  : others[static_cast<int>(rule.role)],
          rule.measure == JointMeasure::angle};
}

bool has_motor(const World& world) {
  return std::ranges::any_of(world.joints, [](const Joint& joint) {
    return joint.constraint->drive(0).kind == Drive::Kind::motor;
  });
}

}  // namespace sweeplab
