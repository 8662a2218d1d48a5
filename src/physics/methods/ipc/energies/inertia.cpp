#include "physics/methods/ipc/energies/energies.hpp"

namespace sweeplab::ipc {
namespace {

/// ½ (q − y)ᵀ M (q − y), where y = q_n + h v_n + h² g is where the bodies would go if nothing but
/// gravity acted.
class Inertia final : public Energy {
 public:
  std::string_view name() const override { return "inertia"; }
  bool is_potential() const override { return false; }

  void begin(const StepStart& start) override {
    const Mesh& mesh = *start.at.mesh;
    const double h = start.settings.h;
    y_ = mesh.velocities(start.state);
    for (int i = 0; i < mesh.blocks; ++i) y_[i] = start.at.q[i] + h * y_[i];
    for (const Mover& mover : mesh.movers) y_[mover.block] += square(h) * start.settings.gravity;
  }

  double value(const Iterate& at) const override {
    double twice = 0;
    for (const Mover& mover : at.mesh->movers) {
      const Vec2 lag = at.q[mover.block] - y_[mover.block];
      twice += mover.mass * dot(lag, lag);
      if (mover.spins) twice += mover.spin_inertia() * square(length(lag_of_spin(mover, at.q)));
      if (!mover.affine) continue;
      const Mat2 a = lag_of_a(mover, at.q);
      const Mat2 weighted = a * mover.second_moment;
      twice += dot(a.x, weighted.x) + dot(a.y, weighted.y);
    }
    return twice / 2;
  }

  // Its scale is always 1.
  void add_derivatives(const Iterate& at, double /*scale*/, Derivatives& out) const override {
    for (const Mover& mover : at.mesh->movers) {
      const int i = mover.block;
      out.gradient[i] += mover.mass * (at.q[i] - y_[i]);
      out.hessian.push_back({i, i, mover.mass * identity});
      if (mover.spins) {
        const int k = mover.spin_block();
        out.gradient[k] += mover.spin_inertia() * lag_of_spin(mover, at.q);
        out.hessian.push_back({k, k, mover.spin_inertia() * identity});
      }
      if (!mover.affine) continue;
      const Mat2& s = mover.second_moment;
      const Mat2 weighted = lag_of_a(mover, at.q) * s;
      out.gradient[i + 1] += weighted.x;
      out.gradient[i + 2] += weighted.y;
      out.hessian.insert(out.hessian.end(), {{i + 1, i + 1, s.x.x * identity},
                                             {i + 1, i + 2, s.x.y * identity},
                                             {i + 2, i + 2, s.y.y * identity}});
    }
  }

 private:
  Mat2 lag_of_a(const Mover& mover, const Unknowns& q) const {
    return {q[mover.block + 1] - y_[mover.block + 1], q[mover.block + 2] - y_[mover.block + 2]};
  }

  Vec2 lag_of_spin(const Mover& mover, const Unknowns& q) const {
    return q[mover.spin_block()] - y_[mover.spin_block()];
  }

  Unknowns y_;
};

}  // namespace

std::unique_ptr<Energy> make_inertia() { return std::make_unique<Inertia>(); }

}  // namespace sweeplab::ipc
