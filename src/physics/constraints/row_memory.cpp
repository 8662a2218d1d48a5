#include "physics/constraints/row_memory.hpp"

#include "physics/constraints/space_operators.hpp"

namespace sweeplab {

double Recollection::search_for(std::uint64_t key) {
  if (!has_group_of(key)) return 0;
  for (int j = group_; j < count(memories_) && group_at(j) == key >> feature_bits; ++j)
    if (memories_[j].key == key) {
      next_ = j + 1;
      return memories_[j].value;
    }
  return 0;
}

std::vector<double> recall(const Problem& problem, std::span<const RowMemory> memories) {
  const auto* in_space = problem.operators_as<SpaceOperators>();
  Recollection kept(memories);
  std::vector<double> values(problem.size());
  for (const Block& block : problem.blocks) {
    const std::uint64_t key = block.source.key;
    if (block.size < 3 || in_space == nullptr) {
      for (const int i : block.rows()) values[i] = kept.of(key + (i - block.first));
      continue;
    }
    values[block.first] = kept.of(key);
    const Vec3 friction{kept.of(key + 1), kept.of(key + 2), kept.of(key + 3)};
    for (const int t : block.friction_rows()) values[t] = dot(in_space->j[t].axis, friction);
  }
  return values;
}

void remember(const Problem& problem, std::span<const double> values,
              std::vector<RowMemory>& memories) {
  const auto* in_space = problem.operators_as<SpaceOperators>();
  memories.clear();
  memories.reserve(values.size());
  for (const Block& block : problem.blocks) {
    const auto keep = [&](int which, double value) {
      if (value != 0) memories.push_back({block.source.key + which, value});
    };
    if (block.size < 3 || in_space == nullptr) {
      for (const int i : block.rows()) keep(i - block.first, values[i]);
      continue;
    }
    keep(0, values[block.first]);
    Vec3 friction;
    for (const int t : block.friction_rows()) friction += values[t] * in_space->j[t].axis;
    for (int axis = 0; axis < 3; ++axis) keep(1 + axis, friction[axis]);
  }
}

}  // namespace sweeplab
