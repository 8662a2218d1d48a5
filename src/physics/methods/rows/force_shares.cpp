#include "physics/methods/rows/force_shares.hpp"

#include "physics/constraints/rows.hpp"

namespace sweeplab {
namespace {

// However many sets of forces are right, they give the bodies the same total.
double lift_of(Problem& problem, const Reference& answer, Vec2 gravity) {
  problem.set_forces(answer.c);
  double lift = 0;
  const std::vector<InverseMass>& inverse_masses = planar(problem).inverse_masses;
  for (int body = 0; body < count(inverse_masses); ++body)
    if (const double inverse = inverse_masses[body].linear; inverse > 0)
      lift -= dot(twist_at(problem.accelerations, body).linear, unit(gravity)) / inverse;
  return lift;
}

}  // namespace

std::optional<ForceShares> share_forces(const State& state, std::span<const Contact> contacts,
                                        const StepSettings& settings, const Reference& exact) {
  if (settings.gravity == Vec2{} || !exact.has_answer()) return std::nullopt;
  Baumgarte no_correction(settings.solver, settings.h);
  no_correction.beta = 0;
  Problem problem;
  const auto answer_for = [&](const State& bodies) {
    build_rows(bodies, contacts, tentative_velocities_over_h(bodies, settings.gravity, settings.h),
               no_correction, problem);
    return exact_answer(problem);
  };
  State still = state;
  for (BodyState& body : still.bodies) body.velocity = {};
  const Reference moving = answer_for(state);
  const Reference at_rest = answer_for(still);
  if (!moving.has_answer() || !at_rest.has_answer()) return std::nullopt;

  const double weight = lift_of(problem, at_rest, settings.gravity);
  const double stopping = lift_of(problem, moving, settings.gravity);
  return ForceShares{weight, stopping - weight,
                     lift_of(problem, exact, settings.gravity) - stopping, at_rest};
}

}  // namespace sweeplab
