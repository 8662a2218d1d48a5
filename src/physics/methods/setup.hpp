#pragma once

#include <any>

#include "physics/methods/probe.hpp"
#include "physics/settings/shared.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

class Method;

/// All that one time step needs besides the bodies.
struct StepSettings {
  Settings solver;
  Vec2 gravity;                  ///< Its x and y.
  double h = 0;                  ///< The frame time over the number of substeps.
  std::any worked_out = {};      ///< By Method::prepare, from the start of the scene.
  bool measures_forces = false;  ///< Whether a probe will ask for the step's pushes.
  double gravity_z = 0;

  Vec3 gravity3() const { return {gravity.x, gravity.y, gravity_z}; }
};

/// A world, a method and its settings: all that a run needs.
struct Setup {
  std::string label;
  std::string note;
  const Method* method = nullptr;
  double dt = 0;  ///< Seconds in a frame.
  StepSettings settings;
  State start;
  std::vector<Probe> probes = {};

  const World& world() const { return *start.world; }
  bool is_in_joint_coordinates() const {
    return setting::is_in_joint_coordinates(world(), settings.solver);
  }
  /// The whole steps in each frame.
  int substeps() const { return settings.solver[setting::substeps]; }
};

}  // namespace sweeplab
