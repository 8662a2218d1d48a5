#include "physics/solvers/alart_curnier.hpp"

#include <cmath>

#include "physics/solvers/conditions.hpp"

namespace sweeplab {
namespace {

/// smax(p, q), and its derivative by p. That by q is the rest of 1.
struct SmoothMax {
  SmoothMax(double p, double q, double sigma) {
    const double root = std::sqrt(square(p - q) + 4 * square(sigma));
    // Written as a small addition to the larger, so that nothing cancels.
    const double extra = root > 0 ? 2 * square(sigma) / (root + std::abs(p - q)) : 0;
    const double of_smaller = root > 0 ? extra / root : 0;
    value = std::max(p, q) + extra;
    by_first = p >= q ? 1 - of_smaller : of_smaller;
  }

  double value;
  double by_first;
};

/// A part of P_t, with its derivatives by y_t and by ℓ.
struct Shortened {
  Vec2 value;
  Mat2 by_trial;
  Vec2 by_size;
};

/// y, cut to a length of `share` · ℓ.
Shortened shortened(Vec2 y, double share, double size, double sigma) {
  const double most = share * size;
  const double length = std::sqrt(dot(y, y) + square(sigma));
  const SmoothMax longer(most, length, sigma);
  if (longer.value == 0) return {};
  const double scale = most / longer.value;
  const double by_length = length > 0 ? scale * (1 - longer.by_first) / (longer.value * length) : 0;
  return {scale * y, scale * identity - by_length * outer(y, y),
          (share * (1 - scale * longer.by_first) / longer.value) * y};
}

// A polygon is a rectangle in the frame of the side that faces y, so each part is cut by itself.
Shortened onto_cone(const FrictionCone& cone, Vec2 y, double size, double sigma) {
  if (cone.corner_count() == 0) return shortened(y, 1, size, sigma);
  const auto [outward, reach, half_length] = cone.side_facing(y);
  Shortened sum{};
  for (const auto& [axis, share] : {std::pair(outward, reach), {perp(outward), half_length}}) {
    const Mat2 onto_axis = outer(axis, axis);
    const Shortened part = shortened(onto_axis * y, share, size, sigma);
    sum = {sum.value + part.value, sum.by_trial + part.by_trial * onto_axis,
           sum.by_size + part.by_size};
  }
  return sum;
}

}  // namespace

// Since Δy = (Δc − Δ⁻¹ Δw) / (1 + ε), each equation has P′ / (1 + ε) on Δ⁻¹ Δw, and the rest of 1
// on Δc.
double AlartCurnier::linearise() {
  const std::vector<double>& c = problem_.c;
  const std::vector<double> w = problem_.residuals();
  for (int i = 0; i < problem_.size(); ++i)
    trial[i] = c[i] - (w[i] * force_per_residual(problem_, i) + epsilon * (c[i] - centre[i])) /
                          (1 + epsilon);

  for (const Block& block : problem_.blocks) {
    const int i = block.first;
    const auto [lower, upper] = problem_.rows[i].bounds;
    double projected = trial[i];
    double slope = 1 / (1 + epsilon);
    for (const auto& [sign, bound] : {std::pair(1.0, lower), {-1.0, upper}}) {
      if (!std::isfinite(bound)) continue;
      const SmoothMax kept(sign * projected, sign * bound, sigma);
      projected = sign * kept.value;
      slope *= kept.by_first;
    }
    values[i] = c[i] - projected;
    equations[i] = {.on_c = 1 - slope, .on_y = slope, .right = -values[i]};
    if (block.size > 1) linearise_friction(block);
  }

  double merit = 0;
  for (const double value : values) merit += square(value) / 2;
  return merit;
}

// ℓ follows P_n = c_n − F_n. Newton's step takes F_n to zero, so ΔP_n = Δc_n + F_n.
void AlartCurnier::linearise_friction(const Block& block) {
  const int n = block.first;
  const double mu = problem_.rows[n + 1].mu;
  const Vec2 y{trial[n + 1], block.size == 3 ? trial[n + 2] : 0};
  const double size = problem_.rows[n + 1].limits(std::max(0.0, problem_.c[n] - values[n])).upper;
  const Shortened p = onto_cone(block.cone, y, size, sigma);
  const Mat2 slope = (1 / (1 + epsilon)) * p.by_trial;
  const auto put = [&](int t, double value, double own, double other, double by_size) {
    values[t] = problem_.c[t] - value;
    equations[t] = {1 - own, own,  -mu * by_size, mu * by_size * values[n] - values[t],
                    -other,  other};
  };
  put(n + 1, p.value.x, slope.x.x, slope.y.x, p.by_size.x);
  if (block.size == 3) put(n + 2, p.value.y, slope.y.y, slope.x.y, p.by_size.y);
}

// P(y) and Δ (P(y) − y) meet every row's condition exactly, as a force and its w.
void make_answer_exact(Problem& problem) {
  AlartCurnier f(problem);
  f.linearise();
  problem.set_forces(moved(problem.c, -1, f.values));
  const std::vector<double> w = problem.residuals();
  for (int i = 0; i < problem.size(); ++i)
    problem.rows[i].b += w[i] - (problem.c[i] - f.trial[i]) / force_per_residual(problem, i);
}

}  // namespace sweeplab
