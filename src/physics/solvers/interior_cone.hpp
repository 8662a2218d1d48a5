#pragma once

#include "base/space.hpp"

namespace sweeplab {

/// A round cone's force and slack, on the way along central_path.hpp. Both are vectors, normal
/// first.
///
/// Stretched along its axis, as x = (μ f_n, f_t) and y = (s_n / μ, s_t), each lies in the same cone
/// |x_t| ≤ x_n. The product x ∘ y = (x·y, x_n y_t + y_n x_t) then takes the place of an edge's f s.
/// Nesterov and Todd's scaling W, for which W y = W⁻¹ x = λ, keeps Newton's equations symmetric:
///
///     λ ∘ (W⁻¹ Δx + W Δy) = target − λ ∘ λ
class InteriorCone {
 public:
  /// Both must be strictly inside their cones.
  InteriorCone(double mu, const Vec3& force, const Vec3& slack);

  Vec3 force() const { return {x_.x / mu_, x_.y, x_.z}; }
  /// f·s, after a step of this length.
  double product(double step) const { return dot(x_ + step * dx_, y_ + step * dy_); }

  /// Starts an iteration. Returns its stiffness, which for an edge would be 1 / (R + s / f).
  Mat3 soften(double r);
  /// Asks for f·s = τ. With `corrects`, it allows for the last direction's Δx ∘ Δy. Returns what
  /// for an edge would be τ / f.
  Vec3 aim(double tau, bool corrects) const;
  /// Takes Newton's Δf, and the slack after a whole step. Returns 1 over the longest step that
  /// stays inside.
  double follow(const Vec3& change_of_force, const Vec3& slack);
  void take_step(double step);

 private:
  double mu_;
  Vec3 x_;
  Vec3 y_;
  Vec3 dx_;
  Vec3 dy_;
  Mat3 w_ = {};
  Mat3 inverse_w_ = {};
};

}  // namespace sweeplab
