#pragma once

#include <numeric>
#include <span>
#include <vector>

#include "base/math.hpp"

namespace sweeplab {

/// Items sorted by their groups, by counting. Those of one group stay in their old order.
struct Groups {
  Groups() = default;
  /// `of_items` has each item's group, from 0.
  explicit Groups(std::span<const int> of_items) : items(of_items.size()) {
    for (const int group : of_items) {
      if (group >= size()) starts.resize(group + 2);
      ++starts[group];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (int item = count(items) - 1; item >= 0; --item) items[--starts[of_items[item]]] = item;
  }

  int size() const { return count(starts) - 1; }
  /// How many items come before a group, which may be past the last.
  int before(int group) const { return starts[std::min(group, size())]; }

  std::vector<int> items;
  std::vector<int> starts = {0};
};

}  // namespace sweeplab
