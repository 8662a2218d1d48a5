#include "physics/solvers/convex_model.hpp"

#include "base/cancel.hpp"

namespace sweeplab {

namespace {

/// None for a round cone.
int edges_in(const Block& block) { return block.size < 3 ? block.size : block.cone.corner_count(); }

}  // namespace

void ConvexModel::add_edges(const Block& block, std::vector<PrimalOperators::Term>& terms) {
  const std::vector<RowCondition>& rows = solve_.problem.rows;
  for (int k = 0; k < edges_in(block); ++k) {
    const int e = count(edges_);
    Edge& edge = edges_.emplace_back();
    edge = {.normal = block.first, .frictions = block.size - 1, .compression = rows[block.first].b};
    if (block.size > 1) edge.slopes = rows[block.first + 1].mu * block.cone.corner(k);
    terms.emplace_back() = {e, block.first};
    for (const int t : block.friction_rows()) {
      terms.emplace_back() = {e, t, edge.slope(t)};
      edge.compression += edge.slope(t) * rows[t].b;
    }
  }
}

ConvexModel::ConvexModel(const Solve& solve) : solve_(solve), a_(solve.problem.accelerations) {
  const Problem& problem = solve.problem;
  std::vector<PrimalOperators::Term> terms;
  terms.reserve(2 * problem.rows.size());
  edges_.reserve(problem.rows.size());
  for (const Block& block : problem.blocks) add_edges(block, terms);
  for (const Block& block : problem.blocks) {
    if (edges_in(block) > 0) continue;
    const int n = block.first;
    for (const int i : block.rows()) terms.push_back({row_of_cone(count(cones_)) + i - n, i});
    cones_.push_back({n,
                      problem.rows[n + 1].mu,
                      1 / (softness_ * problem.operators->diagonal(n) + problem.rows[n].compliance),
                      {problem.rows[n].b, problem.rows[n + 1].b, problem.rows[n + 2].b}});
  }
  operators_ = dynamic_cast<const PrimalOperators&>(*problem.operators).summed(terms);

  of_edges_.resize(row_of_cone(count(cones_)));
  operators_->all_j_times(a_, of_edges_);
  for (int e = 0; e < count(edges_); ++e) {
    Edge& edge = edges_[e];
    const RowCondition& row = problem.rows[edge.normal];
    // A contact's edges share its load, so each is that many times as soft.
    const double r =
        softness_ * operators_->diagonal(e) + edges_in(problem.blocks[row.block]) * row.compliance;
    edge.stiffness = 1 / r;
    edge.compression -= of_edges_[e];
    edge.elastic = {r * row.bounds.lower, r * row.bounds.upper};
  }
  for (int k = 0; k < count(cones_); ++k) cones_[k].compression -= of_cone(of_edges_, k);
  rates_.resize(of_edges_.size());
  update_gradient();
}

void ConvexModel::add_products(int k, const Mat3& stiffness,
                               std::vector<BodySystem::Product>& products) const {
  const int e = row_of_cone(k);
  for (int i = 0; i < 3; ++i)
    for (int j = 0; j < 3; ++j)
      if (stiffness[j][i] != 0) products.push_back({e + i, e + j, stiffness[j][i]});
}

double ConvexModel::cost() const {
  std::vector<double> momentum = a_;
  operators_->apply_mass(momentum);
  double sum = operators_->inner_product(a_, momentum) / 2;
  for (const Edge& edge : edges_) sum += edge.cost_at(edge.compression);
  for (const EllipticCone& cone : cones_) sum += cone.cost_at(cone.compression);
  return sum;
}

void ConvexModel::update_gradient() {
  gradient_ = a_;
  operators_->apply_mass(gradient_);
  inertial_ = operators_->inner_product(a_, gradient_);
  for (int e = 0; e < count(edges_); ++e) of_edges_[e] = -edges_[e].force();
  for (int k = 0; k < count(cones_); ++k)
    set_of_cone(of_edges_, k, -cones_[k].force_at(cones_[k].compression));
  operators_->add_all_j_transposed(of_edges_, gradient_);

  scaled_gradient_ = gradient_;
  operators_->apply_inverse_mass(scaled_gradient_);
  const double unbalanced = operators_->inner_product(gradient_, scaled_gradient_);
  // A force is a small difference divided by R, so rounding limits it to about 1e-16 / softness.
  converged_ = unbalanced <= square(1e-8 + 1e-14 / softness_) * inertial_;
}

// Along a line the cost is piecewise quadratic, but for round cones, so its slope is piecewise
// linear and rising. Newton's method on the slope lands on the root once it is in the right piece;
// a bracket keeps it from cycling between pieces.
double ConvexModel::exact_line_search(std::span<const double> direction, int& passes) {
  std::vector<double> momentum(direction.begin(), direction.end());
  operators_->apply_mass(momentum);
  const double inertial_slope = operators_->inner_product(momentum, a_);
  const double inertial_curvature = operators_->inner_product(momentum, direction);

  double low = 0;
  double high = infinity;
  double step = 0;
  for (passes = 1; passes <= 60 && inertial_curvature > 0; ++passes) {
    give_way(count(edges_));
    double slope = inertial_slope + step * inertial_curvature;
    double curvature = inertial_curvature;
    for (int e = 0; e < count(edges_); ++e) {
      const double compression = edges_[e].compression - step * rates_[e];
      const double elastic_part = edges_[e].elastic.project(compression);
      const double weight = edges_[e].stiffness * rates_[e];
      slope -= weight * elastic_part;
      curvature += elastic_part == compression ? weight * rates_[e] : 0;
    }
    for (int k = 0; k < count(cones_); ++k) {
      const Vec3 rate = of_cone(rates_, k);
      const Vec3 compression = cones_[k].compression - step * rate;
      slope -= dot(rate, cones_[k].force_at(compression));
      curvature += dot(rate, cones_[k].stiffness_at(compression) * rate);
    }
    (slope < 0 ? low : high) = step;
    const double next = step - slope / curvature;
    if (std::abs(next - step) <= 1e-12 * step || high - low <= 1e-12 * low) break;
    step = next > low && next < high ? next : (low + high) / 2;
  }
  return std::isfinite(step) ? step : 0;
}

std::vector<bool> ConvexModel::pushing() const {
  std::vector<bool> flags(edges_.size());
  for (int e = 0; e < count(edges_); ++e) flags[e] = edges_[e].pushes();
  return flags;
}

double ConvexModel::descend(std::span<const double> direction, IterationReport report) {
  throw_if_cancelled();
  if (solve_.recorder != nullptr && report.active.empty()) report.active = pushing();
  int passes = 0;
  operators_->all_j_times(direction, rates_);
  const double step = exact_line_search(direction, passes);
  solve_.explain([&] { return Worksheets{explain_descent(direction, step)}; });
  report.work = report.work + 1 + passes / 4.0;  // A pass takes three multiply-adds a row.
  take_step(direction, step, std::move(report));
  return step;
}

void ConvexModel::follow_central_path(std::span<const double> direction, double step,
                                      IterationReport report) {
  throw_if_cancelled();
  operators_->all_j_times(direction, rates_);
  solve_.explain([&] {
    Worksheet sheet = explain_descent(direction, step);
    sheet.search.reset();  // There was none.
    sheet.formula = R"(\text{each edge's } R ← R + s / f)";
    sheet.notes = {
        "Newton's steps were too short, so this one is by an interior-point method. Each edge "
        "gets a trial force $f$ and a slack $s$, whose product is lowered towards zero. The cost "
        "may rise on the way, and $c$ means little until the end."};
    return Worksheets{sheet};
  });
  take_step(direction, step, std::move(report));
}

void ConvexModel::take_step(std::span<const double> direction, double step,
                            IterationReport report) {
  for (int k = 0; k < count(a_); ++k) a_[k] += step * direction[k];
  for (int e = 0; e < count(edges_); ++e) edges_[e].compression -= step * rates_[e];
  for (int k = 0; k < count(cones_); ++k) cones_[k].compression -= step * of_cone(rates_, k);
  update_gradient();
  if (solve_.recorder == nullptr) return;
  finish();
  report.step_length = step;
  report.objective = cost();
  solve_.recorder->iteration_done(solve_.problem, report);
}

void ConvexModel::finish() {
  std::vector<double>& c = solve_.problem.c;
  std::ranges::fill(c, 0);
  for (const Edge& edge : edges_) {
    const double force = edge.force();
    c[edge.normal] += force;
    for (const int t : edge.friction_rows()) c[t] += edge.slope(t) * force;
  }
  for (const EllipticCone& cone : cones_)
    for (int axis = 0; axis < 3; ++axis)
      c[cone.normal + axis] = cone.force_at(cone.compression)[axis];
}

}  // namespace sweeplab
