#include "rigid/rows.hpp"

#include "rigid/row_memory.hpp"

namespace sweeplab {
namespace {

Row row_between(int first, int second, Vec2 axis, Vec2 arm_a, Vec2 arm_b, RowKind kind) {
  return {.first = first,
          .second = second,
          .axis = axis,
          .turn_a = cross(arm_a, axis),
          .turn_b = cross(arm_b, axis),
          .kind = kind};
}

}  // namespace

void find_free_rates(const State& state, Vec2 gravity, double h, std::vector<Twist>& rates) {
  rates.resize(state.bodies.size());
  for (int i = 0; i < count(rates); ++i)
    rates[i] = state.world->bodies[i].fixed()
                   ? Twist{}
                   : (1 / h) * state.bodies[i].velocity + Twist{gravity, 0};
}

// With e from one end to the other, C = ½ (|e|² − d²) has the Jacobian (−e, e). Dividing both by
// −|e| changes no motion, and makes c the tension in newtons.
Row link_row(const State& state, const Link& link, std::span<const Twist> rates, double beta,
             double h) {
  const auto arm = [&](int body, Vec2 anchor) {
    return anchor == Vec2{} ? anchor : state.frame_of(body) * anchor;
  };
  const Vec2 arm_a = arm(link.a, link.anchor_a);
  const Vec2 arm_b = arm(link.b, link.anchor_b);
  const Vec2 e = (state.bodies[link.b].position + arm_b) - (state.bodies[link.a].position + arm_a);
  const double error =
      -(dot(e, e) - square(link.length)) / (2 * std::max(length(e), 1e-9 * link.length));
  Row row = row_between(link.a, link.b, -unit(e), arm_a, arm_b, RowKind::equality);
  row.b = -beta * error / (h * h) - row.times(rates);
  row.key = link_key(link);
  return row;
}

// A row asks that J v⁺ reach a target. With v⁺ = v* + h M⁻¹ Jᵀ c, dividing by h gives
// w = A c − b, where A = J M⁻¹ Jᵀ and b = (target − J v*) / h.
void build_rows(const State& state, std::span<const Contact> contacts, std::span<const Twist> rates,
                const StepSettings& settings, Problem& problem) {
  const std::vector<Body>& bodies = state.world->bodies;
  problem.accelerations.assign(bodies.size(), {});
  problem.inverse_masses.clear();
  for (const Body& body : bodies) problem.inverse_masses.push_back(body.inverse_mass());

  // Rows are written over those of the last step, which is much quicker than appending them.
  problem.rows.resize(state.world->links.size() + 2 * contacts.size());
  int i = 0;
  for (const Link& link : state.world->links) {
    problem.rows[i] = link_row(state, link, rates, settings.solver.beta, settings.h);
    problem.complete_row(i++);
  }
  for (const Contact& contact : contacts) {
    const Body& a = bodies[contact.a];
    const Body& b = bodies[contact.b];
    const Vec2 arm_a = a.inertia > 0 ? contact.point - state.bodies[contact.a].position : Vec2{};
    const Vec2 arm_b = b.inertia > 0 ? contact.point - state.bodies[contact.b].position : Vec2{};
    const auto add_row = [&](Vec2 axis, RowKind kind, double target, double mu) {
      Row& row = problem.rows[i] = row_between(contact.a, contact.b, axis, arm_a, arm_b, kind);
      row.b = target - row.times(rates);
      row.mu = mu;
      row.manifold = contact.manifold;
      row.key = contact_key(a, b, contact.feature) + (kind == RowKind::friction ? 1 : 0);
      problem.complete_row(i++);
    };
    add_row(contact.normal, RowKind::normal,
            contact_target(contact.gap, settings.solver, settings.h) / settings.h, 0);
    if (const double mu = pair_friction(a, b); mu > 0)
      add_row(-perp(contact.normal), RowKind::friction, 0, mu);
  }
  problem.rows.resize(i);
  problem.c.assign(i, 0);
}

}  // namespace sweeplab
