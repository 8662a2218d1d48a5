#pragma once

#include "physics/methods/ipc/mesh.hpp"

namespace sweeplab::ipc {

/// One implicit Euler problem. Every integrator is made of these: it says where to go from, and how
/// far in time.
struct EulerStage {
  double h = 0;
  Unknowns start;      ///< Where Newton's method begins. It is free of crossings.
  Unknowns from;       ///< The velocity at q is (q − from) / h.
  Unknowns coasting;   ///< Where q would be with no forces at all.
  double elapsed = 0;  ///< From the state to the end of the stage.
};

/// a + s b
inline Unknowns added(Unknowns a, double s, const Unknowns& b) {
  for (int i = 0; i < count(a); ++i) a[i] += s * b[i];
  return a;
}

inline EulerStage euler_stage(const Mesh& mesh, const State& state, double h) {
  const Unknowns q = mesh.positions(state);
  return {h, q, q, added(q, h, mesh.velocities(state)), h};
}

}  // namespace sweeplab::ipc
