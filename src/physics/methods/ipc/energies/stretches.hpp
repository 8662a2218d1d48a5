#pragma once

#include "base/math.hpp"

namespace sweeplab::ipc {

/// The singular value decomposition A = σ₁ u₁v₁ᵀ + σ₂ u₂v₂ᵀ. An energy that ignores turning has a
/// Hessian whose eigenvectors are made of these.
struct Stretches {
  explicit Stretches(const Mat2& a) {
    const Mat2 gram = transpose(a) * a;
    v1 = direction(elementary::atan2(2 * gram.x.y, gram.x.x - gram.y.y) / 2);
    v2 = perp(v1);
    u1 = unit(a * v1);
    u2 = perp(u1);
    s1 = dot(u1, a * v1);
    s2 = dot(u2, a * v2);
  }

  Mat2 first() const { return outer(u1, v1); }
  Mat2 second() const { return outer(u2, v2); }
  /// These two have a norm of √2.
  Mat2 shear() const { return outer(u1, v2) + outer(u2, v1); }
  Mat2 turn() const { return outer(u1, v2) - outer(u2, v1); }

  Vec2 u1, u2, v1, v2;
  double s1, s2;
};

}  // namespace sweeplab::ipc
