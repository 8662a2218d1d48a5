#include "physics/methods/ffd/resolve.hpp"

namespace sweeplab::ffd {

namespace {

/// −S⁻¹
InverseMass undoing(const InverseMass& s) { return {-1 / s.linear, -1 / s.angular}; }
InverseMass3 undoing(const InverseMass3& s) { return {-1 / s.linear, -1 * inverse_of(s.angular)}; }

void for_each_tangent(const BodyRow<InPlane>& row, const Twist& /*tentative*/,
                      std::span<const Vec2> /*spokes*/, const auto& visit) {
  visit(row.tangent);
}

// Published: the tangents are at equal angles, and the first is along the body's own sliding. Each
// stands for its opposite too. Ours: if the point does not slide, the first is t₁.
void for_each_tangent(const BodyRow<InSpace>& row, const Twist3& tentative,
                      std::span<const Vec2> spokes, const auto& visit) {
  const Twist3 second = second_tangent(row);
  const Vec2 sliding{dot(row.tangent, tentative), dot(second, tentative)};
  const Vec2 first = length(sliding) > 1e-9 ? unit(sliding) : Vec2{1, 0};
  for (const Vec2 spoke : spokes) {
    const Vec2 mix = spoke.x * first + spoke.y * perp(first);
    visit(mix.x * row.tangent + mix.y * second);
  }
}

}  // namespace

// Published: Δv_n = argmin Δvᵀ M Δv subject to J_n (v* + Δv) ≥ v̄ at each contact, so v* + Δv_n is
// the feasible velocity nearest to v*. If there is none, the body stops. Ours: the bias, and the
// jam rule, which also stops a body whose Δv_n is several times what any one row asks for. Two
// nearly opposite rows would otherwise meet far away and fire the body out sideways.
template <class Dimensions>
Resolution<Dimensions> BodySolver<Dimensions>::project(const Velocity& tentative,
                                                       const Mobility& root,
                                                       std::span<BodyRow<Dimensions>> rows,
                                                       bool jam_rule) {
  constexpr double jam_factor = 3;  // A resting square needs 1.58, and a thin plate √7.
  const Mobility& s = root;
  spaces_.clear();
  double largest_need = 0;
  double total_shortfall = 0;
  Resolution<Dimensions> resolution{tentative, {}, {}};
  for (const BodyRow<Dimensions>& row : rows) {
    const double scale = 1 / norm(s * row.normal);
    spaces_.push_back({scale * (s * row.normal), scale * (row.shortfall + row.bias)});
    largest_need = std::max(largest_need, spaces_.back().z);
    total_shortfall += std::max(0.0, row.shortfall);
    resolution.bounce += std::max(0.0, row.shortfall) * row.restitution;
  }
  if (total_shortfall > 0) resolution.bounce /= total_shortfall;

  const auto shortest = shortest_inside(spaces_);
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
template <class Dimensions>
auto BodySolver<Dimensions>::ffd_friction(const Resolution<Dimensions>& resolution,
                                          const Mobility& root,
                                          std::span<const BodyRow<Dimensions>> rows, int tangents)
    -> Velocity {
  const Mobility& s = root;
  const Velocity stop = undoing(s) * resolution.projected();
  if (2 * count(spokes_) != tangents) {
    spokes_.clear();
    for (int k = 0; k < tangents / 2; ++k) spokes_.push_back(direction(2 * pi * k / tangents));
  }

  // y₀ is the part of a full stop that the tangents can bring about.
  std::array<Velocity, Dimensions::freedoms> basis;
  int rank = 0;
  Velocity y0;
  spaces_.clear();
  for (const BodyRow<Dimensions>& row : rows)
    for_each_tangent(row, resolution.tentative, spokes_, [&](const Velocity& tangent) {
      const double scale = 1 / norm(s * tangent);
      spaces_.push_back(
          {scale * (s * tangent),
           -scale * row.mu * std::max(0.0, dot(row.normal, resolution.normal_change))});
      if (rank == Dimensions::freedoms) return;
      Velocity rest = spaces_.back().a;
      for (int i = 0; i < rank; ++i) rest = rest - dot(rest, basis[i]) * basis[i];
      if (norm(rest) < 1e-6) return;
      basis[rank] = (1 / norm(rest)) * rest;
      y0 += dot(stop, basis[rank]) * basis[rank];
      ++rank;
    });
  for (int k = 0, lines = count(spaces_); k < lines; ++k) {
    const HalfSpace<Dimensions> limit = spaces_[k];
    spaces_[k].z = limit.z - dot(limit.a, y0);
    spaces_.push_back({-1 * limit.a, limit.z + dot(limit.a, y0)});
  }
  const auto shortest = shortest_inside(spaces_);
  return shortest ? s * (y0 + shortest->y) : Velocity{};  // Δv_t = 0 is always allowed.
}

template class BodySolver<InPlane>;
template class BodySolver<InSpace>;

}  // namespace sweeplab::ffd
