#include "physics/methods/rows/force_shares.hpp"

#include "physics/constraints/rows.hpp"

namespace sweeplab {
namespace {

// However many sets of forces are right, they give the bodies the same total.
double lift_of(Problem& problem, const Reference& answer, const World& world, const Vec3& gravity) {
  problem.set_forces(answer.c);
  const std::vector<Twist3> accelerations = accelerations_of_bodies(problem);
  double lift = 0;
  for (int body = 0; body < count(accelerations); ++body)
    lift -= world.bodies[body].mass * dot(accelerations[body].linear, unit(gravity));
  return lift;
}

}  // namespace

std::optional<ForceShares> share_forces(const State& state, std::span<const Contact> contacts,
                                        const StepSettings& settings, const Reference& exact) {
  if (settings.gravity3() == Vec3() || !exact.has_answer()) return std::nullopt;
  Baumgarte no_correction(settings.solver, settings.h);
  no_correction.beta = 0;
  Problem problem;
  const auto answer_for = [&](const State& bodies) {
    build_rows(bodies, contacts,
               tentative_velocities_over_h(bodies, settings.gravity3(), settings.h,
                                           settings.solver[setting::gyroscopic]),
               no_correction, problem, cone_of(settings.solver));
    return exact_answer(problem);
  };
  State still = state;
  for (int body = 0; body < count(still.bodies); ++body) still.set_velocity(body, {});
  const Reference moving = answer_for(state);
  const Reference at_rest = answer_for(still);
  if (!moving.has_answer() || !at_rest.has_answer()) return std::nullopt;

  const double weight = lift_of(problem, at_rest, *state.world, settings.gravity3());
  const double stopping = lift_of(problem, moving, *state.world, settings.gravity3());
  return ForceShares{weight, stopping - weight,
                     lift_of(problem, exact, *state.world, settings.gravity3()) - stopping,
                     at_rest};
}

}  // namespace sweeplab
