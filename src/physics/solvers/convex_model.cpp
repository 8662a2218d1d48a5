#include "physics/solvers/convex_model.hpp"

#include "base/cancel.hpp"

namespace sweeplab {

ConvexModel::ConvexModel(const Solve& solve)
    : solve_(solve), a_(solve.problem.accelerations), gradient_(a_.size()) {
  const Problem& problem = solve.problem;
  edges_.reserve(problem.rows.size());
  // Edge i stands where row i does: a contact's two rows become its two edges.
  for (int i = 0; i < problem.size(); ++i) {
    const int normal = problem.rows[i].normal;
    const Row& row = problem.rows[normal];
    RowOfJ edge = row;
    double b = row.b;
    double mu = 0;
    if (problem.has_friction(normal)) {
      const Row& tangent = problem.rows[normal + 1];
      mu = i == normal ? tangent.mu : -tangent.mu;
      edge.axis += mu * tangent.axis;
      edge.turn_a += mu * tangent.turn_a;
      edge.turn_b += mu * tangent.turn_b;
      b += mu * tangent.b;
    }
    // R. Two edges share a contact's load, so each is twice as soft.
    const double yield = softness_ * problem.diagonal_of(edge) + (mu != 0 ? 2 : 1) * row.compliance;
    edges_.push_back({edge,
                      row.kind,
                      normal,
                      mu,
                      1 / yield,
                      b - edge.times(a_),
                      {yield * row.bounds.lower, yield * row.bounds.upper}});
  }
  line_.resize(edges_.size());
  update_gradient();
}

Twist ConvexModel::mass_times(int body, const Twist& twist) const {
  const InverseMass& inverse = solve_.problem.inverse_masses[body];
  return {inverse.linear > 0 ? twist.linear / inverse.linear : Vec2{},
          inverse.angular > 0 ? twist.angular / inverse.angular : 0};
}

void ConvexModel::update_gradient() {
  double inertial = 0;
  for (int body = 0; body < count(a_); ++body) {
    gradient_[body] = mass_times(body, a_[body]);
    inertial += dot(a_[body], gradient_[body]);
  }
  cost_ = inertial / 2;
  for (const Edge& edge : edges_) {
    const double force = edge.force();
    if (force == 0) continue;
    cost_ += force * (edge.squeeze - edge.elastic.project(edge.squeeze) / 2);
    edge.row.apply(-force, gradient_);
  }
  double unbalanced = 0;
  for (int body = 0; body < count(a_); ++body)
    unbalanced += dot(gradient_[body], solve_.problem.inverse_masses[body] * gradient_[body]);
  // A force is a small difference divided by R, so rounding limits it to about 1e-16 / softness.
  converged_ = unbalanced <= square(1e-8 + 1e-14 / softness_) * inertial;
}

// Along a line the cost is piecewise quadratic, so its slope is piecewise linear and rising.
// Newton's method on the slope lands on the root once it is in the right piece; a bracket keeps it
// from cycling between pieces.
double ConvexModel::exact_line_search(std::span<const Twist> direction, int& passes) {
  double inertial_slope = 0;
  double inertial_curvature = 0;
  for (int body = 0; body < count(a_); ++body) {
    const Twist momentum = mass_times(body, direction[body]);
    inertial_slope += dot(momentum, a_[body]);
    inertial_curvature += dot(momentum, direction[body]);
  }
  for (int e = 0; e < count(edges_); ++e) {
    const Edge& edge = edges_[e];
    const double rate = edge.row.times(direction);
    line_[e] = {edge.squeeze, rate, edge.stiffness * rate, edge.elastic};
  }

  double low = 0;
  double high = infinity;
  double step = 0;
  for (passes = 1; passes <= 60 && inertial_curvature > 0; ++passes) {
    give_way(count(edges_));
    double slope = inertial_slope + step * inertial_curvature;
    double curvature = inertial_curvature;
    for (const auto& [start, rate, weight, elastic] : line_) {
      const double squeeze = start - step * rate;
      const double elastic_part = elastic.project(squeeze);
      slope -= weight * elastic_part;
      curvature += elastic_part == squeeze ? weight * rate : 0;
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

bool ConvexModel::descend(std::span<const Twist> direction, IterationReport report) {
  throw_if_cancelled();
  if (solve_.recorder != nullptr && report.active.empty()) report.active = pushing();
  int passes = 0;
  const double step = exact_line_search(direction, passes);
  for (int body = 0; body < count(a_); ++body) a_[body] += step * direction[body];
  for (int e = 0; e < count(edges_); ++e) edges_[e].squeeze -= step * line_[e].rate;
  update_gradient();
  if (solve_.recorder != nullptr) {
    finish();
    report.work = report.work + 1 + passes / 4.0;  // A pass takes three multiply-adds a row.
    report.step_length = step;
    report.objective = cost_;
    solve_.recorder->iteration_done(solve_.problem, report);
  }
  return step > 0;
}

void ConvexModel::finish() {
  std::vector<double>& c = solve_.problem.c;
  std::ranges::fill(c, 0);
  for (const Edge& edge : edges_) {
    const double force = edge.force();
    c[edge.normal] += force;
    if (edge.mu != 0) c[edge.normal + 1] += edge.mu * force;
  }
}

}  // namespace sweeplab
