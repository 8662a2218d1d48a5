#include "physics/methods/probe.hpp"

#include <numeric>

#include "physics/constraints/joint.hpp"
#include "physics/methods/ipc/energies/orthogonality.hpp"
#include "physics/world/measures.hpp"

namespace sweeplab {
namespace {

/// The sum of those pushes on a body that are wanted.
Twist3 total_on(const Reading& reading, int body, const auto& wanted) {
  Twist3 total;
  for (const Push& push : reading.pushes)
    if (push.body == reading.state.world->bodies[body].id && wanted(push))
      total += {push.force, push.couple};
  return total;
}

Vec3 force_on(const Reading& reading, int body) {
  return total_on(reading, body, [](const Push&) { return true; }).linear;
}

Twist3 force_in_joint(const Reading& reading, int index) {
  const Joint& joint = reading.state.world->joints[index];
  return total_on(reading, joint.b, [&](const Push& push) {
    return push.kind == Push::Kind::joint && push.tie == joint.id;
  });
}

double tension_in(const Reading& reading, const Probe& /*probe*/, int index) {
  const Link& link = reading.state.world->links[index];
  const Twist3 pull = total_on(reading, link.b, [&](const Push& push) {
    return push.kind != Push::Kind::joint && push.tie == link.id;
  });
  const Vec3 inwards =
      reading.state.to_world(link.a, link.anchor_a) - reading.state.to_world(link.b, link.anchor_b);
  return std::copysign(length(pull.linear), dot(pull.linear, inwards));
}

template <Push::Kind Kind>
double force_at_contact(const Reading& reading, const Probe& probe, int body) {
  const std::vector<Body>& bodies = reading.state.world->bodies;
  const auto between = [&](int on, int by) {
    return length(total_on(reading, on, [&](const Push& push) {
                    if (push.kind != Kind) return false;
                    if (by != Probe::the_grounds) return push.by == by;
                    const std::optional<int> other = index_with_id(bodies, push.by);
                    return other && bodies[*other].form == Form::ground;
                  }).linear);
  };
  const auto is_jammed = [&](int on) {
    return std::ranges::any_of(reading.pushes, [&](const Push& push) {
      return push.kind == Push::Kind::jam && push.body == bodies[on].id;
    });
  };

  // Not every method has forces on what cannot move, and FFD has none for each contact of a body
  // that it has jammed.
  const std::optional<int> other = index_with_id(bodies, probe.other);
  const bool asks_other =
      other && (bodies[body].fixed() || (is_jammed(body) && !bodies[*other].fixed()));
  if (is_jammed(asks_other ? *other : body)) return std::numeric_limits<double>::quiet_NaN();
  return asks_other ? between(*other, bodies[body].id) : between(body, probe.other);
}

// In the plane, an angle or a spin has a sign. In space it is a size, unless a hinge gives it an
// axis.

double angle_of_body(const State& state, int body) {
  return state.is_in_space() ? length(rotation_vector_of(state.orientation_of(body)))
                             : state.bodies[body].angle;
}

double spin_of_body(const State& state, int body) {
  return state.is_in_space() ? turning_of(state.velocity_of(body))
                             : state.bodies[body].velocity.angular;
}

template <int Axis>
double spin_about(const Reading& reading, const Probe& /*probe*/, int body) {
  return to_degrees(reading.state.velocity_of(body).angular[Axis]);
}

template <int Axis>
double spin_about_own(const Reading& reading, const Probe& /*probe*/, int body) {
  const State& state = reading.state;
  return to_degrees(
      (inverse_of(state.orientation_of(body)) * state.velocity_of(body).angular)[Axis]);
}

double about_joint(const State& state, int index, const Vec3& turn) {
  const Joint& joint = state.world->joints[index];
  const JointConstraint* own = as_joint(joint);
  if (!state.is_in_space()) return turn.z;
  return own != nullptr && own->type.free == &measure::turn
             ? dot(state.turned(joint.a, own->frame.axis_in_a), turn)
             : length(turn);
}

double angle_of_joint(const Reading& reading, const Probe& /*probe*/, int index) {
  const State& state = reading.state;
  const Joint& joint = state.world->joints[index];
  const JointConstraint* own = as_joint(joint);
  if (own == nullptr)
    return to_degrees(angle_of_body(state, joint.b) - angle_of_body(state, joint.a));
  const auto value_of = [&](const JointMeasure& q) {
    return q.value(own->frame, ends_of(state, joint));
  };
  if (!state.is_in_space()) return to_degrees(value_of(measure::angle));
  return to_degrees(own->type.free == &measure::turn
                        ? value_of(measure::turn)
                        : length(Vec3{value_of(measure::lock_x), value_of(measure::lock_y),
                                      value_of(measure::lock_z)}));
}

double spin_of_joint(const Reading& reading, const Probe& /*probe*/, int index) {
  const State& state = reading.state;
  const Joint& joint = state.world->joints[index];
  return to_degrees(about_joint(
      state, index, state.velocity_of(joint.b).angular - state.velocity_of(joint.a).angular));
}

/// How far b's pin has gone along a's slot, and how fast it is going.
std::pair<double, double> sliding_of(const State& state, int index) {
  const Joint& joint = state.world->joints[index];
  if (!joint.pin) return {};
  const Vec3 slot = state.turned(joint.a, joint.pin->slot);
  const Vec3 pin = state.to_world(joint.b, joint.pin->anchor_b);
  const auto speed = [&](int body) {
    return dot(wrench(slot, pin - state.position_of(body)), state.velocity_of(body));
  };
  return {dot(slot, pin - state.to_world(joint.a, joint.pin->anchor_a)),
          speed(joint.b) - speed(joint.a)};
}

/// When the values pass upwards through `level`. To count again they must first fall `margin` below
/// it, so that a ripple is not taken for a swing.
std::vector<double> rises_through(std::span<const double> values, double sign, double level,
                                  double margin) {
  std::vector<double> times;
  bool was_low = false;
  for (int i = 0; i < count(values); ++i) {
    const double height = sign * (values[i] - level);
    if (was_low && height >= 0) times.push_back(i - height / (sign * (values[i] - values[i - 1])));
    was_low = height < (was_low ? 0 : -margin);
  }
  return times;
}

}  // namespace

// clang-format off
std::span<const ProbeKind> probe_kinds() {
  using enum Probed;
  using R = const Reading&;
  using P = const Probe&;
  static constexpr auto kinds = std::to_array<ProbeKind>({
      {"x", body, "Position x", "m", [](R r, P, int i) { return r.state.bodies[i].position.x; }, "vx"},
      {"y", body, "Position y", "m", [](R r, P, int i) { return r.state.bodies[i].position.y; }, "vy"},
      {"angle", body, "Angle", "°", [](R r, P, int i) { return to_degrees(angle_of_body(r.state, i)); }, "spin"},
      {"vx", body, "Velocity x", "m/s", [](R r, P, int i) { return r.state.bodies[i].velocity.linear.x; }},
      {"vy", body, "Velocity y", "m/s", [](R r, P, int i) { return r.state.bodies[i].velocity.linear.y; }},
      {"speed", body, "Speed", "m/s", [](R r, P, int i) { return length(r.state.velocity_of(i).linear); }},
      {"spin", body, "Spin", "°/s", [](R r, P, int i) { return to_degrees(spin_of_body(r.state, i)); }},
      {"distortion", body, "Distortion", "", [](R r, P, int i) { return ipc::distortion(r.state.frame_of(i)); }},
      {"force", body, "Force", "N", [](R r, P, int i) { return length(force_on(r, i)); }, "", true},
      {"fx", body, "Force x", "N", [](R r, P, int i) { return force_on(r, i).x; }, "", true},
      {"fy", body, "Force y", "N", [](R r, P, int i) { return force_on(r, i).y; }, "", true},
      {"z", body, "Position z", "m", [](R r, P, int i) { return r.state.position_of(i).z; }, "vz"},
      {"vz", body, "Velocity z", "m/s", [](R r, P, int i) { return r.state.velocity_of(i).linear.z; }},
      {"fz", body, "Force z", "N", [](R r, P, int i) { return force_on(r, i).z; }, "", true},
      {"spin_x", body, "Spin about x", "°/s", spin_about<0>},
      {"spin_y", body, "Spin about y", "°/s", spin_about<1>},
      {"spin_z", body, "Spin about z", "°/s", spin_about<2>},
      {"own_spin_x", body, "Spin about its own x", "°/s", spin_about_own<0>},
      {"own_spin_y", body, "Spin about its own y", "°/s", spin_about_own<1>},
      {"own_spin_z", body, "Spin about its own z", "°/s", spin_about_own<2>},
      {"angular_momentum", body, "Angular momentum", "kg m²/s", [](R r, P, int i) { return length(angular_momentum(r.state, i)); }},
      {"joint_angle", joint, "Angle", "°", angle_of_joint, "joint_spin"},
      {"joint_spin", joint, "Spin", "°/s", spin_of_joint},
      {"joint_travel", joint, "Travel", "m", [](R r, P, int i) { return sliding_of(r.state, i).first; }, "joint_speed"},
      {"joint_speed", joint, "Speed", "m/s", [](R r, P, int i) { return sliding_of(r.state, i).second; }},
      {"joint_force", joint, "Force", "N", [](R r, P, int i) { return length(force_in_joint(r, i).linear); }, "", true},
      {"joint_torque", joint, "Torque", "N·m", [](R r, P, int i) { return about_joint(r.state, i, force_in_joint(r, i).angular); }, "", true},
      {"length", link, "Length", "m", [](R r, P, int i) { return length_of(r.state, r.state.world->links[i]); }},
      {"tension", link, "Tension", "N", tension_in, "", true},
      {"contact", contact, "Normal force", "N", force_at_contact<Push::Kind::contact>, "", true},
      {"friction", contact, "Friction", "N", force_at_contact<Push::Kind::friction>, "", true},
      {"kinetic", world, "Kinetic energy", "J", [](R r, P, int) { return r.kinetic; }},
      {"gravitational", world, "Gravitational energy", "J", [](R r, P, int) { return r.gravitational; }},
      {"elastic", world, "Elastic energy", "J", [](R r, P, int) { return r.elastic; }},
  });
  return kinds;
}
// clang-format on

const ProbeKind* probe_kind_named(std::string_view name) {
  const auto found = std::ranges::find(probe_kinds(), name, &ProbeKind::name);
  return found == probe_kinds().end() ? nullptr : &*found;
}

std::optional<double> Probe::read(const Reading& reading) const {
  const World& world = *reading.state.world;
  if (!id || (kind->is_force && reading.state.steps == 0)) return std::nullopt;
  const std::optional<int> index =
      kind->subject == Probed::world   ? 0
      : kind->subject == Probed::joint ? index_with_id(world.joints, *id)
      : kind->subject == Probed::link  ? index_with_id(world.links, *id)
                                       : index_with_id(world.bodies, *id);
  if (!index) return std::nullopt;
  const double value = kind->read(reading, *this, *index);
  return kind->is_force && std::isnan(value) ? std::nullopt : std::optional(value);
}

std::vector<int> counted_bodies(const World& world) {
  std::vector<int> counted;
  for (int i = 0; i < count(world.bodies); ++i)
    if (world.bodies[i].has_shape() || world.bodies[i].is_point()) counted.push_back(i);
  return counted;
}

// A period is the time from one crossing of the mean to the next in the same direction.
std::optional<double> period_of(std::span<const double> values) {
  constexpr double ripple = 0.03;      // Of the whole range.
  constexpr double regularity = 0.15;  // No swing may differ from the mean one by more.
  if (values.empty()) return std::nullopt;
  const auto [lowest, highest] = std::ranges::minmax(values);
  if (!(highest - lowest > 1e-9 * std::max(1.0, max_abs(values)))) return std::nullopt;
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count(values);

  std::vector<double> swings;
  for (const double sign : {1, -1}) {
    const std::vector<double> times =
        rises_through(values, sign, mean, ripple * (highest - lowest));
    for (int i = 1; i < count(times); ++i) swings.push_back(times[i] - times[i - 1]);
  }
  if (swings.size() < 2) return std::nullopt;
  const double period = std::accumulate(swings.begin(), swings.end(), 0.0) / count(swings);
  const auto is_regular = [&](double swing) {
    return std::abs(swing - period) <= regularity * period;
  };
  return std::ranges::all_of(swings, is_regular) ? std::optional(period) : std::nullopt;
}

}  // namespace sweeplab
