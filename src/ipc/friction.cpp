#include "ipc/friction.hpp"

#include "world/collision.hpp"

namespace sweeplab::ipc {

Curve smoothed_abs(double u, double epsilon) {
  const double share = std::abs(u) / epsilon;
  if (share >= 1) return {std::abs(u), std::copysign(1, u), 0};
  return {epsilon * (share * share * (1 - share / 3) + 1.0 / 3), u / epsilon * (2 - share),
          2 * (1 - share) / epsilon};
}

void Friction::freeze(const Mesh& mesh, std::span<const Pair> pairs, std::span<const Vec2> x,
                      double kappa, double epsilon) {
  start_.assign(x.begin(), x.end());
  epsilon_ = epsilon;
  pairs_.clear();
  for (const Pair& pair : pairs) {
    const int other = pair.floor >= 0 ? mesh.floors[pair.floor].body : mesh.vertices[pair.a].body;
    const double limit =
        pair_friction(mesh.world->bodies[mesh.vertices[pair.p].body], mesh.world->bodies[other]) *
        normal_force(pair, kappa);
    if (limit > 0) pairs_.push_back({pair.vertices(), spread(pair.w, perp(pair.n)), limit});
  }
}

double Friction::slip(const Frozen& pair, std::span<const Vec2> x) const {
  double u = 0;
  for (int v = 0; v < 3; ++v)
    u += dot(pair.tangent[v], x[pair.vertices[v]] - start_[pair.vertices[v]]);
  return u;
}

double Friction::energy(std::span<const Vec2> x) const {
  double sum = 0;
  for (const Frozen& pair : pairs_) sum += pair.limit * smoothed_abs(slip(pair, x), epsilon_).value;
  return sum;
}

// The gradient is μ λ f′ T and the Hessian μ λ f″ T Tᵀ, which needs no projection in the plane.
void Friction::add(const Mesh& mesh, std::span<const Vec2> x, double scale,
                   Derivatives& out) const {
  for (const Frozen& pair : pairs_) {
    const Curve f = smoothed_abs(slip(pair, x), epsilon_);
    const double k = scale * pair.limit;
    Derivatives::Direction gradient = pair.tangent;
    for (Vec2& part : gradient) part = k * f.slope * part;
    out.add_at_pair(mesh, pair.vertices, gradient,
                    std::array{Derivatives::Mode{k * f.curvature, pair.tangent}});
  }
}

}  // namespace sweeplab::ipc
