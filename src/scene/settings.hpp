#pragma once

#include <optional>

#include "scene/rules.hpp"
#include "scene/section.hpp"

namespace sweeplab {

enum class Order { forward, reverse, symmetric, random };
enum class Clamp { total, increment };
enum class FrictionModel { ffd, coulomb };

/// What is left out is worked out from the scene's size and masses.
struct IpcSettings {
  std::optional<double> d_hat;
  std::optional<double> kappa;
  std::optional<double> tolerance;
  std::optional<double> eps_v;
  std::optional<double> affine_stiffness;
  bool no_ccd = false;
  bool no_projection = false;
  bool gradient_descent = false;
  bool explicit_euler = false;
};

struct FfdSettings {
  FrictionModel friction_model = FrictionModel::ffd;
  bool jam_rule = true;
  bool push_out = true;
};

/// A scene's "solver" section. The table in solver_fields.cpp explains each member.
struct Settings {
  int sweeps = 0;
  double beta = 0;
  int substeps = 1;
  bool warm_start = false;
  Order order = Order::forward;
  int seed = 0;
  double omega = 1;
  Clamp clamp = Clamp::total;
  double slop = 0;
  bool speculative = true;
  double softness = 0;
  IpcSettings ipc;
  FfdSettings ffd;
};

Settings read_settings(const Section& solver);

/// All that one time step needs besides the bodies.
struct StepSettings {
  Settings solver;
  Vec2 gravity;
  double h = 0;  ///< The frame time over the number of substeps.
};

}  // namespace sweeplab
