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
    if (problem_.has_own_projections() && row.kind == RowKind::friction &&
        problem_.block_of(i).has_round_cone()) {
      if (i == row.normal + 1) merit += linearise_round_cone(problem_.block_of(i), w);
      continue;
    }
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

// A disc has no lower and upper limit for φ, so it gets Alart and Curnier's function, which σ does
// not smooth. With the trial force z = c_t − y_t, its direction e, and the radius
// ℓ = μ max(0, c_n),
//
//     sticking, |z| ≤ ℓ:  F = y_t        sliding:  F = c_t − ℓ e
//
// Only the part of dz across e turns e, so d(ℓ e) = Q dz + μ e dc_n, with Q = ℓ (1 − e eᵀ) / |z|.
// Both rows divide w by the same number, or the friction would not oppose the sliding.
double FischerBurmeister::linearise_round_cone(const Block& block, std::span<const double> w) {
  const int t = block.first + 1;
  const std::array own{force_per_residual(problem_, t), force_per_residual(problem_, t + 1)};
  const double shared = std::min(own[0], own[1]);
  std::array<double, 2> y{};
  std::array<double, 2> z{};
  for (const int k : {0, 1}) {
    y[k] = y_of(t + k, w[t + k] * shared / own[k]);
    z[k] = problem_.c[t + k] - y[k];
  }
  const double mu = problem_.c[block.first] >= 0 ? problem_.rows[t].mu : 0;
  const double radius = mu * problem_.c[block.first];
  const double size = length({z[0], z[1]});
  for (const int k : {0, 1}) {
    equations[t + k] = {.on_c = delta, .on_y = shared / own[k], .right = -y[k]};
    if (size <= radius) continue;
    const double q = radius / size * (1 - square(z[k] / size));
    const double q_across = -radius / size * z[0] * z[1] / square(size);
    equations[t + k] = {.on_c = 1 - q * (1 - delta),
                        .on_y = q * shared / own[k],
                        .on_normal = -mu * z[k] / size,
                        .right = radius * z[k] / size - problem_.c[t + k],
                        .on_other_c = -q_across * (1 - delta),
                        .on_other_y = q_across * shared / own[1 - k]};
  }
  return (square(equations[t].right) + square(equations[t + 1].right)) / 2;
}

std::optional<Vec2> FischerBurmeister::arguments(int i) const {
  const RowKind kind = problem_.rows[i].kind;
  const double c = problem_.c[i];
  const double y = y_of(i, problem_.residual(i));
  if (kind == RowKind::normal) return Vec2{c, y};
  if (kind == RowKind::equality || problem_.block_of(i).has_round_cone()) return std::nullopt;
  const Limits limits = problem_.limits(i);
  if (limits.lower == -infinity) return std::nullopt;
  return Vec2{c - limits.lower, -phi(limits.upper - c, -y, sigma).value};
}

}  // namespace sweeplab
