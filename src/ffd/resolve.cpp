#include "ffd/resolve.hpp"

namespace sweeplab::ffd {

// Published: r = argmin rᵀ M r subject to N_k·r ≥ q_k, so u + r is the feasible velocity nearest
// to u. If there is none, the body stops. Ours: the bias, and the jam rule, which also stops a body
// whose r is more than κ times what any one row asks for. Two nearly opposite rows would otherwise
// meet far away and fire the body out sideways.
Resolution BodySolver::project(const Twist& u, InverseMass inverse, std::span<BodyRow> rows,
                               bool jam_rule) {
  constexpr double kappa = 3;  // A resting square needs 1.58, and a thin plank 2.
  const InverseMass s = root_of(inverse);
  spaces_.clear();
  double largest_need = 0;
  double total_shortfall = 0;
  Resolution resolution{u, {}, {}};
  for (const BodyRow& row : rows) {
    const double scale = 1 / norm(s * row.normal);
    spaces_.push_back({scale * (s * row.normal), scale * (row.q + row.bias)});
    largest_need = std::max(largest_need, spaces_.back().z);
    total_shortfall += std::max(0.0, row.q);
    resolution.bounce += std::max(0.0, row.q) * row.e;
  }
  if (total_shortfall > 0) resolution.bounce /= total_shortfall;

  const std::optional<Shortest> shortest = shortest_inside(spaces_);
  if (!shortest)
    resolution.jam = Jam::squeezed;
  else if (jam_rule && norm(shortest->y) > kappa * largest_need + 1e-12)
    resolution.jam = Jam::by_rule;
  if (resolution.jam != Jam::none) return resolution;

  resolution.r = s * shortest->y;
  for (int i = 0; i < shortest->size; ++i)
    rows[shortest->rows[i]].impulse =
        shortest->weights[i] / norm(s * rows[shortest->rows[i]].normal);
  return resolution;
}

// Published: δ = argmin ‖u* + δ‖² over the span of M⁻¹ T_k, subject to |T_k·δ| ≤ μ_k N_k·r. It
// takes away as much kinetic energy as it may. It bounds changes of velocity, not impulses, and
// brakes towards the world's frame, so it is only Coulomb-like.
Twist BodySolver::ffd_friction(const Resolution& resolution, InverseMass inverse,
                               std::span<const BodyRow> rows) {
  const InverseMass s = root_of(inverse);
  const Twist stop = InverseMass{-1 / s.linear, -1 / s.angular} * resolution.projected();
  // y₀ is the part of a full stop that the tangents can bring about.
  std::array<Twist, 3> basis;
  int rank = 0;
  Twist y0;
  spaces_.clear();
  for (const BodyRow& row : rows) {
    const double scale = 1 / norm(s * row.tangent);
    spaces_.push_back({scale * (s * row.tangent),
                       -scale * row.mu * std::max(0.0, dot(row.normal, resolution.r))});
    Twist rest = spaces_.back().a;
    for (int i = 0; i < rank; ++i) rest = rest - dot(rest, basis[i]) * basis[i];
    if (rank == 3 || norm(rest) < 1e-6) continue;
    basis[rank] = (1 / norm(rest)) * rest;
    y0 += dot(stop, basis[rank]) * basis[rank];
    ++rank;
  }
  for (int k = 0; k < count(rows); ++k) {
    const HalfSpace limit = spaces_[k];
    spaces_[k].z = limit.z - dot(limit.a, y0);
    spaces_.push_back({-1 * limit.a, limit.z + dot(limit.a, y0)});
  }
  const std::optional<Shortest> shortest = shortest_inside(spaces_);
  return shortest ? s * (y0 + shortest->y) : Twist{};  // δ = 0 is always allowed.
}

// Ours: minimise ½ δᵀ M δ + Σ f_k (T_k·u* − τ_k), with δ = M⁻¹ Σ f_k T_k and |f_k| ≤ μ_k λ_k. At
// most three rows have λ > 0, and each f is at one bound, at the other or free: 27 patterns to try.
Twist coulomb_friction(const Resolution& resolution, InverseMass inverse,
                       std::span<const BodyRow> rows) {
  std::array<const BodyRow*, 3> pushing{};
  int n = 0;
  int patterns = 1;
  for (const BodyRow& row : rows)
    if (row.impulse > 0 && n < 3) {
      pushing[n++] = &row;
      patterns *= 3;
    }
  const auto slip = [&](int k) {
    return dot(pushing[k]->tangent, resolution.projected()) - pushing[k]->tau;
  };
  const auto bound = [&](int k) { return pushing[k]->mu * pushing[k]->impulse; };

  Twist best;
  double lowest = 0;
  for (int pattern = 0; pattern < patterns; ++pattern) {
    Twist impulse;
    double linear_term = 0;
    const auto apply = [&](int k, double f) {
      impulse += f * pushing[k]->tangent;
      linear_term += f * slip(k);
    };
    std::array<int, 3> free{};
    int free_count = 0;
    for (int k = 0, digits = pattern; k < n; ++k, digits /= 3) {
      if (digits % 3 == 1)
        free[free_count++] = k;
      else
        apply(k, (digits % 3 - 1) * bound(k));
    }
    Gram gram{};
    std::array<double, 3> f{};
    for (int i = 0; i < free_count; ++i) {
      f[i] = -slip(free[i]) - dot(pushing[free[i]]->tangent, inverse * impulse);
      for (int j = 0; j < free_count; ++j)
        gram[i][j] = dot(pushing[free[i]]->tangent, inverse * pushing[free[j]]->tangent);
    }
    bool allowed = solve_small(gram, free_count, f);
    for (int i = 0; i < free_count; ++i) {
      allowed = allowed && std::abs(f[i]) <= bound(free[i]) * (1 + 1e-12);
      apply(free[i], f[i]);
    }
    if (const double objective = dot(impulse, inverse * impulse) / 2 + linear_term;
        allowed && objective < lowest) {
      lowest = objective;
      best = inverse * impulse;
    }
  }
  return best;
}

}  // namespace sweeplab::ffd
