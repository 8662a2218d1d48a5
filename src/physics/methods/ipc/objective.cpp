#include "physics/methods/ipc/objective.hpp"

#include "base/cancel.hpp"

namespace sweeplab::ipc {

void Objective::begin(const Mesh& mesh, const State& state, const EulerStage& stage,
                      const StepSettings& settings, const std::optional<Grab>& grab) {
  h2_ = square(stage.h);
  at_.mesh = &mesh;
  at_.parameters = &parameters_of(settings);
  at_.q = stage.start;
  mesh.place(at_.q, at_.x);
  direction_.assign(mesh.blocks, {});
  aim(direction_);
  finder_.find_active(mesh, *at_.parameters, at_.x, at_.pairs);
  for (const auto& energy : energies_) energy->begin({at_, state, stage, settings.gravity, grab});
  move_to(0);
}

std::vector<Push> Objective::pushes() const {
  std::vector<Push> pushes;
  for (const auto& energy : energies_) energy->add_pushes(at_, pushes);
  return pushes;
}

void Objective::differentiate(Derivatives& out, bool mass_only) const {
  out.reset(at_.mesh->blocks);
  for (const auto& energy : energies_) {
    const std::size_t blocks = out.hessian.size();
    energy->add_derivatives(at_, weight_of(*energy), out);
    if (mass_only && energy->is_potential()) out.hessian.resize(blocks);
  }
}

void Objective::aim(const Unknowns& direction) {
  origin_ = at_.q;
  direction_ = direction;
  at_.mesh->displace(direction, moves_);
  finder_.find_candidates(*at_.mesh, at_.x, moves_, at_.parameters->d_hat);
}

double Objective::safe_step() const {
  double step = 1;
  for (const auto& energy : energies_)
    step = std::min(step, energy->safe_step({at_, direction_, moves_, finder_}));
  return step;
}

double Objective::move_to(double alpha) {
  for (int i = 0; i < count(at_.q); ++i) at_.q[i] = origin_[i] + alpha * direction_[i];
  at_.mesh->place(at_.q, at_.x);
  finder_.find_active(*at_.mesh, *at_.parameters, at_.x, at_.pairs);
  terms_.clear();
  value_ = 0;
  for (const auto& energy : energies_) {
    give_way(count(at_.q));
    terms_.push_back(
        {energy->name(), energy->is_potential(), weight_of(*energy) * energy->value(at_)});
    value_ += terms_.back().value;
  }
  return value_;
}

}  // namespace sweeplab::ipc
