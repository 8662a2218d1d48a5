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
  Twist normal;     ///< N: a unit push into this body.
  Twist tangent;    ///< T
  double d = 0;     ///< The contact's normal speed at maximum compression.
  double q = 0;     ///< d − N·u: how far this body falls short of it.
  double bias = 0;  ///< Ours: the push-out speed.
  double mu = 0;
  double e = 0;
  double impulse = 0;  ///< λ, from the projection.
  double tau = 0;      ///< Ours: the contact's common sliding speed, for Coulomb friction.
};

enum class Jam {
  none,
  squeezed,  ///< Published: no velocity is feasible.
  by_rule,   ///< Ours: the nearest feasible velocity is absurdly far away.
};

struct Resolution {
  Twist u;            ///< Before.
  Twist r;            ///< The projection onto the feasible velocities.
  Twist delta;        ///< Friction.
  double bounce = 0;  ///< ē
  Jam jam = Jam::none;

  Twist projected() const { return jam == Jam::none ? u + r : Twist{}; }
  Twist result() const { return jam == Jam::none ? u + r + delta + bounce * r : Twist{}; }
};

/// Solves the two quadratic programs of one body after another.
class BodySolver {
 public:
  /// QP 1. Sets each row's impulse.
  Resolution project(const Twist& u, InverseMass inverse, std::span<BodyRow> rows, bool jam_rule);
  /// QP 2, as published.
  Twist ffd_friction(const Resolution& resolution, InverseMass inverse,
                     std::span<const BodyRow> rows);

 private:
  std::vector<HalfSpace> spaces_;
};

/// QP 2, ours.
Twist coulomb_friction(const Resolution& resolution, InverseMass inverse,
                       std::span<const BodyRow> rows);

/// S = M^(−1/2). With u = S y, kinetic energy is ½ |y|², and "nearest" has its everyday meaning.
inline InverseMass root_of(InverseMass inverse) {
  return {std::sqrt(inverse.linear), std::sqrt(inverse.angular)};
}
inline double norm(const Twist& y) { return std::sqrt(dot(y, y)); }

}  // namespace sweeplab::ffd
