#pragma once

#include "physics/constraints/problem.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

// Recognising a row from one step to the next.

/// A number that a row keeps from one step to the next.
struct RowMemory {
  std::uint64_t key = 0;
  double value = 0;
};

/// One such number for each row, apart from zeros.
struct RowMemories {
  std::vector<RowMemory> rows;
  std::size_t bytes() const { return rows.capacity() * sizeof(RowMemory); }
};

// A key is a group, which ascends with the rows, and a feature within the group.
inline constexpr unsigned feature_bits = 23;

inline std::uint64_t link_key(const Link& link) {
  return static_cast<std::uint64_t>(link.id) << feature_bits;
}

inline std::uint64_t spring_key(int index) {
  return ((std::uint64_t{1} << 38U) + static_cast<std::uint64_t>(index)) << feature_bits;
}

/// Of a joint's first row. Its other rows have the next ones.
inline std::uint64_t joint_key(const Joint& joint) {
  return ((std::uint64_t{1} << 39U) + static_cast<std::uint64_t>(joint.id)) << feature_bits;
}

/// Of a contact's normal row. Its friction row has the next.
inline std::uint64_t contact_key(const Body& a, const Body& b, int feature) {
  const std::uint64_t group = (std::uint64_t{1} << 40U) +
                              (static_cast<std::uint64_t>(a.id) << 20U) +
                              static_cast<std::uint64_t>(b.id);
  return (group << feature_bits) + 2 * static_cast<std::uint64_t>(feature);
}

/// Which of its constraint's rows this is.
inline int place_in_constraint(const Row& row) {
  return static_cast<int>(row.key & (row.manifold >= 0 ? 1 : (1U << feature_bits) - 1));
}

/// A value for each row: what the row with its key kept, or else 0.
std::vector<double> recall(const Problem& problem, std::span<const RowMemory> memories);

/// Whether any contact between the two bodies has kept a value.
bool remembers_pair(std::span<const RowMemory> memories, const Body& a, const Body& b);
void remember(const Problem& problem, std::span<const double> values,
              std::vector<RowMemory>& memories);

}  // namespace sweeplab
