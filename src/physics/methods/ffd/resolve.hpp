#pragma once

#include <vector>

#include "physics/methods/ffd/nearest.hpp"
#include "physics/settings/shared.hpp"

// One body's share of Fast Frictional Dynamics. "Published" marks Kaufman, Edmunds and Pai's method
// as the pe engine has it, and "ours" what we add to it; docs/ffd.md gives the sources.
namespace sweeplab::ffd {

/// One contact, as one of its bodies sees it.
template <class Dimensions>
struct BodyRow {
  using Velocity = typename Dimensions::Velocity;

  int contact = 0;
  Velocity normal;   ///< J_n: a unit push into this body.
  Velocity tangent;  ///< J_t. In space, it is for t₁.
  typename Dimensions::Vector arm;
  double common_speed = 0;  ///< v̄: the contact's normal speed at maximum compression.
  double shortfall = 0;     ///< v̄ − J_n v*
  double bias = 0;          ///< Ours: the push-out speed.
  double mu = 0;
  double restitution = 0;
  double impulse = 0;          ///< λ, from the projection.
  Vec2 common_sliding = {};    ///< Ours: the same as v̄ along each tangent, for Coulomb friction.
  Vec2 friction_impulse = {};  ///< Ours: from Coulomb friction.
};

enum class Jam {
  none,
  squeezed,  ///< Published: no velocity is feasible.
  by_rule,   ///< Ours: the nearest feasible velocity is absurdly far away.
};

template <class Dimensions>
struct Resolution {
  using Velocity = typename Dimensions::Velocity;

  Velocity tentative;        ///< v*
  Velocity normal_change;    ///< Δv_n, to the nearest feasible velocity.
  Velocity friction_change;  ///< Δv_t
  double bounce = 0;         ///< ε, as a mean over the contacts.
  Jam jam = Jam::none;

  Velocity projected() const { return jam == Jam::none ? tentative + normal_change : Velocity{}; }
  Velocity result() const {
    return jam == Jam::none ? tentative + normal_change + friction_change + bounce * normal_change
                            : Velocity{};
  }
};

/// Solves the two quadratic programs of one body after another. `root` is S = M^(−1/2). With v = S
/// y, kinetic energy is ½ |y|², and "nearest" has its everyday meaning.
template <class Dimensions>
class BodySolver {
 public:
  using Velocity = typename Dimensions::Velocity;
  using Mobility = typename Dimensions::Mobility;

  /// QP 1. Sets each row's impulse.
  Resolution<Dimensions> project(const Velocity& tentative, const Mobility& root,
                                 std::span<BodyRow<Dimensions>> rows, bool jam_rule);
  /// QP 2, as published. In space, each contact has so many tangents.
  Velocity ffd_friction(const Resolution<Dimensions>& resolution, const Mobility& root,
                        std::span<const BodyRow<Dimensions>> rows, int tangents = 4);

 private:
  std::vector<HalfSpace<Dimensions>> spaces_;
  std::vector<Vec2> spokes_;  // The directions of half of those tangents.
};

extern template class BodySolver<InPlane>;
extern template class BodySolver<InSpace>;

/// QP 2, ours. Sets each row's friction impulse.
Twist coulomb_friction(const Resolution<InPlane>& resolution, InverseMass inverse,
                       std::span<BodyRow<InPlane>> rows);
Twist3 coulomb_friction(const Resolution<InSpace>& resolution, const InverseMass3& inverse,
                        std::span<BodyRow<InSpace>> rows);

/// J_t for t₂.
inline Twist3 second_tangent(const BodyRow<InSpace>& row) {
  return wrench(cross(row.tangent.linear, row.normal.linear), row.arm);
}

inline InverseMass root_of(InverseMass inverse) {
  return {std::sqrt(inverse.linear), std::sqrt(inverse.angular)};
}

double norm(const auto& y) { return std::sqrt(dot(y, y)); }

}  // namespace sweeplab::ffd
