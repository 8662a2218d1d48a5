#pragma once

#include "physics/methods/probe.hpp"
#include "physics/settings/shared.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

class Method;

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
  /// The whole steps in each frame.
  int substeps() const { return settings.solver[setting::substeps]; }
};

}  // namespace sweeplab
