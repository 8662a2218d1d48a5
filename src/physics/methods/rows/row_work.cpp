#include "physics/methods/rows/row_work.hpp"

#include "physics/constraints/planar_operators.hpp"
#include "physics/constraints/rows.hpp"
#include "physics/world/measures.hpp"

namespace sweeplab {

void account_for_rows(const Problem& problem, std::span<const double> forces, const State& start,
                      const State& after, double h, std::span<Exchange> exchanges) {
  const World& world = *after.world;
  const RigidRows& rows = rigid_rows(problem);
  for (int i = 0; i < count(forces); ++i) {
    if (forces[i] == 0 && problem.c[i] == 0) continue;
    const RowOfJ3 j = rows.row(i);
    Exchange& exchange = exchanges[world.mover_of(j.first, j.second)];
    exchange.work -=
        h * forces[i] * j.times(world.bodies[j.first].drive, world.bodies[j.second].drive);

    const Source& source = problem.block_of(i).source;
    const bool is_one_sided = problem.rows[i].kind == RowKind::normal;
    if (source.kind == Source::Kind::link && is_one_sided) {
      // A rope takes energy only as it snaps taut.
      constexpr double slack = -1e-3;
      exchange.dissipates =
          exchange.dissipates || stretch_of(start, world.links[source.index]) < slack;
    }
    if (source.kind != Source::Kind::joint) continue;
    const Constraint& joint = *world.joints[source.index].constraint;
    const bool is_motor =
        source.which < joint.row_count() && joint.drive(source.which).kind == Drive::Kind::motor;
    exchange.dissipates = exchange.dissipates || is_motor || is_one_sided;
    const TravelState* travel = ends_of(start, world.joints[source.index]).travel;
    const bool closes_in = is_one_sided && travel != nullptr && travel->leeway != 0;
    if (is_motor || closes_in)
      exchange.work += (is_motor ? forces[i] : problem.c[i]) * move_along(j, start, after);
  }
}

}  // namespace sweeplab
