#include "physics/methods/ffd/stepper.hpp"

#include <numeric>

#include "base/cancel.hpp"
#include "physics/world/gyroscopic.hpp"

namespace sweeplab::ffd {
namespace {

// What differs between the plane and space.

InverseMass inverse_mass_in(InPlane /*tag*/, const State& state, int body) {
  return state.world->bodies[body].inverse_mass();
}
InverseMass3 inverse_mass_in(InSpace /*tag*/, const State& state, int body) {
  return state.inverse_mass_of(body);
}

InverseMass root_in(const State& /*state*/, int /*body*/, const InverseMass& inverse) {
  return root_of(inverse);
}
InverseMass3 root_in(const State& state, int body, const InverseMass3& inverse) {
  const double linear = std::sqrt(inverse.linear);
  return {linear, linear * turned_tensor(matrix_of(state.orientation_of(body)),
                                         state.world->bodies[body].shape3->root_of_inverse)};
}

Vec2 first_tangent(Vec2 normal) { return perp(normal); }
Vec3 first_tangent(const Vec3& normal) { return tangents_of(normal)[0]; }

/// A contact's two bodies, pushed along one axis.
template <class Dimensions>
struct Meeting {
  using Velocity = typename Dimensions::Velocity;

  Velocity at_a;
  Velocity at_b;
  double share_a = 0;  // w_a / (w_a + w_b), with w = Wᵀ M⁻¹ W: how much of the change falls to a.
  double speed_a = 0;
  double speed_b = 0;

  Meeting(const State& state, std::span<const typename Dimensions::Mobility> inverses,
          const Contact& contact, const typename Dimensions::Vector& axis, const Velocity& u_a,
          const Velocity& u_b)
      : at_a(wrench(axis, Dimensions::own(contact.point - state.position_of(contact.a)))),
        at_b(wrench(axis, Dimensions::own(contact.point - state.position_of(contact.b)))),
        speed_a(dot(at_a, u_a)),
        speed_b(dot(at_b, u_b)) {
    const double w_a = dot(at_a, inverses[contact.a] * at_a);
    share_a = w_a / (w_a + dot(at_b, inverses[contact.b] * at_b));
  }
  /// The speed that both points would share if this were their only contact.
  double common_speed() const { return (1 - share_a) * speed_a + share_a * speed_b; }
};

void half_step(State& state, double h) {
  for (int i = 0; i < count(state.bodies); ++i) state.shift(i, (h / 2) * state.velocity_of(i));
}

}  // namespace

// The five published phases. There are no sweeps: each body solves its own two tiny programs, from
// the velocities that all had after phase 1, so the cost is linear in the contacts.
template <class Dimensions>
void FfdStepper<Dimensions>::take_step(State& state, const StepSettings& settings, State* halfway) {
  half_step(state, settings.h);
  const Gyroscopic rule = settings.solver[setting::gyroscopic];
  inverses_.clear();
  for (int i = 0; i < count(state.bodies); ++i) {
    inverses_.push_back(inverse_mass_in(Dimensions(), state, i));
    if (state.is_in_space())
      state.set_velocity(i, free_velocity(state, i, settings.gravity3(), settings.h, rule));
    else if (const Body& body = state.world->bodies[i]; !body.fixed())
      state.bodies[i].velocity += settings.h * body.free_acceleration(settings.gravity);
  }
  if (halfway != nullptr) *halfway = state;

  double touching = 1e-6;  // A gap this small counts as none.
  for (const Body& body : state.world->bodies)
    if (body.has_shape()) touching = std::min(touching, 1e-4 * body.radius());
  margins_.assign(state.bodies.size(), touching / 2);
  detector_.is_on = halfway == nullptr;
  detector_.find_pairs(state, margins_);
  detector_.find_contacts(state, margins_, contacts_);

  build_rows(state, settings);
  resolve(state, settings.solver);

  half_step(state, settings.h);
}

template <class Dimensions>
void FfdStepper<Dimensions>::build_rows(const State& state, const StepSettings& settings) {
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
    const Meeting<Dimensions> meeting(state, inverses_, contact, Dimensions::own(contact.normal),
                                      Dimensions::own(state.velocity_of(contact.a)),
                                      Dimensions::own(state.velocity_of(contact.b)));
    closings_.push_back(
        {meeting.speed_a - meeting.speed_b, meeting.common_speed(), meeting.share_a});
    for_each_side(contact, closings_.back(), [&](int body, double) { ++first_row_[body]; });
  }
  std::partial_sum(first_row_.begin(), first_row_.end(), first_row_.begin());
  rows_.resize(first_row_.back());
  typename Dimensions::Vector tangent;

  for (int k = 0; k < count(contacts_); ++k) {
    const Contact& contact = contacts_[k];
    const Closing& closing = closings_[k];
    const Body& a = bodies[contact.a];
    const Body& b = bodies[contact.b];
    // Ours: push slow contacts out, sharing the push by mass so that momentum is kept.
    const bool resting = pushes_out && closing.approach < slow_speed;
    const double allowed = std::min(slop, tolerances::visible * pair_skin(a, b));
    const double push = resting ? beta / settings.h * std::max(0.0, -contact.gap - allowed) : 0;
    const auto normal = Dimensions::own(contact.normal);
    if (k == 0 || contact.manifold != contacts_[k - 1].manifold) tangent = first_tangent(normal);
    for_each_side(contact, closing, [&](int body, double share) {
      const double sign = body == contact.a ? -1 : 1;
      const auto arm = Dimensions::own(contact.point - state.position_of(body));
      rows_[--first_row_[body]] = {k,
                                   wrench(sign * normal, arm),
                                   wrench(tangent, arm),
                                   arm,
                                   sign * closing.common_speed,
                                   share * closing.approach,
                                   share * push,
                                   pair_friction(a, b),
                                   resting ? 0 : pair_restitution(a, b)};
    });
  }
}

template <class Dimensions>
void FfdStepper<Dimensions>::resolve(State& state, const Settings& settings) {
  const bool coulomb = settings[setting::friction_model] == FrictionModel::coulomb;
  const bool stops_jams = settings[setting::jam_rule];
  const int tangents = settings[setting::cone_sides];
  roots_.resize(state.bodies.size());
  resolutions_.clear();
  for (int i = 0; i < count(state.bodies); ++i) {
    // Redundant rows could share the impulse in many ways. Sorting by place picks one that does
    // not depend on the order of the bodies.
    if (coulomb)
      std::ranges::stable_sort(own_rows(i), {}, [&](const auto& row) {
        return dot(contacts_[row.contact].point, Vec3{1, 0.0123, 0.371});
      });
    const auto velocity = Dimensions::own(state.velocity_of(i));
    if (rows_of(i).empty()) {
      resolutions_.push_back({velocity, {}, {}});
      continue;
    }
    roots_[i] = root_in(state, i, inverses_[i]);
    resolutions_.push_back(solver_.project(velocity, roots_[i], own_rows(i), stops_jams));
  }
  if (coulomb) find_common_sliding_speeds(state);
  for (int i = 0; i < count(state.bodies); ++i) {
    give_way(10);
    Resolution<Dimensions>& resolution = resolutions_[i];
    if (resolution.jam == Jam::none && !rows_of(i).empty())
      resolution.friction_change =
          coulomb ? coulomb_friction(resolution, inverses_[i], own_rows(i))
                  : solver_.ffd_friction(resolution, roots_[i], rows_of(i), tangents);
    state.set_velocity(i, resolution.result());
  }
}

template <class Dimensions>
void FfdStepper<Dimensions>::find_common_sliding_speeds(const State& state) {
  for (BodyRow<Dimensions>& row : rows_) {
    const Contact& contact = contacts_[row.contact];
    if (row.impulse <= 0) continue;
    const auto along = [&](const auto& tangent) {
      return Meeting<Dimensions>(state, inverses_, contact, tangent,
                                 resolutions_[contact.a].projected(),
                                 resolutions_[contact.b].projected())
          .common_speed();
    };
    row.common_sliding.x = along(row.tangent.linear);
    if constexpr (std::is_same_v<Dimensions, InSpace>)
      row.common_sliding.y = along(second_tangent(row).linear);
  }
}

template <class Dimensions>
void FfdStepper<Dimensions>::account(const State& after, double h, std::span<Exchange> exchanges) {
  account_for(contacts_, *after.world, exchanges);
  if (after.world->has_kinematic_bodies()) account_for(pushes(after, h), after, h, exchanges);
}

template <class Dimensions>
std::vector<ContactMark> FfdStepper<Dimensions>::marks() const {
  std::vector<ContactMark> marks;
  marks.reserve(contacts_.size());
  for (const Contact& contact : contacts_)
    marks.push_back({contact.point, contact.normal, contact.gap});
  return marks;
}

// Each body has impulses of its own, so these need not come in opposite pairs. Its friction is one
// change of velocity, which is shared out here as its normal impulses are.
template <class Dimensions>
std::vector<Push> FfdStepper<Dimensions>::pushes(const State& after, double h) {
  const std::vector<Body>& bodies = after.world->bodies;
  std::vector<Push> pushes;
  for (int i = 0; i < count(bodies); ++i) {
    const Resolution<Dimensions>& resolution = resolutions_[i];
    if (resolution.jam != Jam::none) {
      const Twist3 lost = resolution.tentative;
      pushes.push_back({Push::Kind::jam, bodies[i].id, Push::none, Push::none, after.position_of(i),
                        -(bodies[i].mass / h) * lost.linear,
                        (-1 / h) * (after.inertia_of(i) * lost.angular)});
      continue;
    }
    double total = 0;
    for (const BodyRow<Dimensions>& row : rows_of(i)) total += row.impulse;
    for (const BodyRow<Dimensions>& row : rows_of(i)) {
      if (row.impulse <= 0) continue;
      const Contact& contact = contacts_[row.contact];
      const auto add = [&](Push::Kind kind, const Vec3& impulse) {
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

template class FfdStepper<InPlane>;
template class FfdStepper<InSpace>;

}  // namespace sweeplab::ffd
