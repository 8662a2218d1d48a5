#include "ipc/orthogonality.hpp"

namespace sweeplab::ipc {
namespace {

double stiffness_of(const Mesh& mesh, const Parameters& parameters, const Mover& mover) {
  const Body& body = mesh.world->bodies[mover.body];
  return mesh.world->objects[body.object].affine_stiffness.value_or(parameters.affine_stiffness) *
         body.shape->area;
}

}  // namespace

double orthogonality_energy(const Mesh& mesh, const Parameters& parameters, const Unknowns& q) {
  double energy = 0;
  for (const Mover& mover : mesh.movers) {
    if (!mover.affine) continue;
    const Mat2 a{q[mover.block + 1], q[mover.block + 2]};
    if (determinant(a) <= 0) return infinity;
    energy += stiffness_of(mesh, parameters, mover) * square(distortion(a));
  }
  return energy;
}

// The gradient is 4 κ_A area · A (AᵀA − I). Write A = σ₁ u₁v₁ᵀ + σ₂ u₂v₂ᵀ. The Hessian's
// eigenvectors are then the two stretches, the shear and the turn,
//
//     u₁v₁ᵀ,    u₂v₂ᵀ,    (u₁v₂ᵀ + u₂v₁ᵀ) / √2,    (u₁v₂ᵀ − u₂v₁ᵀ) / √2
//
// with eigenvalues 4 κ_A area · {3σ₁² − 1, 3σ₂² − 1, σ₁² + σ₂² − 1 ± σ₁σ₂}. Under compression some
// are negative, and the projection drops them.
void add_orthogonality(const Mesh& mesh, const Parameters& parameters, const Unknowns& q,
                       double scale, Derivatives& out) {
  for (const Mover& mover : mesh.movers) {
    if (!mover.affine) continue;
    const int i = mover.block + 1;
    const Mat2 a{q[i], q[i + 1]};
    const Mat2 gram = transpose(a) * a;
    const double k = 4 * scale * stiffness_of(mesh, parameters, mover);
    const Mat2 gradient = k * (a * (gram - identity));
    out.gradient[i] += gradient.x;
    out.gradient[i + 1] += gradient.y;

    const Vec2 v1 = direction(elementary::atan2(2 * gram.x.y, gram.x.x - gram.y.y) / 2);
    const Vec2 v2 = perp(v1);
    const Vec2 u1 = unit(a * v1);
    const Vec2 u2 = perp(u1);
    const double s1 = dot(u1, a * v1);
    const double s2 = dot(u2, a * v2);
    const double both = s1 * s1 + s2 * s2 - 1;
    std::array<Mat2, 3> blocks{};
    const auto add_mode = [&](double eigenvalue, const Mat2& mode) {
      const double curvature = k * (out.project ? std::max(0.0, eigenvalue) : eigenvalue);
      blocks = {blocks[0] + curvature * outer(mode.x, mode.x),
                blocks[1] + curvature * outer(mode.x, mode.y),
                blocks[2] + curvature * outer(mode.y, mode.y)};
    };
    add_mode(3 * s1 * s1 - 1, outer(u1, v1));
    add_mode(3 * s2 * s2 - 1, outer(u2, v2));
    add_mode((both + s1 * s2) / 2, outer(u1, v2) + outer(u2, v1));
    add_mode((both - s1 * s2) / 2, outer(u1, v2) - outer(u2, v1));
    out.hessian.insert(out.hessian.end(),
                       {{i, i, blocks[0]}, {i, i + 1, blocks[1]}, {i + 1, i + 1, blocks[2]}});
  }
}

}  // namespace sweeplab::ipc
