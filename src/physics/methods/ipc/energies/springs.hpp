#pragma once

#include "physics/methods/ipc/energies/energy.hpp"

namespace sweeplab::ipc {

/// Σ ½ k (l − L)², for some springs between nodes.
class SpringEnergy : public Energy {
 public:
  double value(const Iterate& at) const override;
  void add_derivatives(const Iterate& at, double scale, Derivatives& out) const override;
  void add_pushes(const Iterate& at, std::vector<Push>& pushes) const override;

 private:
  virtual std::span<const Spring> springs(const Iterate& at) const = 0;
};

}  // namespace sweeplab::ipc
