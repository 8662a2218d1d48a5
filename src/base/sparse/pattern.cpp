#include "base/sparse/pattern.hpp"

#include <numeric>

#include "base/cancel.hpp"
#include "base/math.hpp"

namespace sweeplab {

// Two counting sorts: first by row, and then by column, which drops the repeats.
Pattern::Pattern(std::span<const std::pair<int, int>> couplings, std::span<const int> place) {
  const int n = count(place);
  std::vector<int> ends(n + 1, 1);
  ends[n] = 0;
  for (const auto& [i, j] : couplings) {
    ++ends[place[i]];
    ++ends[place[j]];
  }
  std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), 0);
  const std::vector<int> begins = ends;
  std::vector<int> unsorted(ends[n]);
  for (int i = 0; i < n; ++i) unsorted[ends[i]++] = i;
  for (const auto& [i, j] : couplings) {
    unsorted[ends[place[i]]++] = place[j];
    unsorted[ends[place[j]]++] = place[i];
  }

  std::vector<int> sorted(unsorted.size());
  ends = begins;
  for (int i = 0; i < n; ++i)
    for (int e = begins[i]; e < begins[i + 1]; ++e)
      if (const int j = unsorted[e]; ends[j] == begins[j] || sorted[ends[j] - 1] != i)
        sorted[ends[j]++] = i;
  starts.resize(n + 1);
  for (int j = 0; j < n; ++j) starts[j + 1] = starts[j] + ends[j] - begins[j];
  rows.resize(starts[n]);
  for (int j = 0; j < n; ++j)
    std::copy(sorted.begin() + begins[j], sorted.begin() + ends[j], rows.begin() + starts[j]);
}

// Row k of L has an entry in every column on the way up the tree from each of its own entries.
EliminationTree::EliminationTree(const Pattern& pattern)
    : parent(pattern.size(), -1), height(pattern.size(), 1) {
  std::vector<int> visited(pattern.size(), -1);
  for (int k = 0; k < pattern.size(); ++k) {
    give_way(10);
    for (const int entry : pattern.column(k))
      for (int i = entry; i < k && visited[i] != k; i = parent[i]) {
        if (parent[i] < 0) parent[i] = k;
        visited[i] = k;
        ++height[i];
      }
  }
}

}  // namespace sweeplab
