#include "physics/methods/ipc/energies/barrier.hpp"
#include "physics/methods/ipc/energies/energies.hpp"
#include "physics/world/collision.hpp"

namespace sweeplab::ipc {
namespace {

/// |u|, rounded off below ε so that it has a curvature at rest.
Curve smoothed_abs(double u, double epsilon) {
  const double share = std::abs(u) / epsilon;
  if (share >= 1) return {std::abs(u), std::copysign(1, u), 0};
  return {epsilon * (share * share * (1 - share / 3) + 1.0 / 3), u / epsilon * (2 - share),
          2 * (1 - share) / epsilon};
}

/// Lagged friction: Σ μ λ f(slide), with each pair's normal force λ, weights and tangent frozen at
/// the start of the step. A contact therefore has no friction in the step that makes it, and
/// sticking is really creep below ε_v.
class Friction final : public Energy {
 public:
  std::string_view name() const override { return "friction"; }

  void begin(const StepStart& start) override {
    const Mesh& mesh = *start.at.mesh;
    start_ = start.at.x;
    epsilon_ = start.at.parameters->eps_v * start.settings.h;
    pairs_.clear();
    for (const Pair& pair : start.at.pairs) {
      const int other = pair.floor >= 0 ? mesh.floors[pair.floor].body : mesh.vertices[pair.a].body;
      const double limit =
          pair_friction(mesh.world->bodies[mesh.vertices[pair.p].body], mesh.world->bodies[other]) *
          normal_force(pair, start.at.parameters->kappa);
      if (limit > 0) pairs_.push_back({pair.vertices(), spread(pair.w, perp(pair.n)), limit});
    }
  }

  double value(const Iterate& at) const override {
    double sum = 0;
    for (const Frozen& pair : pairs_)
      sum += pair.limit * smoothed_abs(slide(pair, at.x), epsilon_).value;
    return sum;
  }

  // The gradient is μ λ f′ T and the Hessian μ λ f″ T Tᵀ, which needs no projection in the plane.
  void add_derivatives(const Iterate& at, double scale, Derivatives& out) const override {
    for (const Frozen& pair : pairs_) {
      const Curve f = smoothed_abs(slide(pair, at.x), epsilon_);
      const double k = scale * pair.limit;
      Derivatives::Direction gradient = pair.tangent;
      for (Vec2& part : gradient) part = k * f.slope * part;
      out.add_at_pair(*at.mesh, pair.vertices, gradient,
                      std::array{Derivatives::Mode{k * f.curvature, pair.tangent}});
    }
  }

 private:
  struct Frozen {
    std::array<int, 3> vertices;
    Derivatives::Direction tangent;  // T = w ⊗ τ
    double limit;                    // μ λ
  };

  double slide(const Frozen& pair, std::span<const Vec2> x) const {
    double u = 0;
    for (int v = 0; v < 3; ++v)
      u += dot(pair.tangent[v], x[pair.vertices[v]] - start_[pair.vertices[v]]);
    return u;
  }

  std::vector<Frozen> pairs_;
  std::vector<Vec2> start_;
  double epsilon_ = 0;  // ε_v h
};

}  // namespace

std::unique_ptr<Energy> make_friction() { return std::make_unique<Friction>(); }

}  // namespace sweeplab::ipc
