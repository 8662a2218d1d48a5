#pragma once

#include "physics/constraints/contact.hpp"
#include "physics/constraints/link.hpp"
#include "physics/constraints/problem.hpp"
#include "physics/constraints/row_memory.hpp"
#include "physics/settings/shared.hpp"

// From constraints to rows.
namespace sweeplab {

/// Calls `visit(constraint, ends, key of its first row)` for each lasting tie: the links, the
/// springs, and then the joints.
template <class Visit>
void for_each_tie(const State& state, Visit&& visit) {
  for (const Link& link : state.world->links)
    visit(LinkConstraint(link), Ends{state, link.a, link.b}, link_key(link));
  for (int i = 0; i < count(state.world->springs); ++i) {
    const Link link = state.world->springs[i].as_link();
    visit(LinkConstraint(link), Ends{state, link.a, link.b}, spring_key(i));
  }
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
          contact_key(world.bodies[contact.a].id, world.bodies[contact.b].id, contact.feature));
}

/// Calls `visit(contact, index of its normal row)` for each contact.
template <class Visit>
void for_each_contact(const Problem& problem, std::span<const Contact> contacts, Visit&& visit) {
  int next = 0;
  for (int i = 0; i < problem.size() && next < count(contacts); ++i)
    if (problem.rows[i].manifold >= 0 && problem.rows[i].kind == RowKind::normal)
      visit(contacts[next++], i);
}

/// Returns `ask(constraint, ends, which)` for the constraint that a row comes from.
auto ask_source(const Row& row, const State& state, std::span<const Contact> contacts,
                const auto& ask) {
  const Ends ends{state, row.first, row.second};
  const World& world = *state.world;
  const int which = place_in_constraint(row);
  const int spring = row.source - count(world.links);
  const int joint = spring - count(world.springs);
  const int contact = joint - count(world.joints);
  if (spring < 0) return ask(LinkConstraint(world.links[row.source]), ends, which);
  if (joint < 0) return ask(LinkConstraint(world.springs[spring].as_link()), ends, which);
  if (contact < 0) return ask(*world.joints[joint].constraint, ends, which);
  return ask(ContactConstraint(contacts[contact], world), ends, which);
}

/// An implicit spring, c = −k (C + h J v) − η J v, is a rigid row with a β of its own, and a
/// compliance R that is added to A_ii.
struct Softness {
  Softness(double stiffness, double damping, double h)
      : beta(h * stiffness / (h * stiffness + damping)),
        compliance(1 / (h * (h * stiffness + damping))) {}

  double beta;
  double compliance;
};

/// A rope that is also a spring has no damping while it is slack.
inline double damping_of(const Drive& drive, RowKind kind, double error) {
  return kind == RowKind::normal && error > 0 ? 0 : drive.damping;
}

/// Baumgarte's rule: ask each row for the speed that removes β of its position error in one step.
struct Baumgarte {
  Baumgarte(const Settings& settings, double step)
      : beta(settings[setting::beta]), slop(settings[setting::slop]), h(step) {}
  Baumgarte(double share, double allowed, double step) : beta(share), slop(allowed), h(step) {}

  /// That speed over h, for a row whose C is `error`. A contact that is apart may close its whole
  /// gap.
  double target(RowKind kind, double error) const {
    if (kind == RowKind::equality || kind == RowKind::bounded) return -beta * error / (h * h);
    if (kind == RowKind::friction) return 0;
    return (error > 0 ? -error : -beta * std::min(0.0, error + slop)) / h / h;
  }
  /// The same for a row that may be a motor or a spring. A spring's compliance is put in the row.
  double aim(Row& row, const Drive& drive, double error) const {
    if (drive.kind == Drive::Kind::rigid) return target(row.kind, error);
    if (drive.kind == Drive::Kind::motor) return drive.speed / h;
    const Softness soft(drive.stiffness, damping_of(drive, row.kind, error), h);
    row.compliance = soft.compliance;
    return -soft.beta * error / (h * h);
  }

  double beta;
  double slop;
  double h;
};

/// v* / h = v / h + g for each body: how it would move with no constraints. Any load joins g.
void find_free_rates(const State& state, Vec2 gravity, double h, std::vector<Twist>& rates);
/// v / h
void find_coasting_rates(const State& state, double h, std::vector<Twist>& rates);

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
  RowName name = {};
};
RowSource source_of(const Row& row, const State& state, std::span<const Contact> contacts);
/// The row's C.
double position_error_of(const Row& row, const State& state, std::span<const Contact> contacts);
Drive drive_of(const Row& row, const State& state, std::span<const Contact> contacts);

}  // namespace sweeplab
