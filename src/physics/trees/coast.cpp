#include "physics/trees/coast.hpp"

#include "base/cancel.hpp"
#include "physics/settings/tolerances.hpp"
#include "physics/solvers/linearised.hpp"
#include "physics/trees/recursions.hpp"

namespace sweeplab {
namespace {

constexpr int passes_of_rk4 = 4;
constexpr int most_halvings = 12;

/// q and q̇, or their rates of change.
struct Phase {
  std::vector<double> q;
  std::vector<double> speeds;

  Phase plus(double h, const Phase& rate) const {
    return {moved(q, h, rate.q), moved(speeds, h, rate.speeds)};
  }
};

/// q̇, and the q̈ = −M⁻¹ Γ that the speeds alone bring about.
Phase rate_at(const Tree& tree, const Phase& now) {
  const Pose pose = pose_of(tree, now.q);
  const std::vector<double> no_forces(now.q.size());
  return {now.speeds,
          ArticulatedBodies(pose).solve(pose, BiasTerms(pose, now.speeds), no_forces).of_joints};
}

Phase rk4_step(const Tree& tree, const Phase& start, double h) {
  const Phase first = rate_at(tree, start);
  const Phase second = rate_at(tree, start.plus(h / 2, first));
  const Phase third = rate_at(tree, start.plus(h / 2, second));
  const Phase fourth = rate_at(tree, start.plus(h, third));
  return start.plus(h / 6, first).plus(h / 3, second).plus(h / 3, third).plus(h / 6, fourth);
}

int coast_in_halves(const Tree& tree, Phase& phase, double h, int halvings) {
  throw_if_cancelled(10 * count(tree.nodes));
  const auto energy_at = [&](const Phase& at) {
    return kinetic_energy(pose_of(tree, at.q), at.speeds);
  };
  const double before = energy_at(phase);
  Phase after = rk4_step(tree, phase, h);
  if (std::abs(energy_at(after) - before) <= tolerances::coasting * before ||
      halvings == most_halvings || !std::isfinite(before)) {
    phase = std::move(after);
    return passes_of_rk4;
  }
  const int of_first_half = coast_in_halves(tree, phase, h / 2, halvings + 1);
  return passes_of_rk4 + of_first_half + coast_in_halves(tree, phase, h / 2, halvings + 1);
}

}  // namespace

// A free body coasts in a straight line, so x += h v is exact. A tree does not: as it bends, M(q)
// changes, and q += h q̇ would change its kinetic energy until it exploded. So this follows
// M q̈ = −Γ, by the classical Runge-Kutta method.
//
// The true motion keeps the kinetic energy, which makes that a test of the step. A step that fails
// is thrown away, and taken again in two halves. No speed is ever scaled to mend the energy.
int coast(const Tree& tree, double h, std::vector<double>& q, std::vector<double>& speeds) {
  if (tree.is_lone_body()) {
    q = moved(std::move(q), h, speeds);
    return 0;
  }
  Phase phase{std::move(q), std::move(speeds)};
  const int passes = coast_in_halves(tree, phase, h, 0);
  q = std::move(phase.q);
  speeds = std::move(phase.speeds);
  return passes;
}

}  // namespace sweeplab
