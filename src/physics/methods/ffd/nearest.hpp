#pragma once

#include <array>
#include <optional>
#include <span>

#include "base/math.hpp"

namespace sweeplab::ffd {

/// The points y with a · y ≥ z, where |a| = 1.
struct HalfSpace {
  Twist a;
  double z = 0;
};

/// A shortest y, with its proof: y = Σ weight · a over at most three half-spaces whose boundaries
/// it lies on, and no weight is negative.
struct Shortest {
  Twist y;
  int size = 0;
  std::array<int, 3> rows{};
  std::array<double, 3> weights{};
};

/// The shortest vector in three dimensions that lies in every half-space, or nothing if they have
/// no point in common. Both of FFD's quadratic programs are this problem.
std::optional<Shortest> shortest_inside(std::span<const HalfSpace> spaces);

using Gram = std::array<std::array<double, 3>, 3>;

/// Solves the leading `size` rows of a symmetric positive semidefinite system in place. False if
/// its determinant, over the product of its diagonal, is below 10⁻¹².
bool solve_small(Gram matrix, int size, std::array<double, 3>& values);

}  // namespace sweeplab::ffd
