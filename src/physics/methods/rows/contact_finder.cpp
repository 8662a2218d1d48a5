#include "physics/methods/rows/contact_finder.hpp"

#include <algorithm>
#include <tuple>

#include "physics/methods/rows/step.hpp"

namespace sweeplab {
namespace {

/// Such contacts last for one step, so their features need only differ from each other.
constexpr int swing_features = 1 << 21;

/// The farthest that a move carries any of the body's surface.
inline double travel_of(const Body& body, const Twist3& move) {
  return fastest_point(move, body.has_corners() ? body.radius() : 0);
}

/// A method that leaves overlaps of its own is not run again for a smaller one.
double tolerated_by(const Body& body, double left_unsolved) {
  return std::min(left_unsolved, tolerances::deep_overlap * body.thickness());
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
  fall_ = square(settings.h) * length(settings.gravity3());
  margins_.resize(state.bodies.size());
  coasting_.resize(state.bodies.size());
  expected_.resize(state.bodies.size());
  for (int i = 0; i < count(margins_); ++i) {
    const Body& body = state.world->bodies[i];
    const Twist3 fall = square(settings.h) * state.free_acceleration(i, settings.gravity3());
    const Twist3 coasting = body.is_static() ? Twist3() : settings.h * state.velocity_of(i);
    const double reach = ahead ? travel_of(body, coasting + fall) + length(fall.linear) : 0;
    coasting_[i] = coasting;
    expected_[i] = coasting + fall;
    margins_[i] = body.is_static() ? 0 : tolerances::skin * body.radius() + reach;
  }
  detector_.detect(state, margins_, contacts, ahead ? Paths{expected_, coasting_} : Paths{});
  in_doubt_ = detector_.bodies_in_doubt();

  // A tie bends a body's path, so what was foreseen for it may not happen.
  tied_.assign(state.bodies.size(), false);
  for (const Link& link : state.world->links) tied_[link.a] = tied_[link.b] = true;
  for (const Spring& spring : state.world->springs) tied_[spring.a] = tied_[spring.b] = true;
  for (const Joint& joint : state.world->joints) tied_[joint.a] = tied_[joint.b] = true;
  const bool has_any = state.world->has_ties() || !state.world->springs.empty();
  for (int k = 0; k < count(contacts) && has_any; ++k)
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

void ContactFinder::find_islands(const World& world, std::span<const Contact> contacts) {
  const int bodies = count(world.bodies);
  sets_.reset(bodies);
  const auto join = [&](const auto& pair) {
    if (!world.bodies[pair.a].fixed() && !world.bodies[pair.b].fixed()) sets_.join(pair.b, pair.a);
  };
  std::ranges::for_each(contacts, join);
  std::ranges::for_each(world.links, join);
  std::ranges::for_each(world.springs, join);
  std::ranges::for_each(world.joints, join);
  island_of_.resize(bodies);
  for (int i = 0; i < bodies; ++i) island_of_[i] = sets_.root_of(i);

  left_unsolved_.assign(bodies, 0);
  for (const Contact& contact : contacts) {
    double& deepest = left_unsolved_[island_of_[world.mover_of(contact.a, contact.b)]];
    deepest = std::max(deepest, -contact.gap);
  }
}

/// Contacts cannot add kinetic energy, unless they are with a kinematic body. A solve that did is
/// no guide to where the bodies belong, and following it would put everything in reach of
/// everything.
std::vector<bool> ContactFinder::islands_that_blew_up(const State& start) const {
  const World& world = *start.world;
  double driven = 0;
  for (int i = 0; i < count(world.bodies); ++i)
    if (world.bodies[i].is_kinematic())
      driven = std::max(driven, 2 * fastest_point(expected_[i], world.bodies[i].radius()));

  std::vector<double> spare(world.bodies.size());
  for (int i = 0; i < count(world.bodies); ++i) {
    const Body& body = world.bodies[i];
    spare[island_of_[i]] += 2 * start.weigh(i, expected_[i], expected_[i]) +
                            body.mass * square(tolerances::skin * body.radius() + driven) -
                            start.weigh(i, taken_[i], taken_[i]);
  }
  std::vector<bool> blew_up(spare.size());
  for (int i = 0; i < count(spare); ++i) blew_up[i] = !(spare[i] >= 0);
  return blew_up;
}

/// Marks the bodies that did more than stop falling, that turned far, or whose contacts were in
/// doubt. False if there are none.
bool ContactFinder::mark_deflected_bodies(const State& start, std::span<const Contact> contacts) {
  const double stopping = 1.01 * fall_;  // With a little over, for rounding.
  const std::vector<Body>& bodies = start.world->bodies;
  const auto is_deflected = [&](int i, double tolerated) {
    const Body& body = bodies[i];
    const bool swings = body.has_corners() && turning_of(taken_[i]) > tolerances::slight_turn;
    const double allowed = std::max(tolerances::skin * body.radius() + stopping, tolerated / 2);
    return !body.fixed() && (swings || !(travel_of(body, taken_[i] - expected_[i]) <= allowed));
  };
  bool any = !in_doubt_.empty();
  for (int i = 0; i < count(bodies) && !any; ++i) any = is_deflected(i, 0);
  if (!any) return false;

  find_islands(*start.world, contacts);
  const auto tolerated = [&](int i) { return tolerated_by(bodies[i], left_unsolved(i)); };
  deflected_.assign(bodies.size(), false);
  for (const int i : in_doubt_) deflected_[i] = travel_of(bodies[i], taken_[i]) > tolerated(i) / 2;
  for (int i = 0; i < count(bodies); ++i)
    deflected_[i] = deflected_[i] || is_deflected(i, tolerated(i));

  const std::vector<bool> blew_up = islands_that_blew_up(start);
  for (int i = 0; i < count(bodies); ++i) {
    deflected_[i] = deflected_[i] && !blew_up[island_of_[i]];
    if (deflected_[i])
      margins_[i] = std::max(
          margins_[i], tolerances::skin * bodies[i].radius() + travel_of(bodies[i], taken_[i]));
  }
  return std::ranges::find(deflected_, true) != deflected_.end();
}

std::optional<RetryCause> ContactFinder::revise(const State& start, const State& end,
                                                std::vector<Contact>& contacts) {
  taken_.resize(end.bodies.size());
  for (int i = 0; i < count(taken_); ++i) taken_[i] = move_between(start, end, i);
  if (!mark_deflected_bodies(start, contacts)) return std::nullopt;

  detector_.find_pairs_of(deflected_, start, margins_);
  detector_.find_contacts(start, margins_, wanted_, {taken_, taken_});

  revised_.clear();
  struct Revision {
    Group had;
    int end = 0;  // In `revised_`.
    int island_a = 0;
    int island_b = 0;
  };
  std::vector<Revision> revisions;
  std::vector<bool> is_wrong(end.bodies.size());  // By island.
  std::optional<RetryCause> first_cause;
  for (Group had = contacts, wanted = wanted_; !had.empty() || !wanted.empty();) {
    const Contact& next = wanted.empty() || (!had.empty() && group_of(had[0]) < group_of(wanted[0]))
                              ? had[0]
                              : wanted[0];
    const Group had_here = take_group(had, next);
    if (!deflected_[next.a] && !deflected_[next.b]) continue;
    const std::optional<RetryCause> cause = revise_group(start, had_here, take_group(wanted, next));
    revisions.push_back({had_here, count(revised_), island_of_[next.a], island_of_[next.b]});
    for (const int body : {next.a, next.b})
      if (cause && !start.world->bodies[body].fixed()) is_wrong[island_of_[body]] = true;
    if (!first_cause) first_cause = cause;
  }
  if (!first_cause) return std::nullopt;

  // The other islands keep what they had, so that a far body cannot change their motion.
  wanted_.swap(revised_);
  revised_.clear();
  Group rest = contacts;
  for (int first = 0; const Revision& one : revisions) {
    const Group revised = Group(wanted_).subspan(first, one.end - first);
    first = one.end;
    if (!is_wrong[one.island_a] && !is_wrong[one.island_b]) continue;
    keep({rest.data(), one.had.data()});
    keep(revised);
    rest = rest.subspan(one.had.data() - rest.data() + one.had.size());
  }
  keep(rest);
  contacts.swap(revised_);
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
  const double unsolved = std::max(left_unsolved(any.a), left_unsolved(any.b));

  // How much deeper the paths go than the contacts in hand can account for.
  const double missed = std::min(0.0, least_gap(start, had)) - least_gap(start, wanted);
  if (missed > tolerances::negligible_overlap * skin) {
    // The taken paths have a struck body moving from the start of the step. A bounce needs the
    // contact at which it really was struck.
    const bool was_struck =
        pair_restitution(a, b) > 0 && !had.empty() && had[0].outlook == Outlook::foreseen &&
        had[0].normal != wanted[0].normal && had[0].gap_after(start, coasting_) < 0;
    if (was_struck) {
      keep(had);
      keep_as_swung(wanted, count(had));
    } else {
      keep_missed(had, wanted);
    }
    return retry_if(missed > std::min(tolerated_by(a, unsolved), tolerated_by(b, unsolved)),
                    RetryCause::missed_contact);
  }

  if (had.empty()) return std::nullopt;
  if (is_false(start, had, skin))
    return retry_if(unsolved < tolerances::visible * skin, RetryCause::false_contact);

  keep(had);
  return retry_if(keep_swung_corners(start, had, skin), RetryCause::swung_corner);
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
  keep_as_swung(swing, count(had));
  return true;
}

void ContactFinder::keep_as_swung(Group group, int earlier) {
  const int first = count(revised_);
  keep(group);
  for (int k = first; k < count(revised_); ++k) {
    revised_[k].feature = swing_features + 2 * (earlier + k - first);
    revised_[k].outlook = Outlook::swung;
  }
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
  const bool may_have_acted = contact.outlook == Outlook::foreseen
                                  ? tied_[contact.a] || tied_[contact.b]
                                  : contact.outlook != Outlook::confirmed &&
                                        contact.outlook != Outlook::swung &&
                                        least_gap(start, had) < slight;
  return may_have_acted && contact.gap > 0 &&
         !detector_.come_within(slight, start, contact, taken_);
}

}  // namespace sweeplab
