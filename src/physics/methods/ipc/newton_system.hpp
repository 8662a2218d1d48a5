#pragma once

#include "base/sparse/sparse_system.hpp"
#include "physics/methods/ipc/derivatives.hpp"

namespace sweeplab::ipc {

/// Solves H δ = −∇E by sparse LDLᵀ.
///
/// Within a step the pattern only grows, so a contact that comes and goes costs one analysis. Each
/// step starts it afresh, so that rounding never depends on earlier steps; if it comes out the
/// same, the analysis is still reused.
class NewtonSystem {
 public:
  void begin_step() {
    couplings_.clear();
    fresh_ = true;
  }
  /// False if H is singular or not finite.
  bool solve(const Derivatives& derivatives, Unknowns& direction);
  bool is_positive_definite() const { return system_.positive_definite(); }
  /// Multiply-adds in the last solve.
  double cost() const { return system_.factor_cost() + system_.solve_cost(); }

 private:
  bool assemble(const Derivatives& derivatives);

  SparseSystem system_;
  std::vector<SparseSystem::Coupling> couplings_;
  bool fresh_ = true;
  std::vector<double> values_;
};

}  // namespace sweeplab::ipc
