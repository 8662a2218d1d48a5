#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

#include "base/math.hpp"

namespace sweeplab {

/// Seeded random numbers that are the same everywhere; the standard distributions are not.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  double uniform(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_() >> 11U) * 0x1p-53;
  }
  int below(int limit) { return static_cast<int>(engine_() % static_cast<std::uint64_t>(limit)); }

  template <class T>
  void shuffle(std::vector<T>& items) {
    for (int i = count(items) - 1; i > 0; --i) std::swap(items[i], items[below(i + 1)]);
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace sweeplab
