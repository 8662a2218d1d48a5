#pragma once

#include "ipc/friction.hpp"
#include "ipc/mouse.hpp"

namespace sweeplab::ipc {

/// The terms of E, each with its factor of h² (so in kg m²).
struct Energies {
  double inertia = 0;
  double springs = 0;
  double shape = 0;
  double contact = 0;
  double friction = 0;
  double mouse = 0;
  double total() const { return inertia + springs + shape + contact + friction + mouse; }
};

/// Implicit Euler as minimisation. With y = q_n + h v_n + h² g,
///
///     E(q) = ½ (q − y)ᵀ M (q − y) + h² [springs + shape + contact + friction]
///
/// has zero gradient exactly where M (q − q_n − h v_n) = h² · force(q), which is the implicit step.
class Objective {
 public:
  /// Sets up the step from `state`, and moves to its start.
  void begin(const Mesh& mesh, const State& state, const Parameters& parameters,
             const StepSettings& settings, const std::optional<Grab>& grab);

  const Unknowns& q() const { return q_; }
  const std::vector<Vec2>& x() const { return x_; }
  const std::vector<Pair>& pairs() const { return pairs_; }
  const Energies& energies() const { return energies_; }

  /// The gradient, and the Hessian of everything or of the inertia alone.
  void differentiate(Derivatives& out, bool mass_only) const;

  /// Takes the present q as the origin of a line, and finds every pair that could matter along it.
  void aim(const Unknowns& direction);
  /// The fraction of that direction that crosses nothing.
  double safe_step() const { return finder_.safe_step(*mesh_, origin_x_, moves_); }
  /// Moves to origin + α · direction, and returns E there.
  double move_to(double alpha);

 private:
  const Mesh* mesh_ = nullptr;
  const Parameters* parameters_ = nullptr;
  double h2_ = 0;
  double closest_allowed_ = 0;
  Unknowns y_;
  Friction friction_;
  MouseSpring mouse_;
  PairFinder finder_;

  Unknowns origin_;
  Unknowns direction_;
  std::vector<Vec2> origin_x_;
  std::vector<Vec2> moves_;

  Unknowns q_;
  std::vector<Vec2> x_;
  std::vector<Pair> pairs_;
  Energies energies_;
};

}  // namespace sweeplab::ipc
