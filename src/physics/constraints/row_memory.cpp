#include "physics/constraints/row_memory.hpp"

namespace sweeplab {

std::vector<double> recall(const Problem& problem, std::span<const RowMemory> memories) {
  Recollection kept(memories);
  std::vector<double> values(problem.size());
  for (const Block& block : problem.blocks)
    for (const int i : block.rows()) values[i] = kept.of(block.source.key + (i - block.first));
  return values;
}

void remember(const Problem& problem, std::span<const double> values,
              std::vector<RowMemory>& memories) {
  memories.clear();
  memories.reserve(values.size());
  for (const Block& block : problem.blocks)
    for (const int i : block.rows())
      if (values[i] != 0) memories.push_back({block.source.key + (i - block.first), values[i]});
}

}  // namespace sweeplab
