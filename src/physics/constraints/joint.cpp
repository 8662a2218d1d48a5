#include "physics/constraints/joint.hpp"

namespace sweeplab {
namespace {

/// e
Vec2 separation(const JointFrame& frame, const Ends& ends) {
  return (ends.state.bodies[ends.b].position + ends.arm(ends.b, frame.anchor_b)) -
         (ends.state.bodies[ends.a].position + ends.arm(ends.a, frame.anchor_a));
}

Lever arms_of(const JointFrame& frame, const Ends& ends, bool slides) {
  const Vec2 arm_b = ends.arm(ends.b, frame.anchor_b);
  if (!slides) return {ends.arm(ends.a, frame.anchor_a), arm_b};
  return {ends.state.bodies[ends.b].position + arm_b - ends.state.bodies[ends.a].position, arm_b};
}

Vec2 x_axis(const JointFrame& /*frame*/, const Ends& /*ends*/) { return {1, 0}; }
Vec2 y_axis(const JointFrame& /*frame*/, const Ends& /*ends*/) { return {0, 1}; }
Vec2 own_axis(const JointFrame& frame, const Ends& ends) {
  return ends.arm(ends.a, frame.axis_in_a);
}
Vec2 left_of_axis(const JointFrame& frame, const Ends& ends) { return perp(own_axis(frame, ends)); }

/// The part of e in a direction.
template <auto Direction, bool Slides>
constexpr JointMeasure distance_measure(std::string_view name) {
  return {{name},
          Slides,
          [](const JointFrame& frame, const Ends& ends) {
            return dot(Direction(frame, ends), separation(frame, ends));
          },
          [](const JointFrame& frame, const Ends& ends, double sign) -> RowOfJ {
            const Lever arms = arms_of(frame, ends, Slides);
            return ends.row_along(sign * Direction(frame, ends), arms.arm_a, arms.arm_b, {});
          }};
}

}  // namespace

const JointMeasure measure::angle{{"angle", /*is_torque=*/true},
                                  false,
                                  [](const JointFrame& frame, const Ends& ends) {
                                    return ends.state.bodies[ends.b].angle -
                                           ends.state.bodies[ends.a].angle - frame.first_angle;
                                  },
                                  [](const JointFrame&, const Ends& ends, double sign) {
                                    return RowOfJ{ends.a, ends.b, {}, sign, sign};
                                  }};
const JointMeasure measure::pin_x = distance_measure<x_axis, false>("pin x");
const JointMeasure measure::pin_y = distance_measure<y_axis, false>("pin y");
const JointMeasure measure::along = distance_measure<own_axis, true>("along");
const JointMeasure measure::across = distance_measure<left_of_axis, true>("across");

JointFrame::JointFrame(const BodyState& a, const BodyState& b, Vec2 at, Vec2 axis)
    : anchor_a(rotation(-a.angle) * (at - a.position)),
      anchor_b(rotation(-b.angle) * (at - b.position)),
      axis_in_a(rotation(-a.angle) * unit(axis)),
      first_angle(b.angle - a.angle) {}

JointConstraint::JointConstraint(const JointType& its_type, const JointFrame& its_frame,
                                 const Travel& its_travel)
    : type(its_type), frame(its_frame), travel(its_travel) {
  if (const auto& motor = travel.motor; motor && motor->limit > 0)
    rules_.push_back({type.free, Role::motor, motor->speed, motor->limit});
  if (const auto& limits = travel.limits) {
    rules_.push_back({type.free, Role::lower, limits->lower});
    rules_.push_back({type.free, Role::upper, limits->upper});
  }
  for (const JointMeasure* measure : type.held)
    if (measure != nullptr) rules_.push_back({measure, Role::hold});
}

Row JointConstraint::row(const Ends& ends, int which) const {
  const auto& [measure, role, value, most] = rules_[which];
  const RowKind kind = role == Role::lower || role == Role::upper ? RowKind::normal
                       : most < infinity                          ? RowKind::bounded
                                                                  : RowKind::equality;
  return {measure->row(frame, ends, role == Role::upper ? -1 : 1),
          {.kind = kind, .bounds = {-most, most}}};
}

double JointConstraint::position_error(const Ends& ends, int which) const {
  const Rule& rule = rules_[which];
  const double q = rule.measure->value(frame, ends);
  return rule.role == Role::lower ? q - rule.value : rule.role == Role::upper ? rule.value - q : q;
}

Lever JointConstraint::lever(const Ends& ends) const { return arms_of(frame, ends, slides_); }

bool JointConstraint::starts_pin(int which) const {
  return which + 1 < row_count() && rules_[which].role == Role::hold &&
         rules_[which].measure == &measure::pin_x && rules_[which + 1].measure == &measure::pin_y;
}

Drive JointConstraint::drive(int which) const {
  return rules_[which].role == Role::motor ? Drive{Drive::Kind::motor, rules_[which].value}
                                           : Drive{};
}

RowName JointConstraint::name(int which) const {
  constexpr auto roles = std::to_array<std::string_view>({"", "motor", "lower", "upper"});
  const auto& [measure, role, value, most] = rules_[which];
  return {role == Role::hold ? measure->name.text : roles[static_cast<int>(role)],
          measure->name.is_torque};
}

void JointConstraint::draw(const Ends& ends, Pen& pen) const {
  // A gap is the solver's error, and stays on show.
  const Vec2 on_a = pen.pixel(ends.state.to_world(ends.a, frame.anchor_a));
  const Vec2 on_b = pen.pixel(place(ends));
  if (type.holds(measure::pin_x) && type.holds(measure::pin_y) && length(on_a - on_b) > 1.5)
    pen.line(on_a, on_b, pen.stroke(2), Pen::Ink::alarm);
  if (type.draw != nullptr) type.draw(*this, ends, pen);
}

bool has_motor(const World& world) {
  return std::ranges::any_of(world.joints, [](const Joint& joint) {
    return joint.constraint->drive(0).kind == Drive::Kind::motor;
  });
}

}  // namespace sweeplab
