#include "physics/methods/ipc/energies/energies.hpp"

namespace sweeplab::ipc {
namespace {

/// ½ (q − x̃)ᵀ M (q − x̃), where x̃ = q_n + h v_n + h² g is where the bodies would go if nothing but
/// gravity and their loads acted. A kinematic body's y is on its course, and its M is vast.
class Inertia final : public Energy {
 public:
  std::string_view name() const override { return "inertia"; }
  bool is_potential() const override { return false; }

  void begin(const StepStart& start) override {
    const Mesh& mesh = *start.at.mesh;
    const double h2 = square(start.stage.h);
    y_ = start.stage.coasting;
    for (const Mover& mover : mesh.movers) {
      const Body& body = mesh.world->bodies[mover.body];
      if (body.is_kinematic()) {
        mesh.put_on_course(mover, start.state, start.stage.elapsed, y_);
        continue;
      }
      y_[mover.block] += h2 * body.free_acceleration(start.gravity).linear;
      if (body.load.angular.z != 0) turn_by_torque(mover, h2 * body.load.angular.z, start.at.q);
    }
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
  /// A torque on an affine body is spread over it so as to turn it, and not to strain it.
  void turn_by_torque(const Mover& mover, double torque_times_h2, const Unknowns& q) {
    if (mover.spins) {
      y_[mover.spin_block()].x += torque_times_h2 / mover.spin_inertia();
      return;
    }
    const Mat2 a{q[mover.block + 1], q[mover.block + 2]};
    const Mat2 spread = a * mover.second_moment * transpose(a);
    const double angle = torque_times_h2 / (spread.x.x + spread.y.y);
    y_[mover.block + 1] += angle * perp(a.x);
    y_[mover.block + 2] += angle * perp(a.y);
  }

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
