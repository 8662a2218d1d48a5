#include "physics/methods/ffd/stepper.hpp"

#include <numeric>

#include "base/cancel.hpp"

namespace sweeplab::ffd {
namespace {

/// A contact's two bodies, pushed along one axis.
struct Meeting {
  Twist at_a;
  Twist at_b;
  double share_a = 0;  // w_a / (w_a + w_b), with w = Wᵀ M⁻¹ W: how much of the change falls to a.
  double speed_a = 0;
  double speed_b = 0;

  Meeting(const State& state, std::span<const InverseMass> inverses, const Contact& contact,
          Vec2 axis, const Twist& u_a, const Twist& u_b)
      : at_a(wrench(axis, contact.point - state.bodies[contact.a].position)),
        at_b(wrench(axis, contact.point - state.bodies[contact.b].position)),
        speed_a(dot(at_a, u_a)),
        speed_b(dot(at_b, u_b)) {
    const double w_a = dot(at_a, inverses[contact.a] * at_a);
    share_a = w_a / (w_a + dot(at_b, inverses[contact.b] * at_b));
  }
  /// The speed that both points would share if this were their only contact.
  double common_speed() const { return (1 - share_a) * speed_a + share_a * speed_b; }
};

void half_step(State& state, double h) {
  for (BodyState& body : state.bodies) {
    body.position += (h / 2) * body.velocity.linear;
    body.angle += (h / 2) * body.velocity.angular;
  }
}

}  // namespace

// The five published phases. There are no sweeps: each body solves its own two tiny programs, from
// the velocities that all had after phase 1, so the cost is linear in the contacts.
void FfdStepper::take_step(State& state, const StepSettings& settings, State* halfway) {
  half_step(state, settings.h);
  inverses_.clear();
  for (int i = 0; i < count(state.bodies); ++i) {
    inverses_.push_back(state.world->bodies[i].inverse_mass());
    if (const Body& body = state.world->bodies[i]; !body.fixed())
      state.bodies[i].velocity += settings.h * body.free_acceleration(settings.gravity);
  }
  if (halfway != nullptr) *halfway = state;

  double touching = 1e-6;  // A gap this small counts as none.
  for (const Body& body : state.world->bodies)
    if (body.shape) touching = std::min(touching, 1e-4 * body.radius());
  margins_.assign(state.bodies.size(), touching / 2);
  detector_.find_pairs(state, margins_);

  detector_.find_contacts(state, margins_, contacts_);

  build_rows(state, settings);
  resolve(state, settings.solver);

  half_step(state, settings.h);
}

void FfdStepper::build_rows(const State& state, const StepSettings& settings) {
  const std::vector<Body>& bodies = state.world->bodies;
  const bool pushes_out = settings.solver[setting::push_out];
  const double beta = settings.solver[setting::beta];
  const double slop = settings.solver[setting::slop];
  // The test leaves out the push, or piles would freeze into impossible towers.
  const auto for_each_side = [&](const Contact& contact, const Closing& closing,
                                 const auto& visit) {
    for (const auto& [body, share] :
         {std::pair{contact.a, closing.share_a}, {contact.b, 1 - closing.share_a}})
      if (!bodies[body].fixed() && !(share * closing.approach < -1e-9)) visit(body, share);
  };
  closings_.clear();
  first_row_.assign(bodies.size() + 1, 0);
  for (const Contact& contact : contacts_) {
    const Meeting meeting(state, inverses_, contact, contact.normal,
                          state.bodies[contact.a].velocity, state.bodies[contact.b].velocity);
    closings_.push_back(
        {meeting.speed_a - meeting.speed_b, meeting.common_speed(), meeting.share_a});
    for_each_side(contact, closings_.back(), [&](int body, double) { ++first_row_[body]; });
  }
  std::partial_sum(first_row_.begin(), first_row_.end(), first_row_.begin());
  rows_.resize(first_row_.back());

  for (int k = 0; k < count(contacts_); ++k) {
    const Contact& contact = contacts_[k];
    const Closing& closing = closings_[k];
    const Body& a = bodies[contact.a];
    const Body& b = bodies[contact.b];
    // Ours: push slow contacts out, sharing the push by mass so that momentum is kept.
    const bool resting = pushes_out && closing.approach < slow_speed;
    const double allowed = std::min(slop, tolerances::visible * pair_skin(a, b));
    const double push = resting ? beta / settings.h * std::max(0.0, -contact.gap - allowed) : 0;
    for_each_side(contact, closing, [&](int body, double share) {
      const double sign = body == contact.a ? -1 : 1;
      const Vec2 arm = contact.point - state.bodies[body].position;
      rows_[--first_row_[body]] = {k,
                                   wrench(sign * contact.normal, arm),
                                   wrench(perp(contact.normal), arm),
                                   sign * closing.common_speed,
                                   share * closing.approach,
                                   share * push,
                                   pair_friction(a, b),
                                   resting ? 0 : pair_restitution(a, b)};
    });
  }
}

void FfdStepper::resolve(State& state, const Settings& settings) {
  const bool coulomb = settings[setting::friction_model] == FrictionModel::coulomb;
  const bool stops_jams = settings[setting::jam_rule];
  resolutions_.clear();
  for (int i = 0; i < count(state.bodies); ++i) {
    // Redundant rows could share the impulse in many ways. Sorting by place picks one that does
    // not depend on the order of the bodies.
    if (coulomb)
      std::ranges::stable_sort(own_rows(i), {}, [&](const BodyRow& row) {
        return dot(contacts_[row.contact].point, {1, 0.0123});
      });
    resolutions_.push_back(
        solver_.project(state.bodies[i].velocity, inverses_[i], own_rows(i), stops_jams));
  }
  if (coulomb) find_common_sliding_speeds(state);
  for (int i = 0; i < count(state.bodies); ++i) {
    give_way(10);
    Resolution& resolution = resolutions_[i];
    if (resolution.jam == Jam::none && !rows_of(i).empty())
      resolution.friction_change = coulomb
                                       ? coulomb_friction(resolution, inverses_[i], own_rows(i))
                                       : solver_.ffd_friction(resolution, inverses_[i], rows_of(i));
    state.bodies[i].velocity = resolution.result();
  }
}

void FfdStepper::find_common_sliding_speeds(const State& state) {
  for (BodyRow& row : rows_) {
    const Contact& contact = contacts_[row.contact];
    if (row.impulse > 0)
      row.common_sliding =
          Meeting(state, inverses_, contact, perp(contact.normal),
                  resolutions_[contact.a].projected(), resolutions_[contact.b].projected())
              .common_speed();
  }
}

void FfdStepper::account(const State& after, double h, std::span<Exchange> exchanges) {
  account_for(contacts_, *after.world, exchanges);
  if (after.world->has_kinematic_bodies()) account_for(pushes(after, h), after, h, exchanges);
}

std::vector<ContactMark> FfdStepper::marks() const {
  std::vector<ContactMark> marks;
  marks.reserve(contacts_.size());
  for (const Contact& contact : contacts_)
    marks.push_back({contact.point, contact.normal, contact.gap});
  return marks;
}

// Each body has impulses of its own, so these need not come in opposite pairs. Its friction is one
// change of velocity, which is shared out here as its normal impulses are.
std::vector<Push> FfdStepper::pushes(const State& after, double h) {
  const std::vector<Body>& bodies = after.world->bodies;
  std::vector<Push> pushes;
  for (int i = 0; i < count(bodies); ++i) {
    const Resolution& resolution = resolutions_[i];
    if (resolution.jam != Jam::none) {
      pushes.push_back({Push::Kind::jam, bodies[i].id, Push::none, Push::none,
                        after.bodies[i].position,
                        -(bodies[i].mass / h) * resolution.tentative.linear,
                        -(bodies[i].inertia / h) * resolution.tentative.angular});
      continue;
    }
    double total = 0;
    for (const BodyRow& row : rows_of(i)) total += row.impulse;
    for (const BodyRow& row : rows_of(i)) {
      if (row.impulse <= 0) continue;
      const Contact& contact = contacts_[row.contact];
      const auto add = [&](Push::Kind kind, Vec2 impulse) {
        pushes.push_back({kind, bodies[i].id, bodies[contact.a + contact.b - i].id, Push::none,
                          contact.point, impulse / h});
      };
      add(Push::Kind::contact, (1 + resolution.bounce) * row.impulse * row.normal.linear);
      add(Push::Kind::friction,
          bodies[i].mass * row.impulse / total * resolution.friction_change.linear);
    }
  }
  return pushes;
}

}  // namespace sweeplab::ffd
