#pragma once

#include "ipc/barrier.hpp"

namespace sweeplab::ipc {

/// |u|, rounded off below ε so that it has a curvature at rest.
Curve smoothed_abs(double u, double epsilon);

/// Lagged friction: Σ μ λ f(slip), with each pair's normal force λ, weights and tangent frozen at
/// the start of the step. A contact therefore has no friction in the step that makes it, and
/// sticking is really creep below ε_v.
class Friction {
 public:
  /// `epsilon` is ε_v h.
  void freeze(const Mesh& mesh, std::span<const Pair> pairs, std::span<const Vec2> x, double kappa,
              double epsilon);
  /// In joules.
  double energy(std::span<const Vec2> x) const;
  void add(const Mesh& mesh, std::span<const Vec2> x, double scale, Derivatives& out) const;

 private:
  struct Frozen {
    std::array<int, 3> vertices;
    Derivatives::Direction tangent;  // T = w ⊗ τ
    double limit;                    // μ λ
  };
  double slip(const Frozen& pair, std::span<const Vec2> x) const;

  std::vector<Frozen> pairs_;
  std::vector<Vec2> start_;
  double epsilon_ = 0;
};

}  // namespace sweeplab::ipc
