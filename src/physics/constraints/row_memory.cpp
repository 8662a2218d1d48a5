#include "physics/constraints/row_memory.hpp"

namespace sweeplab {
namespace {

std::uint64_t group_of(std::uint64_t key) { return key >> feature_bits; }

}  // namespace

std::vector<double> recall(const Problem& problem, std::span<const RowMemory> memories) {
  std::vector<double> values(problem.size());
  int group = 0;
  int next = 0;
  for (int i = 0; i < problem.size(); ++i) {
    const std::uint64_t key = problem.rows[i].key;
    // Most rows come in the same order as in the last step, and need no search.
    if (next < count(memories) && memories[next].key == key) {
      values[i] = memories[next++].value;
      continue;
    }
    while (group < count(memories) && group_of(memories[group].key) < group_of(key)) ++group;
    for (int j = group; j < count(memories) && group_of(memories[j].key) == group_of(key); ++j)
      if (memories[j].key == key) {
        values[i] = memories[j].value;
        next = j + 1;
        break;
      }
  }
  return values;
}

bool remembers_pair(std::span<const RowMemory> memories, const Body& a, const Body& b) {
  return std::ranges::binary_search(memories, group_of(contact_key(a, b, 0)), {},
                                    [](const RowMemory& memory) { return group_of(memory.key); });
}

void remember(const Problem& problem, std::span<const double> values,
              std::vector<RowMemory>& memories) {
  // Counting instead of branching, since the processor cannot guess which values are zero.
  memories.resize(values.size());
  int kept = 0;
  for (int i = 0; i < problem.size(); ++i) {
    memories[kept] = {problem.rows[i].key, values[i]};
    kept += values[i] != 0 ? 1 : 0;
  }
  memories.resize(kept);
}

}  // namespace sweeplab
