#pragma once

#include <map>
#include <memory>
#include <vector>

#include "physics/problem/operators.hpp"

namespace sweeplab {

// What the operators of the plane and of space have in common, when each body has unknowns of its
// own. Each has a list `j` of rows, and `inverse_masses`.

Incidence incidence_of(const auto& j, const auto& inverse_masses) {
  Incidence result{count(inverse_masses)};
  result.moved.reserve(2 * j.size());
  result.ends.reserve(j.size() + 1);
  for (const auto& row : j) {
    for (const int body : {row.first, row.second})
      if (inverse_masses[body].linear > 0) result.moved.push_back(body);
    result.end_row();
  }
  return result;
}

/// Some of the rows, and only the bodies that they need.
template <class FreeBodies>
std::unique_ptr<FreeBodies> with_only(const FreeBodies& all, std::span<const int> rows) {
  auto result = std::make_unique<FreeBodies>(decltype(all.inverse_masses)());
  std::map<int, int> new_index;
  for (const int i : rows) {
    auto& row = result->j.emplace_back(all.j[i]);
    for (int* body : {&row.first, &row.second}) {
      const auto [entry, is_new] = new_index.emplace(*body, count(new_index));
      if (is_new) result->inverse_masses.push_back(all.inverse_masses[*body]);
      *body = entry->second;
    }
  }
  return result;
}

/// Where the bodies go in M + Jᵀ G J. It has a block for each that moves and has a row.
struct BodyPattern {
  BodyPattern(const auto& j, const auto& inverse_masses) : block_of(inverse_masses.size(), -1) {
    for (const auto& row : j) {
      for (const int body : {row.first, row.second})
        if (block_of[body] < 0 && inverse_masses[body].linear > 0) {
          block_of[body] = count(bodies);
          bodies.push_back(body);
        }
      const SparseSystem::Coupling pair{block_of[row.first], block_of[row.second]};
      if (pair.first >= 0 && pair.second >= 0 && (couplings.empty() || couplings.back() != pair))
        couplings.push_back(pair);
    }
  }

  /// Calls `put(block, side of its rows, side of its columns)` for each block that a row between
  /// two bodies adds to. Side 0 is the first body. `coupling` is where to start looking for the
  /// pair's, and is left at it.
  void for_each_block(SparseSystem& system, int first, int second, int& coupling,
                      const auto& put) const {
    const int a = block_of[first];
    const int b = block_of[second];
    if (a >= 0) put(system.diagonal(a), 0, 0);
    if (b >= 0) put(system.diagonal(b), 1, 1);
    if (a < 0 || b < 0) return;
    while (couplings[coupling] != std::pair(a, b)) ++coupling;
    const auto [own, mirror] = system.across(coupling);
    if (own.first != nullptr) put(own, 0, 1);
    if (mirror.first != nullptr) put(mirror, 1, 0);
  }

  std::vector<int> block_of;  ///< −1 for a body that is fixed or has no row.
  std::vector<int> bodies;
  std::vector<SparseSystem::Coupling> couplings;
};

}  // namespace sweeplab
