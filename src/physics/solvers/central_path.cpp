#include "physics/solvers/central_path.hpp"

namespace sweeplab {

// With A_e = J_e M⁻¹ J_eᵀ, both f √A_e and s / √A_e are in one unit. Every bound starts with the
// same extra amount of each, so that light and heavy bodies start equally far inside.
CentralPath::CentralPath(ConvexModel& model, BodySystem& system, std::vector<double> forces)
    : model_(model), system_(system), forces_(std::move(forces)) {
  constexpr double share_of_mean = 0.1;
  std::vector<double> roots(forces_.size());
  double extra = 0;
  for (int e = 0; e < count(roots); ++e) {
    roots[e] = std::sqrt(model.operators().diagonal(e));
    extra += share_of_mean * std::abs(forces_[e]) * roots[e] / count(roots);
  }
  if (extra == 0) extra = model.size_of_accelerations() / std::sqrt(count(roots));

  for (int k = 0; k < count(model.cones()); ++k) {
    const EllipticCone& cone = model.cones()[k];
    const double root = roots[model.row_of_cone(k)];
    Vec3 force = model.of_cone(forces_, k);
    force.x = std::max(force.x, length(Vec2{force.y, force.z}) / cone.mu) + extra / root;
    cones_.emplace_back(cone.mu, force,
                        Vec3{std::max(0.0, -cone.compression.x) + extra * root, 0, 0});
  }
  for (int e = 0; e < count(edges_); ++e) {
    const double lower = edges_[e].stiffness * edges_[e].elastic.lower;
    const double upper = edges_[e].stiffness * edges_[e].elastic.upper;
    forces_[e] = upper < infinity    ? (lower + upper) / 2
                 : lower > -infinity ? std::max(lower, forces_[e]) + extra / roots[e]
                                     : forces_[e];
    for (const auto& [sign, bound] : {std::pair(1.0, lower), {-1.0, upper}})
      if (std::isfinite(bound))
        bounds_.push_back({e, sign, sign * (forces_[e] - bound),
                           std::max(0.0, -sign * edges_[e].compression) + extra * roots[e]});
  }
}

double CentralPath::mean_product(double step) const {
  double sum = 0;
  for (const Bound& bound : bounds_)
    sum +=
        (bound.room + step * bound.change_of_room) * (bound.slack + step * bound.change_of_slack);
  for (const InteriorCone& cone : cones_) sum += cone.product(step);
  return sum / (count(bounds_) + count(cones_));
}

// τ is held against the energy in the edges, Σ R f², which is in the same unit.
bool CentralPath::has_arrived() const {
  // Where round cones slide, rounding shortens the steps a little sooner.
  const double plain = last_step_ < 0.1 ? 1 : 1e-6;
  double stored = 0;
  for (int e = 0; e < count(edges_); ++e) stored += square(forces_[e]) / edges_[e].stiffness;
  for (int k = 0; k < count(cones_); ++k)
    stored += dot(cones_[k].force(), cones_[k].force()) / model_.cones()[k].stiffness;
  return !(mean_product(0) * (count(bounds_) + count(cones_)) > plain * stored);
}

bool CentralPath::factorise() {
  std::vector<double> compliances(edges_.size());
  for (const Bound& bound : bounds_) compliances[bound.edge] += bound.slack / bound.room;
  stiffnesses_.resize(edges_.size());
  std::vector<BodySystem::Product> products(edges_.size());
  for (int e = 0; e < count(edges_); ++e) {
    stiffnesses_[e] = edges_[e].stiffness / (1 + edges_[e].stiffness * compliances[e]);
    products[e] = {e, e, stiffnesses_[e]};
  }
  cone_stiffnesses_.clear();
  for (int k = 0; k < count(cones_); ++k)
    model_.add_products(
        k, cone_stiffnesses_.emplace_back(cones_[k].soften(1 / model_.cones()[k].stiffness)),
        products);
  return system_.factorise(products, SparseSystem::Symmetry::symmetric);
}

// With y = (b − J a) − R f + τ / f, and k the softened stiffness:
//
//     H Δa = Jᵀ (f + k y) − M a,    Δf = k (y − J Δa),    Δs = (τ − s Δf) / f − s
double CentralPath::find_direction(double tau, bool corrects) {
  std::vector<double> y(forces_.size());
  for (Bound& bound : bounds_) {
    bound.target = tau - (corrects ? bound.change_of_room * bound.change_of_slack : 0);
    y[bound.edge] += bound.sign * bound.target / bound.room;
  }
  std::vector<double> of_edges(forces_.size());
  for (int e = 0; e < count(edges_); ++e) {
    y[e] += edges_[e].compression - forces_[e] / edges_[e].stiffness;
    of_edges[e] = forces_[e] + stiffnesses_[e] * y[e];
  }
  for (int k = 0; k < count(cones_); ++k) {
    const EllipticCone& own = model_.cones()[k];
    const Vec3 force = cones_[k].force();
    model_.set_of_cone(y, k,
                       cones_[k].aim(tau, corrects) + own.compression - force / own.stiffness);
    model_.set_of_cone(of_edges, k, force + cone_stiffnesses_[k] * model_.of_cone(y, k));
  }
  direction_ = model_.accelerations();
  model_.operators().apply_mass(direction_);
  for (double& part : direction_) part = -part;
  model_.operators().add_all_j_transposed(of_edges, direction_);
  system_.solve(direction_);

  model_.operators().all_j_times(direction_, of_edges);
  change_of_forces_.resize(edges_.size());
  for (int e = 0; e < count(edges_); ++e)
    change_of_forces_[e] = stiffnesses_[e] * (y[e] - of_edges[e]);
  double fastest = 0;
  for (Bound& bound : bounds_) {
    bound.change_of_room = bound.sign * change_of_forces_[bound.edge];
    bound.change_of_slack =
        (bound.target - bound.slack * bound.change_of_room) / bound.room - bound.slack;
    fastest = std::max(
        {fastest, -bound.change_of_room / bound.room, -bound.change_of_slack / bound.slack});
  }
  for (int k = 0; k < count(cones_); ++k) {
    const EllipticCone& own = model_.cones()[k];
    const Vec3 rate = model_.of_cone(of_edges, k);
    const Vec3 change = cone_stiffnesses_[k] * (model_.of_cone(y, k) - rate);
    const Vec3 slack = (cones_[k].force() + change) / own.stiffness - (own.compression - rate);
    fastest = worst(fastest, cones_[k].follow(change, slack));
  }
  return 1 / fastest;
}

// The predictor aims at τ = 0. The farther it could go, the lower the corrector sets τ. The
// corrector also allows for the product Δf Δs, which Newton's method leaves out.
bool CentralPath::advance(double work) {
  constexpr double share_of_way = 0.99;  // To the nearest bound.
  if (!factorise()) return false;
  const double predicted = mean_product(std::min(1.0, find_direction(0, false)));
  const double longest = find_direction(predicted * square(predicted / mean_product(0)), true);
  if (!(longest > 0) || !std::isfinite(max_abs(direction_))) return false;

  const double step = last_step_ = std::min(1.0, share_of_way * longest);
  for (InteriorCone& cone : cones_) cone.take_step(step);
  for (int e = 0; e < count(edges_); ++e) forces_[e] += step * change_of_forces_[e];
  for (Bound& bound : bounds_) {
    bound.room += step * bound.change_of_room;
    bound.slack += step * bound.change_of_slack;
  }
  model_.follow_central_path(direction_, step,
                             {.work = work, .active = std::vector(edges_.size(), true)});
  return true;
}

}  // namespace sweeplab
