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
  if (const auto& spring = travel.spring)
    rules_.push_back({type.free, Role::spring, spring->target});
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
  const double leeway = ends.travel != nullptr ? ends.travel->leeway : 0;
  switch (rule.role) {
    case Role::lower:
      return q - (rule.value + std::min(leeway, 0.0));
    case Role::upper:
      return (rule.value + std::max(leeway, 0.0)) - q;
    case Role::spring:
      return q - rule.value;
    default:
      return q;
  }
}

Joint::Pin JointConstraint::pin() const {
  const bool is_weld =
      type.holds(measure::angle) && type.holds(measure::pin_x) && type.holds(measure::pin_y);
  return {frame.anchor_a, frame.anchor_b, slides_ ? frame.axis_in_a : Vec2{},
          is_weld ? std::optional(frame.first_angle) : std::nullopt};
}

// A door turns about its hinge, and not about its centre. So from the row's J this takes away its
// part along each row that holds, by Gram-Schmidt in the metric M⁻¹.
JointConstraint::Response JointConstraint::response_to(const Ends& ends, int which) const {
  const World& world = *ends.state.world;
  struct Blend {
    RowOfJ j;
    std::vector<double> forces;
  };
  std::vector<Blend> done;
  const auto add = [&](int i) {
    Blend blend{row(ends, i), std::vector<double>(rules_.size())};
    blend.forces[i] = 1;
    for (const Blend& other : done) {
      const double share =
          coupling_of(world, blend.j, other.j) / coupling_of(world, other.j, other.j);
      blend.j.axis -= share * other.j.axis;
      blend.j.turn_a -= share * other.j.turn_a;
      blend.j.turn_b -= share * other.j.turn_b;
      for (int k = 0; k < row_count(); ++k) blend.forces[k] -= share * other.forces[k];
    }
    done.push_back(std::move(blend));
  };
  for (int i = 0; i < row_count(); ++i)
    if (rules_[i].role == Role::hold && i != which) add(i);
  add(which);

  Blend& free = done.back();
  return {std::move(free.forces), world.bodies[ends.a].inverse_mass() * free.j.at_first(),
          world.bodies[ends.b].inverse_mass() * free.j.at_second()};
}

double JointConstraint::free_inverse_mass(const Ends& ends, int which) const {
  const Response response = response_to(ends, which);
  return row(ends, which).times(response.of_a, response.of_b);
}

Lever JointConstraint::lever(const Ends& ends) const { return arms_of(frame, ends, slides_); }

bool JointConstraint::starts_pin(int which) const {
  return which + 1 < row_count() && rules_[which].role == Role::hold &&
         rules_[which].measure == &measure::pin_x && rules_[which + 1].measure == &measure::pin_y;
}

Drive JointConstraint::drive(int which) const {
  if (rules_[which].role == Role::spring && travel.spring)
    return {Drive::Kind::spring, 0, travel.spring->stiffness, travel.spring->damping};
  return rules_[which].role == Role::motor ? Drive{Drive::Kind::motor, rules_[which].value}
                                           : Drive{};
}

RowName JointConstraint::name(int which) const {
  constexpr auto roles = std::to_array<std::string_view>({"", "motor", "lower", "upper", "spring"});
  const auto& [measure, role, value, most] = rules_[which];
  if (role == Role::spring && drive(which).stiffness == 0)
    return {"damper", measure->name.is_torque};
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

double energy_in_joints(const State& state) {
  double energy = 0;
  for (const Joint& joint : state.world->joints)
    for (int which = 0; which < joint.constraint->row_count(); ++which)
      if (const Drive drive = joint.constraint->drive(which); drive.kind == Drive::Kind::spring)
        energy += drive.stiffness *
                  square(joint.constraint->plain_error(ends_of(state, joint), which)) / 2;
  return energy;
}

}  // namespace sweeplab
