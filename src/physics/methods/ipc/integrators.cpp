#include "physics/methods/ipc/integrators.hpp"

#include <utility>

// Six ways to take a step of dq/dt = v, dv/dt = a(q, v). Each comment says what a step does to the
// energy of one spring, with z = h √(k/m).
namespace sweeplab::ipc {
namespace {

/// Where the last step of BDF2 began.
struct EarlierPhase {
  Phase phase;
  std::shared_ptr<const World> world;
  std::uint64_t step = 0;
  double h = 0;
  std::size_t bytes() const { return 2 * phase.q.capacity() * sizeof(Vec2); }
};

// Multiplies it by 1 + z², so every vibration grows.
Phase explicit_euler(const Phase& now, double h, const Dynamics& dynamics) {
  return {added(now.q, h, now.v), added(now.v, h, dynamics.acceleration(now, 0))};
}

// The move uses the new velocity. The energy wobbles, but does not drift, until z reaches 2.
Phase symplectic_euler(const Phase& now, double h, const Dynamics& dynamics) {
  const Unknowns v = added(now.v, h, dynamics.acceleration(now, 0));
  return {added(now.q, h, v), v};
}

// Four slopes: at the start, twice in the middle, and at the end. It multiplies the energy by
// 1 − z⁶/72 + z⁸/576, which passes 1 at z = 2√2.
Phase runge_kutta(const Phase& now, double h, const Dynamics& dynamics) {
  constexpr std::array weights{1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};
  constexpr std::array times{0.0, 0.5, 0.5, 1.0, 1.0};
  Phase end = now;
  Phase trial = now;
  for (int k = 0; k < 4; ++k) {
    const Unknowns a = dynamics.acceleration(trial, times[k] * h);
    end.q = added(std::move(end.q), weights[k] * h, trial.v);
    end.v = added(std::move(end.v), weights[k] * h, a);
    trial = {added(now.q, times[k + 1] * h, trial.v), added(now.v, times[k + 1] * h, a)};
  }
  return end;
}

// Half a step of implicit Euler finds the middle, and the end is as far again. It keeps the energy
// exactly. But no CCD looks at the second half.
Phase implicit_midpoint(const Phase& now, double h, const Dynamics& dynamics) {
  const Phase middle = dynamics.solve({h / 2, now.q, now.q, added(now.q, h / 2, now.v), h / 2});
  const auto as_far_again = [](const Unknowns& start, const Unknowns& half_way) {
    return added(half_way, 1, added(half_way, -1, start));
  };
  return {as_far_again(now.q, middle.q), as_far_again(now.v, middle.v)};
}

// Implicit Euler with a step of 2h/3, from (4 q_n − q_{n−1}) / 3 and the same blend of velocities.
// It multiplies the energy by about 1 − z⁴/2, where implicit Euler divides it by 1 + z².
Phase bdf2(const Phase& now, const Phase& earlier, double h, const Dynamics& dynamics) {
  const auto blend = [](const Unknowns& latest, const Unknowns& before) {
    return added(latest, 1.0 / 3, added(latest, -1, before));
  };
  const Unknowns from = blend(now.q, earlier.q);
  return dynamics.solve(
      {2 * h / 3, now.q, from, added(from, 2 * h / 3, blend(now.v, earlier.v)), h});
}

}  // namespace

Phase integrate(Integrator integrator, const Mesh& mesh, State& state, double h,
                const Dynamics& dynamics) {
  if (integrator == Integrator::implicit_euler) return dynamics.solve(euler_stage(mesh, state, h));
  const Phase now{mesh.positions(state), mesh.velocities(state)};
  if (integrator == Integrator::explicit_euler) return explicit_euler(now, h, dynamics);
  if (integrator == Integrator::symplectic_euler) return symplectic_euler(now, h, dynamics);
  if (integrator == Integrator::rk4) return runge_kutta(now, h, dynamics);
  if (integrator == Integrator::midpoint) return implicit_midpoint(now, h, dynamics);

  // BDF2 needs the step before. Where there is none like this one, it takes one of implicit Euler.
  const EarlierPhase earlier =
      std::exchange(state.memory.edit<EarlierPhase>(), {now, state.world, state.steps, h});
  return earlier.world == state.world && earlier.step + 1 == state.steps && earlier.h == h
             ? bdf2(now, earlier.phase, h, dynamics)
             : dynamics.solve(euler_stage(mesh, state, h));
}

}  // namespace sweeplab::ipc
