#pragma once

#include "solvers/problem.hpp"
#include "world/state.hpp"

namespace sweeplab {

// Recognising a row from one step to the next.

// A key is a group, which ascends with the rows, and a feature within the group.
inline constexpr unsigned feature_bits = 23;

inline std::uint64_t link_key(const Link& link) {
  return static_cast<std::uint64_t>(link.id) << feature_bits;
}

/// Of a contact's normal row. Its friction row has the next.
inline std::uint64_t contact_key(const Body& a, const Body& b, int feature) {
  const std::uint64_t group = (std::uint64_t{1} << 40U) +
                              (static_cast<std::uint64_t>(a.id) << 20U) +
                              static_cast<std::uint64_t>(b.id);
  return (group << feature_bits) + 2 * static_cast<std::uint64_t>(feature);
}

/// A value for each row: what the row with its key kept, or else 0.
std::vector<double> recall(const Problem& problem, std::span<const RowMemory> memories);

void remember(const Problem& problem, std::span<const double> values,
              std::vector<RowMemory>& memories);

}  // namespace sweeplab
