#include "physics/constraints/row_pushes.hpp"

#include "physics/constraints/rows.hpp"

namespace sweeplab {

std::vector<Push> pushes_of_rows(const State& state, const Problem& problem,
                                 std::span<const Contact> contacts, std::span<const double> c) {
  const World& world = *state.world;
  std::vector<Push> pushes;
  if (!world.moves()) return pushes;

  const RigidRows& rows = rigid_rows(problem);
  for (int i = 0; i < count(c); ++i) {
    if (c[i] == 0) continue;
    const RowOfJ3 j = rows.row(i);
    Push push{.body = world.bodies[j.second].id,
              .by = world.bodies[j.first].id,
              .at = describe_row(problem, i, state, contacts).place,
              .force = c[i] * j.axis,
              .couple = j.axis == Vec3() ? c[i] * j.turn_b : Vec3()};
    Vec3 other_end = push.at;
    const Source& source = problem.block_of(i).source;
    if (source.kind == Source::Kind::joint) {
      push.kind = Push::Kind::joint;
      push.tie = world.joints[source.index].id;
    } else if (source.is_tie()) {
      const bool is_link = source.kind == Source::Kind::link;
      const Link link = is_link ? world.links[source.index] : world.springs[source.index].as_link();
      push.kind = link.elasticity ? Push::Kind::spring : Push::Kind::link;
      push.tie = is_link ? link.id : Push::none;
      push.at = state.to_world(link.b, link.anchor_b);
      other_end = state.to_world(link.a, link.anchor_a);
    } else if (problem.rows[i].kind == RowKind::friction) {
      push.kind = Push::Kind::friction;
    }
    add_with_reaction(pushes, push, other_end);
  }
  rows.add_reactions(state, c, pushes);
  return pushes;
}

}  // namespace sweeplab
