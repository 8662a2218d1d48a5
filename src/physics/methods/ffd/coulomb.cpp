#include <algorithm>
#include <tuple>
#include <utility>

#include "physics/methods/ffd/resolve.hpp"
#include "physics/problem/friction_cone.hpp"

namespace sweeplab::ffd {
namespace {

/// A pushing row's friction impulse f, with |f| ≤ bound.
struct FrictionRow {
  BodyRow<InPlane>* row = nullptr;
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
Twist coulomb_friction(const Resolution<InPlane>& resolution, InverseMass inverse,
                       std::span<BodyRow<InPlane>> rows) {
  std::array<FrictionRow, 3> pushing;
  int size = 0;
  int patterns = 1;
  for (BodyRow<InPlane>& row : rows)
    if (row.impulse > 0 && size < 3) {
      pushing[size++] = {&row, row.tangent,
                         dot(row.tangent, resolution.projected()) - row.common_sliding.x,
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
    for (const FrictionRow& friction : frictions) friction.row->friction_impulse = {friction.f, 0};
  }
  return best;
}

// The same in space, where each f is in a disc of radius μ λ. A disc has no few patterns to try, so
// the body's own contacts are swept until they settle: f ← Π(f − slip / Λ).
Twist3 coulomb_friction(const Resolution<InSpace>& resolution, const InverseMass3& inverse,
                        std::span<BodyRow<InSpace>> rows) {
  constexpr int most_sweeps = 500;
  struct Disc {
    BodyRow<InSpace>* row = nullptr;
    Twist3 second;
    double lambda = 0;
  };
  std::array<Disc, 6> discs;
  int size = 0;
  for (BodyRow<InSpace>& row : rows) {
    if (row.impulse <= 0 || size == 6) continue;
    const Twist3 second = second_tangent(row);
    const Vec2 across{dot(row.tangent, inverse * second), dot(second, inverse * second)};
    discs[size++] = {
        &row, second,
        larger_eigenvalue({{dot(row.tangent, inverse * row.tangent), across.x}, across})};
  }

  Twist3 change;
  for (int sweep = 0; sweep < most_sweeps; ++sweep) {
    bool has_settled = true;
    for (const auto& [row, second, lambda] : std::span(discs).first(size)) {
      const Twist3 velocity = resolution.projected() + change;
      const Vec2 slip =
          Vec2{dot(row->tangent, velocity), dot(second, velocity)} - row->common_sliding;
      const double bound = row->mu * row->impulse;
      const Vec2 f =
          FrictionCone{ConeShape::exact}.nearest(row->friction_impulse - slip / lambda, bound);
      const Vec2 added = f - std::exchange(row->friction_impulse, f);
      change += inverse * (added.x * row->tangent + added.y * second);
      has_settled = has_settled && length(added) <= 1e-10 * bound;
    }
    if (has_settled) break;
  }
  return change;
}

}  // namespace sweeplab::ffd
