#include "physics/methods/rows/step_rows.hpp"

#include "physics/constraints/geometric_stiffness.hpp"

namespace sweeplab {

void StepRows::build(const State& state, const StepSettings& settings) {
  if (!state.world->moves()) {
    problem = Problem({state.world, &state.world->system});
    contacts.clear();
    return;
  }
  if (!problem.has_bodies()) problem = {};
  finder_.foresee(state, settings, contacts);
  if (across_gap != AcrossGap::nothing && !state.world->is_column()) withhold_open_contacts(state);
  restart(state, settings);
}

void StepRows::withhold_open_contacts(const State& state) {
  const std::vector<Body>& bodies = state.world->bodies;
  Recollection pushed(state.memory.read<LastForces>().rows);
  for (Contact& contact : contacts)
    contact.rubs =
        pushed.has_group_of(contact_key(bodies[contact.a].id, bodies[contact.b].id, 0)) ||
        finder_.will_touch(state, contact);
  if (across_gap == AcrossGap::pulls)
    std::erase_if(contacts, [](const Contact& contact) { return !contact.rubs; });
}

bool StepRows::revise(const State& start, std::span<const BodyState> end,
                      const StepSettings& settings) {
  if (!finder_.revise(start, end, settings, contacts)) return false;
  restart(start, settings);
  return true;
}

void StepRows::restart(const State& state, const StepSettings& settings) {
  if (contacts_only) return;
  find_free_rates(state, settings.gravity, settings.h, rates);
  Baumgarte baumgarte(settings.solver, settings.h);
  if (!feeds_error_back) baumgarte.beta = 0;
  build_rows(state, contacts, rates, baumgarte, problem);
  if (settings.solver[setting::warm_start])
    problem.set_forces(recall(problem, state.memory.read<LastForces>().rows));
  if (!stiffens) return;

  // G comes from the last step's forces, and resists any motion: H v − h Jᵀ c = M v*.
  std::vector<Twist> to_rest(rates.size());
  for (int i = 0; i < count(rates); ++i) to_rest[i] = -1 * rates[i];
  const std::vector<Twist> shifts = add_geometric_stiffness(
      problem, state, recall(problem, state.memory.read<LastForces>().rows), to_rest, settings.h);
  for (int i = 0; i < count(rates); ++i) rates[i] += shifts[i];
}

void StepRows::move_bodies(State& state, double h) const {
  for (int i = 0; i < count(state.bodies); ++i) {
    BodyState& body = state.bodies[i];
    body.velocity = h * (rates[i] + problem.accelerations[i]);
    body.position += h * body.velocity.linear;
    body.angle += h * body.velocity.angular;
  }
}

}  // namespace sweeplab
