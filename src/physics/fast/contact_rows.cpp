#include "physics/fast/contact_rows.hpp"

#include "physics/fast/twins.hpp"

namespace sweeplab {

void add_contact_rows_quickly(const State& state, std::span<const Contact> contacts,
                              std::span<const double> v_star_over_h, const Baumgarte& baumgarte,
                              Problem& problem, FrictionCone cone) {
  if (!twins_are_on || state.is_in_space())
    return add_contact_rows(state, contacts, v_star_over_h, baumgarte, problem, cone);

  PlanarOperators& operators = planar(problem);
  const std::vector<Body>& bodies = state.world->bodies;
  for (int k = 0; k < count(contacts); ++k) {
    const Contact& contact = contacts[k];
    const Body& a = bodies[contact.a];
    const Body& b = bodies[contact.b];
    const Vec2 at = in_plane(contact.point);
    const Vec2 on_b = at + in_plane(contact.offset);
    const Vec2 arm_a = at - (a.turns() ? state.bodies[contact.a].position : at);
    const Vec2 arm_b = on_b - (b.turns() ? state.bodies[contact.b].position : on_b);
    const Twist v_a = twist_at(v_star_over_h, contact.a);
    const Twist v_b = twist_at(v_star_over_h, contact.b);
    const double mu = contact.has_friction ? pair_friction(a, b) : 0;
    const int first = problem.size();
    const int block = count(problem.blocks);

    const Vec2 normal = in_plane(contact.normal);
    for (int which = 0; which < (mu > 0 ? 2 : 1); ++which) {
      const Vec2 axis = which == 0 ? normal : -perp(normal);
      const RowKind kind = which == 0 ? RowKind::normal : RowKind::friction;
      const RowOfJ j{contact.a, contact.b, axis, cross(arm_a, axis), cross(arm_b, axis)};
      operators.j.emplace_back() = j;
      RowCondition& row = problem.rows.emplace_back();
      row.kind = kind;
      row.normal = first;
      row.b = baumgarte.target(kind, contact.gap) - j.times(v_a, v_b);
      row.bounds = usual_bounds(kind);
      row.mu = which * mu;
      row.inverse_diagonal = 1 / operators.diagonal_of(j);
      row.manifold = contact.manifold;
      row.block = block;
    }
    problem.blocks.emplace_back() = {
        .source = {Source::Kind::contact, k, 0, contact_key(a.id, b.id, contact.feature)},
        .first = first,
        .size = problem.size() - first};
  }
  problem.c.resize(problem.rows.size());
}

}  // namespace sweeplab
