#include "physics/methods/rows/step_contacts.hpp"

#include <algorithm>
#include <tuple>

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
             body.mass * square(skin_share * body.radius() + driven) -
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
void ContactFinder::foresee(const State& state, const StepSettings& settings,
                            std::vector<Contact>& contacts) {
  const bool ahead = looks_ahead(*state.world, settings.solver);
  margins_.assign(state.bodies.size(), 0);
  coasting_.assign(state.bodies.size(), {});
  expected_.assign(state.bodies.size(), {});
  for (int i = 0; i < count(margins_); ++i) {
    const Body& body = state.world->bodies[i];
    if (body.is_static()) continue;
    const Twist fall = square(settings.h) * body.free_acceleration(settings.gravity);
    coasting_[i] = settings.h * state.bodies[i].velocity;
    expected_[i] = coasting_[i] + fall;
    margins_[i] = skin_share * body.radius() +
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
}

bool ContactFinder::will_touch(const State& state, const Contact& contact) const {
  const std::vector<Body>& bodies = state.world->bodies;
  return std::min(contact.gap, contact.gap_after(state, expected_)) <=
         1e-4 * pair_skin(bodies[contact.a], bodies[contact.b]);
}

/// Marks the bodies that did more than stop falling, that turned far, or whose contacts were in
/// doubt.
bool ContactFinder::mark_strays(const State& start, const Errors& errors) {
  const std::vector<Body>& bodies = start.world->bodies;
  strays_.assign(bodies.size(), false);
  for (const int i : in_doubt_)
    strays_[i] = travel_of(bodies[i], taken_[i]) > errors.tolerated_by(bodies[i]) / 2;
  for (int i = 0; i < count(bodies); ++i) {
    const Body& body = bodies[i];
    const double skin = skin_share * body.radius();
    const double allowed = std::max(skin + 1.01 * errors.fall, errors.tolerated_by(body) / 2);
    const bool swings = body.form == Form::polygon && std::abs(taken_[i].angular) > slight_turn;
    if (body.fixed() || (!swings && travel_of(body, taken_[i] - expected_[i]) <= allowed)) continue;
    strays_[i] = true;
    margins_[i] = std::max(margins_[i], skin + travel_of(body, taken_[i]));
  }
  return std::ranges::find(strays_, true) != strays_.end();
}

bool ContactFinder::revise(const State& start, std::span<const BodyState> end,
                           const StepSettings& settings, std::vector<Contact>& contacts) {
  taken_.resize(end.size());
  for (int i = 0; i < count(end); ++i) taken_[i] = move_between(start.bodies[i], end[i]);

  const Errors errors{square(settings.h) * length(settings.gravity), deepest_overlap(contacts)};
  if (!mark_strays(start, errors) || blew_up(*start.world, expected_, taken_)) return false;
  detector_.find_pairs(start, margins_);
  detector_.keep_pairs_of(strays_);
  detector_.find_contacts(start, margins_, wanted_, {taken_, taken_});

  revised_.clear();
  bool changed = false;
  for (Group had = contacts, wanted = wanted_; !had.empty() || !wanted.empty();) {
    const Contact& next = wanted.empty() || (!had.empty() && group_of(had[0]) < group_of(wanted[0]))
                              ? had[0]
                              : wanted[0];
    const Group had_here = take_group(had, next);
    changed = revise_group(start, had_here, take_group(wanted, next), errors) || changed;
  }
  if (changed) contacts.swap(revised_);
  return changed;
}

bool ContactFinder::revise_group(const State& start, Group had, Group wanted,
                                 const Errors& errors) {
  const auto keep = [&](const Contact& contact, bool joins_last) {
    const int last = revised_.empty() ? -1 : revised_.back().manifold;
    revised_.emplace_back(contact).manifold = joins_last ? last : last + 1;
  };
  const auto keep_all = [&](Group group) {
    for (int i = 0; i < count(group); ++i)
      keep(group[i], i > 0 && group[i].manifold == group[i - 1].manifold);
  };
  const auto least_gap = [&](Group group) {
    double least = infinity;
    for (const Contact& contact : group) least = std::min(least, contact.gap_after(start, taken_));
    return least;
  };
  const Contact& any = had.empty() ? wanted[0] : had[0];
  if (!strays_[any.a] && !strays_[any.b]) {
    keep_all(had);
    return false;
  }
  const Body& a = start.world->bodies[any.a];
  const Body& b = start.world->bodies[any.b];
  const double skin = pair_skin(a, b) > 0 ? pair_skin(a, b) : errors.fall;
  const double slight = 0.1 * skin;

  // Missing: the paths go deeper than the contacts in hand can account for.
  if (const double missed = std::min(0.0, least_gap(had)) - least_gap(wanted); missed > slight) {
    const int first = count(revised_);
    keep_all(wanted);
    for (const Contact& contact : had)
      if (contact.normal == wanted[0].normal &&
          std::ranges::count(wanted, contact.feature, &Contact::feature) == 0)
        keep(contact, false);
    // So that it is never taken out again.
    for (Contact& contact : std::span(revised_).subspan(first))
      contact.outlook = Outlook::confirmed;
    return missed > std::min(errors.tolerated_by(a), errors.tolerated_by(b));
  }
  if (had.empty()) return false;

  // False: it acted, and yet the bodies never came near each other.
  const bool suspect = had[0].outlook == Outlook::foreseen
                           ? tied_[any.a] || tied_[any.b]
                           : had[0].outlook != Outlook::confirmed && least_gap(had) < slight;
  if (suspect && had[0].gap > 0 && !detector_.flight_of(start, had[0], taken_).first_touch(slight))
    return errors.left_unsolved < 10 * skin;
  keep_all(had);

  // Too few: the rows were met, and yet the bodies swung into each other.
  if (least_gap(had) < std::min(0.0, had[0].gap) - skin) return false;
  const Group swing =
      detector_.find_swing(start, *std::ranges::min_element(had, {}, &Contact::gap), taken_);
  if (least_gap(swing) > -slight) return false;
  const int first = count(revised_);
  keep_all(swing);
  for (int k = first; k < count(revised_); ++k)
    revised_[k].feature = swing_features + count(had) + k - first;
  return true;
}

}  // namespace sweeplab
