#pragma once

#include <string>

#include "physics/methods/ipc/parameters.hpp"

namespace sweeplab::ipc {

/// Two bodies that intersect. For a soft object, the body is any one of its nodes.
struct Intersection {
  int a = 0;
  int b = 0;
  double depth = 0;  ///< How far a vertex is past the other's surface, where that is known.
};

/// Every way of intersecting: edges that cross, a vertex inside a shape or a lattice or under a
/// ground, and gaps of at most `closest`. Distances have no sign, so the barrier sees none of
/// these.
std::vector<Intersection> find_intersections(const State& state, double closest);

/// Makes a scene's first state fit for IPC: shapes become affine, and objects that touch get the
/// clearance that the barrier needs. Returns what the user should be told, if anything.
/// Throws ObjectError, naming both objects, if any two overlap.
std::string prepare_start(State& state, const Parameters& parameters, const StepSettings& settings);

}  // namespace sweeplab::ipc
