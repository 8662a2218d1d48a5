#pragma once

#include "physics/problem/problem.hpp"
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

/// Of a contact's normal row. Its friction has the next, or in space the next three.
inline std::uint64_t contact_key(int id_of_a, int id_of_b, int feature) {
  const std::uint64_t group = (std::uint64_t{1} << 40U) +
                              (static_cast<std::uint64_t>(id_of_a) << 20U) +
                              static_cast<std::uint64_t>(id_of_b);
  return (group << feature_bits) + 2 * static_cast<std::uint64_t>(feature);
}

/// Finds what rows have kept, if it is asked about them in their order.
class Recollection {
 public:
  explicit Recollection(std::span<const RowMemory> memories) : memories_(memories) {}

  /// 0 if it kept nothing.
  double of(std::uint64_t key) {
    // Most rows come in the same order as in the last step, and need no search.
    if (next_ < count(memories_) && memories_[next_].key == key) return memories_[next_++].value;
    return search_for(key);
  }

  /// Whether any row of the same tie, or between the same two bodies, has kept a value.
  bool has_group_of(std::uint64_t key) {
    if (next_ > group_ && group_at(next_ - 1) < key >> feature_bits) group_ = next_;
    while (group_ < count(memories_) && group_at(group_) < key >> feature_bits) ++group_;
    return group_ < count(memories_) && group_at(group_) == key >> feature_bits;
  }

 private:
  double search_for(std::uint64_t key);
  std::uint64_t group_at(int j) const { return memories_[j].key >> feature_bits; }

  std::span<const RowMemory> memories_;
  int group_ = 0;
  int next_ = 0;
};

/// In space, a contact's friction is kept as a vector of the world, because its tangents can jump.
///
/// A value for each row: what the row with its key kept, or else 0.
std::vector<double> recall(const Problem& problem, std::span<const RowMemory> memories);

void remember(const Problem& problem, std::span<const double> values,
              std::vector<RowMemory>& memories);

}  // namespace sweeplab
