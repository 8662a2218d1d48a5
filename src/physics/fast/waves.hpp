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
  explicit BodyWaves(std::span<const InverseMass> inverse_masses)
      : inverse_masses_(inverse_masses), next_(inverse_masses.size()) {}

  int take(int first, int second) {
    const int wave = std::max(next_[first], next_[second]);
    if (inverse_masses_[first].linear > 0) next_[first] = wave + 1;
    if (inverse_masses_[second].linear > 0) next_[second] = wave + 1;
    return wave;
  }

 private:
  std::span<const InverseMass> inverse_masses_;
  std::vector<int> next_;
};

}  // namespace sweeplab
