#include "physics/constraints/row_pushes.hpp"

#include "physics/constraints/rows.hpp"

namespace sweeplab {

std::vector<Push> pushes_of_rows(const State& state, const Problem& problem,
                                 std::span<const Contact> contacts, std::span<const double> c) {
  const World& world = *state.world;
  std::vector<Push> pushes;
  for (int i = 0; i < count(c) && problem.has_bodies(); ++i) {
    if (c[i] == 0) continue;
    const Row& row = problem.rows[i];
    Push push{.body = world.bodies[row.second].id,
              .by = world.bodies[row.first].id,
              .at = source_of(row, state, contacts).place,
              .force = c[i] * row.axis,
              .couple = row.axis == Vec2{} ? c[i] * row.turn_b : 0};
    Vec2 other_end = push.at;
    const int spring = row.source - count(world.links);
    const int joint = spring - count(world.springs);
    if (joint < 0) {
      const Link link = spring < 0 ? world.links[row.source] : world.springs[spring].as_link();
      push.kind = link.give ? Push::Kind::spring : Push::Kind::link;
      push.tie = spring < 0 ? link.id : Push::none;
      push.at = state.to_world(link.b, link.anchor_b);
      other_end = state.to_world(link.a, link.anchor_a);
    } else if (joint < count(world.joints)) {
      push.kind = Push::Kind::joint;
      push.tie = world.joints[joint].id;
    } else if (row.kind == RowKind::friction) {
      push.kind = Push::Kind::friction;
    }
    add_with_reaction(pushes, push, other_end);
  }
  return pushes;
}

}  // namespace sweeplab
