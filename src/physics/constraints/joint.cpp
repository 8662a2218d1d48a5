#include "physics/constraints/joint.hpp"

namespace sweeplab {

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

Row3 JointConstraint::row3(const Ends& ends, int which) const {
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
  const bool is_weld = (type.holds(measure::angle) || type.holds(measure::lock_x)) &&
                       type.holds(measure::pin_x) && type.holds(measure::pin_y);
  return {frame.anchor_a, frame.anchor_b, slides_ ? frame.axis_in_a : Vec3(),
          is_weld ? std::optional(frame.first_angle) : std::nullopt, frame.first_turn};
}

// A door turns about its hinge, and not about its centre. So from the row's J this takes away its
// part along each row that holds, by Gram-Schmidt in the metric M⁻¹.
JointConstraint::Response JointConstraint::response_to(const Ends& ends, int which) const {
  struct Blend {
    RowOfJ3 j;
    std::vector<double> forces;
  };
  std::vector<Blend> done;
  const auto add = [&](int i) {
    Blend blend{row3(ends, i), std::vector<double>(rules_.size())};
    blend.forces[i] = 1;
    for (const Blend& other : done) {
      const double share = ends.coupling_of(blend.j, other.j) / ends.coupling_of(other.j, other.j);
      blend.j.add(-share, other.j);
      for (int k = 0; k < row_count(); ++k) blend.forces[k] -= share * other.forces[k];
    }
    done.push_back(std::move(blend));
  };
  for (int i = 0; i < row_count(); ++i)
    if (rules_[i].role == Role::hold && i != which) add(i);
  add(which);

  Blend& free = done.back();
  return {std::move(free.forces), ends.state.inverse_mass_of(ends.a) * free.j.at_first(),
          ends.state.inverse_mass_of(ends.b) * free.j.at_second()};
}

double JointConstraint::free_inverse_mass(const Ends& ends, int which) const {
  const Response response = response_to(ends, which);
  return row3(ends, which).times(response.of_a, response.of_b);
}

Lever JointConstraint::lever(const Ends& ends) const {
  const auto [arm_a, arm_b] = frame.arms(ends, slides_);
  return {in_plane(arm_a), in_plane(arm_b)};
}

int JointConstraint::rows_together(int which) const {
  const std::string_view set = rules_[which].measure->set;
  int end = which + 1;
  while (!set.empty() && end < row_count() && rules_[end].role == Role::hold &&
         rules_[end].measure->set == set)
    ++end;
  return rules_[which].role == Role::hold ? end - which : 1;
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
  const Vec2 on_b = pen.pixel(place3(ends));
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
