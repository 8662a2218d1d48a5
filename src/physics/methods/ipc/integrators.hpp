#pragma once

#include <functional>

#include "physics/methods/ipc/settings.hpp"
#include "physics/methods/ipc/stage.hpp"

namespace sweeplab::ipc {

/// Positions and velocities.
struct Phase {
  Unknowns q;
  Unknowns v;
};

/// What an integrator may ask of the forces.
struct Dynamics {
  /// Where an implicit Euler stage ends.
  std::function<Phase(const EulerStage&)> solve;
  /// M⁻¹ force, at a time `elapsed` into the step.
  std::function<Unknowns(const Phase&, double elapsed)> acceleration;
};

/// Where the state will be a time h later. Only its memory is changed.
Phase integrate(Integrator integrator, const Mesh& mesh, State& state, double h,
                const Dynamics& dynamics);

}  // namespace sweeplab::ipc
