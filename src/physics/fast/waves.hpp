#pragma once

#include <vector>

#include "base/math.hpp"

namespace sweeplab {

/// Groups that, unlike colours, leave the result of a sweep as it was.
///
/// A row's wave is one more than that of the last row to touch either of its bodies. Rows of one
/// wave cannot affect each other, and every body still meets its rows in the same order.
class BodyWaves {
 public:
  explicit BodyWaves(int bodies) : next_(bodies) {}

  int take(int first, bool first_moves, int second, bool second_moves) {
    const int wave = std::max(next_[first], next_[second]);
    if (first_moves) next_[first] = wave + 1;
    if (second_moves) next_[second] = wave + 1;
    return wave;
  }

 private:
  std::vector<int> next_;
};

}  // namespace sweeplab
