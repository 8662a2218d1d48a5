#include "physics/solvers/fischer_burmeister.hpp"

#include "physics/solvers/conditions.hpp"

namespace sweeplab {
namespace {

struct Phi {
  double value;
  double by_a;
  double by_b;
  double by_sigma_squared;
};

Phi phi(double a, double b, double sigma) {
  if (a == infinity) return {b, 0, 1, 0};  // A bound that is never reached.
  const double root = std::sqrt(a * a + b * b + 2 * sigma * sigma);
  if (root == 0) return {0, 0, 1, 0};  // On the boundary, count the row as holding.
  // The first form loses nothing when one of a and b is much the larger.
  const double value = a + b > 0 ? 2 * (a * b - sigma * sigma) / (a + b + root) : a + b - root;
  const double inverse = 1 / root;
  return {value, 1 - a * inverse, 1 - b * inverse, -inverse};
}

}  // namespace

double FischerBurmeister::y_of(int i, double w) const {
  return w * force_per_residual(problem_, i) + delta * (problem_.c[i] - centre[i]);
}

double FischerBurmeister::linearise(double change_of_sigma_squared) {
  const std::vector<double> w = problem_.residuals();
  double merit = 0;
  for (int i = 0; i < problem_.size(); ++i) {
    const RowCondition& row = problem_.rows[i];
    const double c = problem_.c[i];
    const double y = y_of(i, w[i]);
    Phi f{y, 0, 1, 0};  // As a function of c and y.
    double by_normal = 0;
    if (row.kind == RowKind::normal) {
      f = phi(c, y, sigma);
    } else if (row.kind != RowKind::equality) {
      const Limits limits = problem_.limits(i);
      const Phi upper = phi(limits.upper - c, -y, sigma);
      const Phi lower = phi(c - limits.lower, -upper.value, sigma);
      f = {lower.value, lower.by_a + lower.by_b * upper.by_a, lower.by_b * upper.by_b,
           lower.by_sigma_squared - lower.by_b * upper.by_sigma_squared};
      by_normal = row.mu * (lower.by_a - lower.by_b * upper.by_a);
    }
    equations[i] = {f.by_a + delta * f.by_b, f.by_b, by_normal,
                    -f.value - f.by_sigma_squared * change_of_sigma_squared};
    merit += square(f.value) / 2;
  }
  return merit;
}

std::optional<Vec2> FischerBurmeister::arguments(int i) const {
  const RowKind kind = problem_.rows[i].kind;
  const double c = problem_.c[i];
  const double y = y_of(i, problem_.residual(i));
  if (kind == RowKind::normal) return Vec2{c, y};
  if (kind == RowKind::equality) return std::nullopt;
  const Limits limits = problem_.limits(i);
  if (limits.lower == -infinity) return std::nullopt;
  return Vec2{c - limits.lower, -phi(limits.upper - c, -y, sigma).value};
}

}  // namespace sweeplab
