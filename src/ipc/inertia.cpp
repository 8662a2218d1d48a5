#include "ipc/inertia.hpp"

namespace sweeplab::ipc {
namespace {

Mat2 lag_of_a(const Mover& mover, const Unknowns& q, const Unknowns& y) {
  return {q[mover.block + 1] - y[mover.block + 1], q[mover.block + 2] - y[mover.block + 2]};
}

}  // namespace

double inertia_energy(const Mesh& mesh, const Unknowns& q, const Unknowns& y) {
  double twice = 0;
  for (const Mover& mover : mesh.movers) {
    const Vec2 lag = q[mover.block] - y[mover.block];
    twice += mover.mass * dot(lag, lag);
    if (!mover.affine) continue;
    const Mat2 a = lag_of_a(mover, q, y);
    const Mat2 weighted = a * mover.second_moment;
    twice += dot(a.x, weighted.x) + dot(a.y, weighted.y);
  }
  return twice / 2;
}

void add_inertia(const Mesh& mesh, const Unknowns& q, const Unknowns& y, Derivatives& out) {
  for (const Mover& mover : mesh.movers) {
    const int i = mover.block;
    out.gradient[i] += mover.mass * (q[i] - y[i]);
    out.hessian.push_back({i, i, mover.mass * identity});
    if (!mover.affine) continue;
    const Mat2& s = mover.second_moment;
    const Mat2 weighted = lag_of_a(mover, q, y) * s;
    out.gradient[i + 1] += weighted.x;
    out.gradient[i + 2] += weighted.y;
    out.hessian.insert(out.hessian.end(), {{i + 1, i + 1, s.x.x * identity},
                                           {i + 1, i + 2, s.x.y * identity},
                                           {i + 2, i + 2, s.y.y * identity}});
  }
}

}  // namespace sweeplab::ipc
