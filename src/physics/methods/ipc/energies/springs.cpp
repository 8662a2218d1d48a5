#include "physics/methods/ipc/energies/energies.hpp"

namespace sweeplab::ipc {
namespace {

/// Σ ½ k (l − L)²
class Springs final : public Energy {
 public:
  std::string_view name() const override { return "springs"; }

  double value(const Iterate& at) const override {
    const Mesh& mesh = *at.mesh;
    const std::vector<Vec2>& x = at.x;
    double twice = 0;
    for (const Spring& spring : mesh.world->springs)
      twice += spring.stiffness *
               square(length(x[mesh.first_vertex[spring.a]] - x[mesh.first_vertex[spring.b]]) -
                      spring.length);
    return twice / 2;
  }

  // With r = x_a − x_b, l = |r| and n = r / l, the gradient at a is k (l − L) n, and the Hessian is
  // [K −K; −K K] with K = k [n nᵀ + (1 − L/l)(I − n nᵀ)]. The sideways part is negative when the
  // spring is compressed, which is why struts buckle; leaving it out is the exact PSD projection.
  void add_derivatives(const Iterate& at, double scale, Derivatives& out) const override {
    const Mesh& mesh = *at.mesh;
    const std::vector<Vec2>& x = at.x;
    for (const Spring& spring : mesh.world->springs) {
      const Vertex& a = mesh.vertices[mesh.first_vertex[spring.a]];
      const Vertex& b = mesh.vertices[mesh.first_vertex[spring.b]];
      const Vec2 r = x[mesh.first_vertex[spring.a]] - x[mesh.first_vertex[spring.b]];
      const double l = std::max(length(r), 1e-12 * spring.length);
      const Vec2 n = unit(r);
      const double k = scale * spring.stiffness;
      const double sideways =
          out.project ? std::max(0.0, 1 - spring.length / l) : 1 - spring.length / l;
      const Mat2 stiffness = k * (outer(n, n) + sideways * outer(perp(n), perp(n)));
      out.add_at_vertex(a, k * (l - spring.length) * n, stiffness);
      out.add_at_vertex(b, -k * (l - spring.length) * n, stiffness);
      if (!a.fixed() && !b.fixed()) out.hessian.push_back({a.block, b.block, -1 * stiffness});
    }
  }
};

}  // namespace

std::unique_ptr<Energy> make_springs() { return std::make_unique<Springs>(); }

}  // namespace sweeplab::ipc
