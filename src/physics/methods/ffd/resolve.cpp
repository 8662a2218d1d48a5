#include "physics/methods/ffd/resolve.hpp"

namespace sweeplab::ffd {

// Published: Δv_n = argmin Δvᵀ M Δv subject to J_n (v* + Δv) ≥ v̄ at each contact, so v* + Δv_n is
// the feasible velocity nearest to v*. If there is none, the body stops. Ours: the bias, and the
// jam rule, which also stops a body whose Δv_n is several times what any one row asks for. Two
// nearly opposite rows would otherwise meet far away and fire the body out sideways.
Resolution BodySolver::project(const Twist& tentative, InverseMass inverse, std::span<BodyRow> rows,
                               bool jam_rule) {
  constexpr double jam_factor = 3;  // A resting square needs 1.58, and a thin plank 2.
  const InverseMass s = root_of(inverse);
  spaces_.clear();
  double largest_need = 0;
  double total_shortfall = 0;
  Resolution resolution{tentative, {}, {}};
  for (const BodyRow& row : rows) {
    const double scale = 1 / norm(s * row.normal);
    spaces_.push_back({scale * (s * row.normal), scale * (row.shortfall + row.bias)});
    largest_need = std::max(largest_need, spaces_.back().z);
    total_shortfall += std::max(0.0, row.shortfall);
    resolution.bounce += std::max(0.0, row.shortfall) * row.restitution;
  }
  if (total_shortfall > 0) resolution.bounce /= total_shortfall;

  const std::optional<Shortest> shortest = shortest_inside(spaces_);
  if (!shortest || (jam_rule && norm(shortest->y) > jam_factor * largest_need + 1e-12)) {
    resolution.jam = shortest ? Jam::by_rule : Jam::squeezed;
    return resolution;
  }

  resolution.normal_change = s * shortest->y;
  for (int i = 0; i < shortest->size; ++i)
    rows[shortest->rows[i]].impulse =
        shortest->weights[i] / norm(s * rows[shortest->rows[i]].normal);
  return resolution;
}

// Published: Δv_t takes away as much kinetic energy as it may. It lies in the span of the M⁻¹ J_tᵀ,
// and has |J_t Δv_t| ≤ μ J_n Δv_n at each contact. That bounds changes of velocity, not impulses,
// and brakes towards the world's frame, so it is only Coulomb-like.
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
                       -scale * row.mu * std::max(0.0, dot(row.normal, resolution.normal_change))});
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
  return shortest ? s * (y0 + shortest->y) : Twist{};  // Δv_t = 0 is always allowed.
}

namespace {

/// A pushing row's friction impulse f, with |f| ≤ bound.
struct FrictionRow {
  BodyRow* row = nullptr;
  Twist tangent;
  double slip = 0;  ///< Before friction, against the common sliding speed.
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

// Ours: minimise ½ Δv_tᵀ M Δv_t + Σ f · slip, with Δv_t = M⁻¹ Σ J_tᵀ f and each |f| ≤ μ λ. At most
// three rows have λ > 0, and each f is at one bound, at the other or free: 27 patterns to try.
Twist coulomb_friction(const Resolution& resolution, InverseMass inverse, std::span<BodyRow> rows) {
  std::array<FrictionRow, 3> pushing;
  int size = 0;
  int patterns = 1;
  for (BodyRow& row : rows)
    if (row.impulse > 0 && size < 3) {
      pushing[size++] = {&row, row.tangent,
                         dot(row.tangent, resolution.projected()) - row.common_sliding,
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
    if (!(objective < lowest)) continue;
    std::tie(lowest, best) = std::pair(objective, inverse * impulse);
    for (const FrictionRow& friction : frictions) friction.row->friction_impulse = friction.f;
  }
  return best;
}

}  // namespace sweeplab::ffd
