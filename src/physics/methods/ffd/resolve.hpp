#pragma once

#include <vector>

#include "physics/methods/ffd/nearest.hpp"
#include "physics/settings/shared.hpp"

// One body's share of Fast Frictional Dynamics. "Published" marks Kaufman, Edmunds and Pai's method
// as the pe engine has it, and "ours" what we add to it; docs/ffd.md gives the sources.
namespace sweeplab::ffd {

/// One contact, as one of its bodies sees it.
struct BodyRow {
  int contact = 0;
  Twist normal;             ///< J_n: a unit push into this body.
  Twist tangent;            ///< J_t
  double common_speed = 0;  ///< v̄: the contact's normal speed at maximum compression.
  double shortfall = 0;     ///< v̄ − J_n v*
  double bias = 0;          ///< Ours: the push-out speed.
  double mu = 0;
  double restitution = 0;
  double impulse = 0;           ///< λ, from the projection.
  double common_sliding = 0;    ///< Ours: the same as v̄ along the tangent, for Coulomb friction.
  double friction_impulse = 0;  ///< Ours: from Coulomb friction.
};

enum class Jam {
  none,
  squeezed,  ///< Published: no velocity is feasible.
  by_rule,   ///< Ours: the nearest feasible velocity is absurdly far away.
};

struct Resolution {
  Twist tentative;        ///< v*
  Twist normal_change;    ///< Δv_n, to the nearest feasible velocity.
  Twist friction_change;  ///< Δv_t
  double bounce = 0;      ///< ε, as a mean over the contacts.
  Jam jam = Jam::none;

  Twist projected() const { return jam == Jam::none ? tentative + normal_change : Twist{}; }
  Twist result() const {
    return jam == Jam::none ? tentative + normal_change + friction_change + bounce * normal_change
                            : Twist{};
  }
};

/// Solves the two quadratic programs of one body after another.
class BodySolver {
 public:
  /// QP 1. Sets each row's impulse.
  Resolution project(const Twist& tentative, InverseMass inverse, std::span<BodyRow> rows,
                     bool jam_rule);
  /// QP 2, as published.
  Twist ffd_friction(const Resolution& resolution, InverseMass inverse,
                     std::span<const BodyRow> rows);

 private:
  std::vector<HalfSpace> spaces_;
};

/// QP 2, ours. Sets each row's friction impulse.
Twist coulomb_friction(const Resolution& resolution, InverseMass inverse, std::span<BodyRow> rows);

/// S = M^(−1/2). With v = S y, kinetic energy is ½ |y|², and "nearest" has its everyday meaning.
inline InverseMass root_of(InverseMass inverse) {
  return {std::sqrt(inverse.linear), std::sqrt(inverse.angular)};
}
inline double norm(const Twist& y) { return std::sqrt(dot(y, y)); }

}  // namespace sweeplab::ffd
