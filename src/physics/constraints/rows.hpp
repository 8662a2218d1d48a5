#pragma once

#include "physics/constraints/contact.hpp"
#include "physics/constraints/link.hpp"
#include "physics/constraints/planar_operators.hpp"
#include "physics/constraints/row_memory.hpp"
#include "physics/constraints/spring_row.hpp"
#include "physics/settings/shared.hpp"

// From constraints to rows.
namespace sweeplab {

/// Calls `visit(constraint, ends, source of its first row)` for each lasting tie: the links, the
/// springs, and then the joints. That is the order of the rows, and the contacts follow.
template <class Visit>
void for_each_tie(const State& state, Visit&& visit) {
  const World& world = *state.world;
  for (int i = 0; i < count(world.links); ++i) {
    const Link& link = world.links[i];
    visit(LinkConstraint(link, world), Ends{state, link.a, link.b},
          Source{Source::Kind::link, i, 0, link_key(link)});
  }
  for (int i = 0; i < count(world.springs); ++i) {
    const Link link = world.springs[i].as_link();
    visit(LinkConstraint(link, world), Ends{state, link.a, link.b},
          Source{Source::Kind::spring, i, 0, spring_key(i)});
  }
  for (int i = 0; i < count(world.joints); ++i) {
    const Joint& joint = world.joints[i];
    visit(*joint.constraint, ends_of(state, joint),
          Source{Source::Kind::joint, i, 0, joint_key(joint)});
  }
}

/// The source of a later row of the same constraint.
inline Source row_of(const Source& first, int which) {
  return {first.kind, first.index, which, first.key + which};
}

/// Calls `visit(contact, index of its normal row)` for each contact.
template <class Visit>
void for_each_contact(const Problem& problem, std::span<const Contact> contacts, Visit&& visit) {
  for (const Block& block : problem.blocks)
    if (block.source.kind == Source::Kind::contact && block.source.which == 0)
      visit(contacts[block.source.index], block.first);
}

/// Returns `ask(constraint, ends, which)` for the constraint that row i comes from.
auto ask_source(const Problem& problem, int i, const State& state,
                std::span<const Contact> contacts, const auto& ask) {
  const World& world = *state.world;
  const Block& block = problem.block_of(i);
  const int index = block.source.index;
  const auto ask_of = [&](const auto& constraint, const auto& between) {
    return ask(constraint, Ends{state, between.a, between.b}, block.source.which + i - block.first);
  };
  switch (block.source.kind) {
    case Source::Kind::link:
      return ask_of(LinkConstraint(world.links[index], world), world.links[index]);
    case Source::Kind::spring:
      return ask_of(LinkConstraint(world.springs[index].as_link(), world), world.springs[index]);
    case Source::Kind::joint:
      return ask(*world.joints[index].constraint, ends_of(state, world.joints[index]),
                 block.source.which + i - block.first);
    default:
      return ask_of(ContactConstraint(contacts[index], world), contacts[index]);
  }
}

/// Baumgarte's rule: ask each row for the speed that removes β of its position error in one step.
struct Baumgarte {
  Baumgarte(const Settings& settings, double step)
      : beta(settings[setting::beta]),
        slop(settings[setting::slop]),
        h(step),
        springs(settings[setting::spring_model]) {}
  Baumgarte(double share, double allowed, double step) : beta(share), slop(allowed), h(step) {}

  /// That speed over h, for a row whose C is `error`. A contact that is apart may close its whole
  /// gap.
  double target(RowKind kind, double error) const {
    if (kind == RowKind::equality || kind == RowKind::bounded) return -beta * error / (h * h);
    if (kind == RowKind::friction) return 0;
    return (error > 0 ? -error : -beta * std::min(0.0, error + slop)) / h / h;
  }
  /// The same for a row that may be a motor or a spring. A spring's compliance is put in the row.
  double aim(RowCondition& row, const Drive& drive, double error) const {
    if (drive.kind == Drive::Kind::rigid) return target(row.kind, error);
    if (drive.kind == Drive::Kind::motor) return drive.speed / h;
    const Softness soft(drive.stiffness, damping_of(drive, row.kind, error), h);
    row.compliance = soft.compliance;
    return -soft.beta * error / (h * h);
  }

  double beta;
  double slop;
  double h;
  SpringModel springs = SpringModel::implicit_euler;  ///< For `build_rows`.
};

/// v* / h = v / h + g for each body, where v* is the velocity that it would have with no
/// constraints. Any load joins g. Over h, a velocity can be added to the accelerations that the
/// forces give. Each body has three numbers in the plane. In space it has six, and its spin has had
/// the gyroscopic term.
std::vector<double> tentative_velocities_over_h(const State& state, const Vec3& gravity, double h,
                                                Gyroscopic rule = Gyroscopic::implicit);
/// v / h
std::vector<double> velocities_over_h(const State& state, double h);

inline FrictionCone cone_of(const Settings& settings) {
  return {settings[setting::friction_cone], static_cast<char>(settings[setting::cone_sides])};
}

/// For a `Block`, from a rigid row's C.
float drift_of(const World& world, const auto& j, RowKind kind, double error) {
  const auto size_of = [&](int body) {
    const Body& own = world.bodies[body];
    return own.fixed() ? infinity : own.radius() + own.spacing;
  };
  const double unmet = kind == RowKind::normal ? std::max(0.0, -error) : std::abs(error);
  const double size =
      j.axis == decltype(j.axis)() ? 1 : std::min(size_of(j.first), size_of(j.second));
  return static_cast<float>(std::min(1.0, unmet / size));
}

/// Replaces the problem with every constraint's rows, and no forces yet.
void build_rows(const State& state, std::span<const Contact> contacts,
                std::span<const double> v_star_over_h, const Baumgarte& baumgarte, Problem& problem,
                FrictionCone cone = {ConeShape::exact});

/// The second half of that, for a problem that has only the ties' rows so far.
void add_contact_rows(const State& state, std::span<const Contact> contacts,
                      std::span<const double> v_star_over_h, const Baumgarte& baumgarte,
                      Problem& problem, FrictionCone cone = {ConeShape::exact});

/// In space, a tied body's block of M turns with it between substeps, as its ties' rows do. Any
/// other keeps the step's, as its contacts keep their J.
void turn_inertias(const State& state, Problem& problem);

/// Renews those of the ties, which come first, and leaves their forces alone.
void rebuild_tie_rows(const State& state, std::span<const double> v_star_over_h,
                      const Baumgarte& baumgarte, Problem& problem);

/// What the constraint that a row comes from says of it.
struct RowDescription {
  Vec3 place;
  double written_scale = 1;
  RowName name = {
      "sideways"};            ///< Geometric stiffness adds rows that their constraints do not know.
  double position_error = 0;  ///< C
  Drive drive = {};
};
RowDescription describe_row(const Problem& problem, int i, const State& state,
                            std::span<const Contact> contacts);

}  // namespace sweeplab
