#pragma once

#include "physics/methods/ipc/mesh.hpp"
#include "physics/methods/ipc/settings.hpp"
#include "physics/methods/setup.hpp"

namespace sweeplab::ipc {

/// The settings of IPC, with those that the scene left out filled in.
struct Parameters {
  double size = 1;  ///< D, the diagonal of the largest object that moves.
  double d_hat = 0;
  double kappa = 0;
  double tolerance = 0;
  bool tolerance_was_given = false;
  double eps_v = 0;
  double affine_stiffness = 0;
  /// For each object, the barrier's reach between its own parts. It is below their distances at
  /// rest, or a thin body would push itself apart.
  std::vector<double> self_reach;
};

/// Chooses everything but `self_reach` from the scene's size, masses and speeds.
Parameters choose_parameters(const State& start, const StepSettings& settings);
std::vector<double> choose_self_reach(const State& start, double d_hat);

/// Those that the method's `prepare` chose.
inline const Parameters& parameters_of(const StepSettings& settings) {
  return std::any_cast<const Parameters&>(settings.worked_out);
}

}  // namespace sweeplab::ipc
