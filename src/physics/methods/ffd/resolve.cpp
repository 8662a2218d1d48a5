#include "physics/methods/ffd/resolve.hpp"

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
  if (!shortest || (jam_rule && norm(shortest->y) > kappa * largest_need + 1e-12)) {
    resolution.jam = shortest ? Jam::by_rule : Jam::squeezed;
    return resolution;
  }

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

namespace {

/// A pushing row's friction impulse f, with |f| ≤ bound.
struct FrictionRow {
  Twist tangent;
  double slip = 0;  ///< T·u* − τ
  double bound = 0;
  double f = 0;
};

Twist impulse_of(std::span<const FrictionRow> frictions) {
  Twist impulse;
  for (const FrictionRow& friction : frictions) impulse += friction.f * friction.tangent;
  return impulse;
}

/// Each base-three digit of `pattern` puts one f at its lower bound, leaves it free, or puts it at
/// its upper bound. The free ones then stop their slip. False if they cannot.
bool try_pattern(int pattern, InverseMass inverse, std::span<FrictionRow> frictions) {
  std::array<FrictionRow*, 3> free{};
  int size = 0;
  for (int k = 0; k < count(frictions); ++k, pattern /= 3) {
    frictions[k].f = (pattern % 3 - 1) * frictions[k].bound;
    if (pattern % 3 == 1) free[size++] = &frictions[k];
  }
  const Twist so_far = inverse * impulse_of(frictions);
  Gram gram{};
  std::array<double, 3> f{};
  for (int i = 0; i < size; ++i) {
    f[i] = -free[i]->slip - dot(free[i]->tangent, so_far);
    for (int j = 0; j < size; ++j) gram[i][j] = dot(free[i]->tangent, inverse * free[j]->tangent);
  }
  if (!solve_small(gram, size, f)) return false;
  for (int i = 0; i < size; ++i) free[i]->f = f[i];
  return std::ranges::all_of(frictions, [](const FrictionRow& friction) {
    return std::abs(friction.f) <= friction.bound * (1 + 1e-12);
  });
}

}  // namespace

// Ours: minimise ½ δᵀ M δ + Σ f_k (T_k·u* − τ_k), with δ = M⁻¹ Σ f_k T_k and |f_k| ≤ μ_k λ_k. At
// most three rows have λ > 0, and each f is at one bound, at the other or free: 27 patterns to try.
Twist coulomb_friction(const Resolution& resolution, InverseMass inverse,
                       std::span<const BodyRow> rows) {
  std::array<FrictionRow, 3> pushing;
  int size = 0;
  int patterns = 1;
  for (const BodyRow& row : rows)
    if (row.impulse > 0 && size < 3) {
      pushing[size++] = {row.tangent, dot(row.tangent, resolution.projected()) - row.tau,
                         row.mu * row.impulse};
      patterns *= 3;
    }
  const std::span<FrictionRow> frictions = std::span(pushing).first(size);

  Twist best;
  double lowest = 0;
  for (int pattern = 0; pattern < patterns; ++pattern) {
    if (!try_pattern(pattern, inverse, frictions)) continue;
    const Twist impulse = impulse_of(frictions);
    double objective = dot(impulse, inverse * impulse) / 2;
    for (const FrictionRow& friction : frictions) objective += friction.f * friction.slip;
    if (objective < lowest) std::tie(lowest, best) = std::pair(objective, inverse * impulse);
  }
  return best;
}

}  // namespace sweeplab::ffd
