#include "physics/constraints/rows.hpp"

#include "physics/world/measures.hpp"

namespace sweeplab {
namespace {

/// Gives a spring's row its compliance, and returns its target.
double aim_spring(Row& row, const Constraint& spring, const Ends& ends, int which,
                  const Baumgarte& baumgarte) {
  const Drive drive = spring.drive(which);
  const double error = spring.position_error(ends, which);
  const double damping = damping_of(drive, row.kind, error);
  const double speed =
      row.times(ends.state.bodies[ends.a].velocity, ends.state.bodies[ends.b].velocity);
  // Newmark's rule keeps the energy only of a spring that is there at all three of its times.
  const bool goes_slack = row.kind == RowKind::normal && error + baumgarte.h * std::abs(speed) >= 0;
  if (baumgarte.springs == SpringModel::implicit_euler || goes_slack ||
      !NewmarkSpring::resolves(drive.stiffness, damping, baumgarte.h,
                               spring.free_inverse_mass(ends, which)))
    return baumgarte.aim(row, drive, error);

  const NewmarkSpring newmark(drive.stiffness, damping, baumgarte.h, error, speed);
  row.compliance = newmark.compliance;
  return newmark.target;
}

// A row asks that J v⁺ reach a target. With v⁺ = v* + h M⁻¹ Jᵀ c, dividing by h gives
// w = A c − b, where A = J M⁻¹ Jᵀ and b = (target − J v*) / h.
Row row_with_b(const auto& constraint, const Ends& ends, int which, double error,
               std::span<const Twist> v_star_over_h, const Baumgarte& baumgarte) {
  Row row = constraint.row(ends, which);
  const Drive drive = drive_of(constraint, ends, which);
  const double target = drive.kind == Drive::Kind::spring
                            ? aim_spring(row, constraint, ends, which, baumgarte)
                            : baumgarte.aim(row, drive, error);
  row.b = target - row.times(v_star_over_h);
  return row;
}

std::vector<Twist> velocities_over_h_plus(const State& state, double h,
                                          const auto& acceleration_of) {
  std::vector<Twist> result(state.bodies.size());
  for (int i = 0; i < count(result); ++i) {
    const Body& body = state.world->bodies[i];
    result[i] =
        (1 / h) * (body.fixed() ? body.drive : state.bodies[i].velocity) + acceleration_of(body);
  }
  return result;
}

/// Whether it has nothing that moves but particles, each on at most two links.
bool has_only_chains(const World& world) {
  if (world.has_shapes()) return false;
  std::vector<int> links_at(world.bodies.size());
  return std::ranges::all_of(world.links, [&](const Link& link) {
    return std::max(++links_at[link.a], ++links_at[link.b]) <= 2;
  });
}

/// Leaves only the world's bodies. The lists keep their memory from step to step.
void start_afresh(Problem& problem, const World& world) {
  if (problem.operators_as<PlanarOperators>() == nullptr)
    problem = Problem(std::make_unique<PlanarOperators>(std::vector<InverseMass>()));
  PlanarOperators& bodies = planar(problem);
  bodies.inverse_masses.clear();
  for (const Body& body : world.bodies) bodies.inverse_masses.push_back(body.inverse_mass());
  bodies.j.clear();
  problem.rows.clear();
  problem.blocks.clear();
  problem.c.clear();
  problem.accelerations.assign(bodies.freedoms(), 0);
}

}  // namespace

std::vector<Twist> tentative_velocities_over_h(const State& state, Vec2 gravity, double h) {
  return velocities_over_h_plus(state, h,
                                [&](const Body& body) { return body.free_acceleration(gravity); });
}

std::vector<Twist> velocities_over_h(const State& state, double h) {
  return velocities_over_h_plus(state, h, [](const Body&) { return Twist{}; });
}

void build_rows(const State& state, std::span<const Contact> contacts,
                std::span<const Twist> v_star_over_h, const Baumgarte& baumgarte,
                Problem& problem) {
  const World& world = *state.world;
  start_afresh(problem, world);
  problem.may_be_redundant = !world.is_column() && !has_only_chains(world);
  problem.harmless_residual = problem.may_be_redundant && world.has_ties()
                                  ? tolerances::negligible_overlap * tolerances::skin *
                                        smallest_part(world) / square(baumgarte.h)
                                  : 0;
  PlanarOperators& bodies = planar(problem);
  const auto add_rows = [&](const auto& constraint, const Ends& ends, const Source& source) {
    for (int which = 0; which < constraint.row_count(); ++which) {
      // This is `RowWriter::add`, written out. Copying the row whole slows PGS by a tenth.
      const double error = constraint.position_error(ends, which);
      const Row row = row_with_b(constraint, ends, which, error, v_star_over_h, baumgarte);
      const Unit unit = constraint.name(which).is_torque ? Unit::newton_metres : Unit::newtons;
      if (row.kind != RowKind::friction) problem.begin_block({row_of(source, which), unit});
      bodies.j.emplace_back() = {
          row.first, row.second, {row.axis.x, row.axis.y}, row.turn_a, row.turn_b};
      problem.add_row(row, bodies.diagonal_of(row));
      if (source.is_tie() && row.compliance == 0 &&
          constraint.drive(which).kind == Drive::Kind::rigid)
        problem.blocks.back().drift = drift_of(world, row, row.kind, error);
    }
  };
  for_each_tie(state, add_rows);
  for (int i = 0; i < count(contacts); ++i) {
    const Contact& contact = contacts[i];
    add_rows(
        ContactConstraint(contact, world), {state, contact.a, contact.b},
        {Source::Kind::contact, i, 0,
         contact_key(world.bodies[contact.a].id, world.bodies[contact.b].id, contact.feature)});
  }
}

void rebuild_tie_rows(const State& state, std::span<const Twist> v_star_over_h,
                      const Baumgarte& baumgarte, Problem& problem) {
  RowWriter writer(problem);
  int i = 0;
  for_each_tie(state, [&](const auto& tie, const Ends& ends, const Source& /*source*/) {
    for (int which = 0; which < tie.row_count(); ++which)
      writer.replace(i++, row_with_b(tie, ends, which, tie.position_error(ends, which),
                                     v_star_over_h, baumgarte));
  });
}

RowDescription describe_row(const Problem& problem, int i, const State& state,
                            std::span<const Contact> contacts) {
  return ask_source(
      problem, i, state, contacts, [](const Constraint& constraint, const Ends& ends, int which) {
        if (which >= constraint.row_count())
          return RowDescription{constraint.place(ends), constraint.written_scale(ends)};
        return RowDescription{constraint.place(ends), constraint.written_scale(ends),
                              constraint.name(which), constraint.position_error(ends, which),
                              drive_of(constraint, ends, which)};
      });
}

}  // namespace sweeplab
