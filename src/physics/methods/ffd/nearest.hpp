#pragma once

#include <array>
#include <optional>
#include <span>

#include "base/space.hpp"

namespace sweeplab::ffd {

/// The points y with a · y ≥ z, where |a| = 1.
template <class Dimensions>
struct HalfSpace {
  typename Dimensions::Velocity a;
  double z = 0;
};

/// A shortest y, with its proof: y = Σ weight · a over half-spaces whose boundaries it lies on, and
/// no weight is negative. They are no more than y has entries.
template <class Dimensions>
struct Shortest {
  typename Dimensions::Velocity y;
  int size = 0;
  std::array<int, Dimensions::freedoms> rows{};
  std::array<double, Dimensions::freedoms> weights{};
};

/// The shortest twist that lies in every half-space, or nothing if they have no point in common.
/// Both of FFD's quadratic programs are this problem.
std::optional<Shortest<InPlane>> shortest_inside(std::span<const HalfSpace<InPlane>> spaces);
std::optional<Shortest<InSpace>> shortest_inside(std::span<const HalfSpace<InSpace>> spaces);

using Gram = std::array<std::array<double, 3>, 3>;

/// Solves the leading `size` rows of a symmetric positive semidefinite system in place. False if
/// its determinant, over the product of its diagonal, is below 10⁻¹².
bool solve_small(Gram matrix, int size, std::array<double, 3>& values);

}  // namespace sweeplab::ffd
