#include "ipc/objective.hpp"

#include "ipc/inertia.hpp"
#include "ipc/orthogonality.hpp"
#include "ipc/springs.hpp"

namespace sweeplab::ipc {

void Objective::begin(const Mesh& mesh, const State& state, const Parameters& parameters,
                      const StepSettings& settings, const std::optional<Grab>& grab) {
  mesh_ = &mesh;
  parameters_ = &parameters;
  h2_ = square(settings.h);
  q_ = mesh.positions(state);
  y_ = mesh.velocities(state);
  for (int i = 0; i < mesh.blocks; ++i) y_[i] = q_[i] + settings.h * y_[i];
  for (const Mover& mover : mesh.movers) y_[mover.block] += h2_ * settings.gravity;
  mouse_ = grab ? MouseSpring(mesh, q_, *grab, parameters.size) : MouseSpring();

  mesh.place(q_, x_);
  aim(Unknowns(mesh.blocks));
  finder_.find_active(mesh, parameters, x_, pairs_);
  friction_.freeze(mesh, pairs_, x_, parameters.kappa, parameters.eps_v * settings.h);

  // Near the rounding of the coordinates, "not touching" could no longer be trusted.
  closest_allowed_ = 0;
  for (const Vec2 point : x_)
    closest_allowed_ =
        std::max({closest_allowed_, 1e-13 * std::abs(point.x), 1e-13 * std::abs(point.y)});
  for (const Pair& pair : pairs_)
    closest_allowed_ = std::min(closest_allowed_, pair.d * (1 - 1e-9));
  move_to(0);
}

void Objective::differentiate(Derivatives& out, bool mass_only) const {
  out.reset(mesh_->blocks);
  add_inertia(*mesh_, q_, y_, out);
  const std::size_t mass_blocks = out.hessian.size();
  add_springs(*mesh_, x_, h2_, out);
  add_orthogonality(*mesh_, *parameters_, q_, h2_, out);
  add_barrier(*mesh_, pairs_, x_, h2_ * parameters_->kappa, out);
  friction_.add(*mesh_, x_, h2_, out);
  mouse_.add(q_, h2_, out);
  if (mass_only) out.hessian.resize(mass_blocks);
}

void Objective::aim(const Unknowns& direction) {
  origin_ = q_;
  origin_x_ = x_;
  direction_ = direction;
  mesh_->displace(direction, moves_);
  finder_.find_candidates(*mesh_, x_, moves_, parameters_->d_hat);
}

double Objective::move_to(double alpha) {
  for (int i = 0; i < count(q_); ++i) q_[i] = origin_[i] + alpha * direction_[i];
  mesh_->place(q_, x_);
  finder_.find_active(*mesh_, *parameters_, x_, pairs_);
  const bool too_close =
      std::ranges::any_of(pairs_, [&](const Pair& pair) { return pair.d < closest_allowed_; });
  energies_ = {inertia_energy(*mesh_, q_, y_),
               h2_ * spring_energy(*mesh_, x_),
               h2_ * orthogonality_energy(*mesh_, *parameters_, q_),
               too_close ? infinity : h2_ * barrier_energy(pairs_, parameters_->kappa),
               h2_ * friction_.energy(x_),
               h2_ * mouse_.energy(q_)};
  return energies_.total();
}

}  // namespace sweeplab::ipc
