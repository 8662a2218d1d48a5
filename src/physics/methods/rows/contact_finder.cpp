#include "physics/methods/rows/contact_finder.hpp"

#include <algorithm>
#include <tuple>

#include "physics/methods/rows/step.hpp"

namespace sweeplab {
namespace {

/// Such contacts last for one step, so their features need only differ from each other.
constexpr int swing_features = 1 << 21;

/// The farthest that a move carries any of the body's surface.
double travel_of(const Body& body, const Twist& move) {
  return fastest_point(move, body.form == Form::polygon ? body.radius() : 0);
}

/// Contacts cannot add kinetic energy, unless they are with a kinematic body. A solve that did is
/// no guide to where the bodies belong, and following it would put everything in reach of
/// everything.
bool blew_up(const World& world, std::span<const Twist> expected, std::span<const Twist> taken) {
  double driven = 0;
  for (int i = 0; i < count(world.bodies); ++i)
    if (world.bodies[i].is_kinematic())
      driven = std::max(driven, 2 * fastest_point(expected[i], world.bodies[i].radius()));
  double spare = 0;
  for (int i = 0; i < count(world.bodies); ++i) {
    const Body& body = world.bodies[i];
    spare += 2 * body.weigh(expected[i], expected[i]) +
             body.mass * square(tolerances::skin * body.radius() + driven) -
             body.weigh(taken[i], taken[i]);
  }
  return !(spare >= 0);
}

/// Contacts come in this order.
auto group_of(const Contact& contact) { return std::tuple(contact.a, contact.b, contact.parts); }

/// Takes the contacts of `first`'s group off the front of a list.
std::span<const Contact> take_group(std::span<const Contact>& list, const Contact& first) {
  const auto end = std::ranges::find_if(
      list, [&](const Contact& contact) { return group_of(contact) != group_of(first); });
  const std::span<const Contact> group(list.begin(), end);
  list = list.subspan(group.size());
  return group;
}

}  // namespace

// Speculative contacts: look as far ahead as each body can move in this step, and a little more in
// case it is pushed. The skin makes resting contacts last.
void ContactFinder::foresee(const State& state, const StepSettings& settings, AcrossGap solver,
                            std::vector<Contact>& contacts) {
  const bool ahead = setting::if_it_looks_ahead(*state.world, settings.solver);
  fall_ = square(settings.h) * length(settings.gravity);
  margins_.assign(state.bodies.size(), 0);
  coasting_.assign(state.bodies.size(), {});
  expected_.assign(state.bodies.size(), {});
  for (int i = 0; i < count(margins_); ++i) {
    const Body& body = state.world->bodies[i];
    if (body.is_static()) continue;
    const Twist fall = square(settings.h) * body.free_acceleration(settings.gravity);
    coasting_[i] = settings.h * state.bodies[i].velocity;
    expected_[i] = coasting_[i] + fall;
    margins_[i] = tolerances::skin * body.radius() +
                  (ahead ? travel_of(body, expected_[i]) + length(fall.linear) : 0);
  }
  detector_.detect(state, margins_, contacts, ahead ? Paths{expected_, coasting_} : Paths{});
  in_doubt_ = detector_.bodies_in_doubt();

  // A tie bends a body's path, so what was foreseen for it may not happen.
  tied_.assign(state.bodies.size(), false);
  for (const Link& link : state.world->links) tied_[link.a] = tied_[link.b] = true;
  for (const Spring& spring : state.world->springs) tied_[spring.a] = tied_[spring.b] = true;
  for (const Joint& joint : state.world->joints) tied_[joint.a] = tied_[joint.b] = true;
  for (int k = 0; k < count(contacts) && state.world->has_ties(); ++k)
    for (const int body : {contacts[k].a, contacts[k].b})
      if (tied_[body] && contacts[k].outlook == Outlook::foreseen) in_doubt_.push_back(body);

  if (solver != AcrossGap::nothing && !state.world->is_column())
    withhold_open_contacts(state, solver, contacts);
}

/// A contact counts as closed if it pushed in the last step, or closes on the paths foreseen.
void ContactFinder::withhold_open_contacts(const State& state, AcrossGap solver,
                                           std::vector<Contact>& contacts) const {
  Recollection pushed(state.memory.read<LastForces>().rows);
  for (Contact& contact : contacts) {
    const Body& a = state.world->bodies[contact.a];
    const Body& b = state.world->bodies[contact.b];
    contact.has_friction = pushed.has_group_of(contact_key(a.id, b.id, 0)) ||
                           std::min(contact.gap, contact.gap_after(state, expected_)) <=
                               tolerances::touching * pair_skin(a, b);
  }
  if (solver == AcrossGap::pulls)
    std::erase_if(contacts, [](const Contact& contact) { return !contact.has_friction; });
}

/// Marks the bodies that did more than stop falling, that turned far, or whose contacts were in
/// doubt. False if there are none.
bool ContactFinder::mark_deflected_bodies(const State& start) {
  const double stopping = 1.01 * fall_;  // With a little over, for rounding.
  const std::vector<Body>& bodies = start.world->bodies;
  deflected_.assign(bodies.size(), false);
  for (const int i : in_doubt_)
    deflected_[i] = travel_of(bodies[i], taken_[i]) > tolerated_by(bodies[i]) / 2;
  for (int i = 0; i < count(bodies); ++i) {
    const Body& body = bodies[i];
    const double skin = tolerances::skin * body.radius();
    const double allowed = std::max(skin + stopping, tolerated_by(body) / 2);
    const bool swings =
        body.form == Form::polygon && std::abs(taken_[i].angular) > tolerances::slight_turn;
    if (body.fixed() || (!swings && travel_of(body, taken_[i] - expected_[i]) <= allowed)) continue;
    deflected_[i] = true;
    margins_[i] = std::max(margins_[i], skin + travel_of(body, taken_[i]));
  }
  return std::ranges::find(deflected_, true) != deflected_.end();
}

std::optional<RetryCause> ContactFinder::revise(const State& start, std::span<const BodyState> end,
                                                std::vector<Contact>& contacts) {
  taken_.resize(end.size());
  for (int i = 0; i < count(end); ++i) taken_[i] = move_between(start.bodies[i], end[i]);
  left_unsolved_ = deepest_overlap(contacts);
  if (!mark_deflected_bodies(start) || blew_up(*start.world, expected_, taken_))
    return std::nullopt;

  detector_.find_pairs(start, margins_);
  detector_.keep_pairs_of(deflected_);
  detector_.find_contacts(start, margins_, wanted_, {taken_, taken_});

  revised_.clear();
  std::optional<RetryCause> first_cause;
  for (Group had = contacts, wanted = wanted_; !had.empty() || !wanted.empty();) {
    const Contact& next = wanted.empty() || (!had.empty() && group_of(had[0]) < group_of(wanted[0]))
                              ? had[0]
                              : wanted[0];
    const Group had_here = take_group(had, next);
    const std::optional<RetryCause> cause = revise_group(start, had_here, take_group(wanted, next));
    if (!first_cause) first_cause = cause;
  }
  if (first_cause) contacts.swap(revised_);
  return first_cause;
}

std::optional<RetryCause> ContactFinder::revise_group(const State& start, Group had, Group wanted) {
  const auto retry_if = [](bool matters, RetryCause cause) {
    return matters ? std::optional(cause) : std::nullopt;
  };
  const Contact& any = had.empty() ? wanted[0] : had[0];
  const Body& a = start.world->bodies[any.a];
  const Body& b = start.world->bodies[any.b];
  const double skin = pair_skin(a, b) > 0 ? pair_skin(a, b) : fall_;
  const bool is_deflected = deflected_[any.a] || deflected_[any.b];

  // How much deeper the paths go than the contacts in hand can account for.
  const double missed =
      is_deflected ? std::min(0.0, least_gap(start, had)) - least_gap(start, wanted) : 0;
  if (missed > tolerances::negligible_overlap * skin) {
    keep_missed(had, wanted);
    return retry_if(missed > std::min(tolerated_by(a), tolerated_by(b)),
                    RetryCause::missed_contact);
  }

  const bool is_suspect = is_deflected && !had.empty();
  if (is_suspect && is_false(start, had, skin))
    return retry_if(left_unsolved_ < tolerances::visible * skin, RetryCause::false_contact);

  keep(had);
  return retry_if(is_suspect && keep_swung_corners(start, had, skin), RetryCause::swung_corner);
}

/// The manifolds are numbered afresh.
void ContactFinder::keep(Group group) {
  for (int i = 0; i < count(group); ++i) {
    const int last = revised_.empty() ? -1 : revised_.back().manifold;
    const bool joins_last = i > 0 && group[i].manifold == group[i - 1].manifold;
    revised_.emplace_back(group[i]).manifold = joins_last ? last : last + 1;
  }
}

/// They are confirmed, so that they are never taken out again.
void ContactFinder::keep_missed(Group had, Group wanted) {
  const int first = count(revised_);
  keep(wanted);
  for (const Contact& contact : had)
    if (contact.normal == wanted[0].normal &&
        std::ranges::count(wanted, contact.feature, &Contact::feature) == 0)
      keep({&contact, 1});
  for (Contact& contact : std::span(revised_).subspan(first)) contact.outlook = Outlook::confirmed;
}

/// True if the rows were met, and yet the bodies swung into each other.
bool ContactFinder::keep_swung_corners(const State& start, Group had, double skin) {
  if (least_gap(start, had) < std::min(0.0, had[0].gap) - skin) return false;
  const Group swing =
      detector_.find_swing(start, *std::ranges::min_element(had, {}, &Contact::gap), taken_);
  if (least_gap(start, swing) > -tolerances::negligible_overlap * skin) return false;
  const int first = count(revised_);
  keep(swing);
  for (int k = first; k < count(revised_); ++k)
    revised_[k].feature = swing_features + count(had) + k - first;
  return true;
}

double ContactFinder::least_gap(const State& start, Group group) const {
  double least = infinity;
  for (const Contact& contact : group) least = std::min(least, contact.gap_after(start, taken_));
  return least;
}

/// Whether they acted, and yet the bodies never came near each other.
bool ContactFinder::is_false(const State& start, Group had, double skin) const {
  const Contact& contact = had[0];
  const double slight = tolerances::negligible_overlap * skin;
  const bool may_have_acted =
      contact.outlook == Outlook::foreseen
          ? tied_[contact.a] || tied_[contact.b]
          : contact.outlook != Outlook::confirmed && least_gap(start, had) < slight;
  return may_have_acted && contact.gap > 0 &&
         !detector_.flight_of(start, contact, taken_).first_touch(slight);
}

}  // namespace sweeplab
