#pragma once

#include "physics/constraints/contact.hpp"
#include "physics/constraints/link.hpp"
#include "physics/constraints/problem.hpp"
#include "physics/constraints/row_memory.hpp"
#include "physics/settings/shared.hpp"

// From constraints to rows.
namespace sweeplab {

/// Calls `visit(constraint, ends, key of its first row)` for each lasting tie: the links, and then
/// the joints.
template <class Visit>
void for_each_tie(const State& state, Visit&& visit) {
  for (const Link& link : state.world->links)
    visit(LinkConstraint(link), Ends{state, link.a, link.b}, link_key(link));
  for (const Joint& joint : state.world->joints)
    visit(*joint.constraint, Ends{state, joint.a, joint.b}, joint_key(joint));
}

/// The same, and then each contact. This is the order of the rows.
template <class Visit>
void for_each_constraint(const State& state, std::span<const Contact> contacts, Visit&& visit) {
  for_each_tie(state, visit);
  const World& world = *state.world;
  for (const Contact& contact : contacts)
    visit(ContactConstraint(contact, world), Ends{state, contact.a, contact.b},
          contact_key(world.bodies[contact.a], world.bodies[contact.b], contact.feature));
}

/// Calls `visit(contact, index of its normal row)` for each contact.
template <class Visit>
void for_each_contact(const Problem& problem, std::span<const Contact> contacts, Visit&& visit) {
  int next = 0;
  for (int i = 0; i < problem.size() && next < count(contacts); ++i)
    if (problem.rows[i].manifold >= 0 && problem.rows[i].kind == RowKind::normal)
      visit(contacts[next++], i);
}

/// Baumgarte's rule: ask each row for the speed that removes β of its position error in one step.
struct Baumgarte {
  Baumgarte(const Settings& settings, double step)
      : beta(settings[setting::beta]), slop(settings[setting::slop]), h(step) {}

  /// That speed over h, for a row whose C is `error`. A contact that is apart may close its whole
  /// gap.
  double target(RowKind kind, double error) const {
    if (kind == RowKind::equality || kind == RowKind::bounded) return -beta * error / (h * h);
    if (kind == RowKind::friction) return 0;
    return (error > 0 ? -error : -beta * std::min(0.0, error + slop)) / h / h;
  }

  double beta;
  double slop;
  double h;
};

/// v* / h = v / h + g for each body: how it would move with no constraints.
void find_free_rates(const State& state, Vec2 gravity, double h, std::vector<Twist>& rates);

/// Every constraint's rows, with no forces yet.
void build_rows(const State& state, std::span<const Contact> contacts, std::span<const Twist> rates,
                const Baumgarte& baumgarte, Problem& problem);
/// Renews those of the ties, which come first, and leaves their forces alone.
void rebuild_tie_rows(const State& state, std::span<const Twist> rates, const Baumgarte& baumgarte,
                      Problem& problem);

/// What is shown of the constraint that a row comes from.
struct RowSource {
  Vec2 place;
  double written_scale = 1;
};
RowSource source_of(const Row& row, const State& state, std::span<const Contact> contacts);
/// Row i's C.
double position_error_of(const Problem& problem, int i, const State& state,
                         std::span<const Contact> contacts);

}  // namespace sweeplab
