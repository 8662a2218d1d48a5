#include "physics/constraints/row_memory.hpp"

namespace sweeplab {

std::vector<double> recall(const Problem& problem, std::span<const RowMemory> memories) {
  Recollection kept(memories);
  std::vector<double> values(problem.size());
  for (int i = 0; i < problem.size(); ++i) values[i] = kept.of(problem.rows[i].key);
  return values;
}

void remember(const Problem& problem, std::span<const double> values,
              std::vector<RowMemory>& memories) {
  memories.clear();
  memories.reserve(values.size());
  for (int i = 0; i < problem.size(); ++i)
    if (values[i] != 0) memories.push_back({problem.rows[i].key, values[i]});
}

}  // namespace sweeplab
