#pragma once

#include <hwy/targets.h>

#include <cstdint>
#include <vector>

namespace sweeplab {

/// Keeps the tuned loops to one instruction set, while it lasts.
class SimdChoice {
 public:
  explicit SimdChoice(std::int64_t target) { hwy::SetSupportedTargetsForTest(target); }
  ~SimdChoice() { hwy::SetSupportedTargetsForTest(0); }
  SimdChoice(const SimdChoice&) = delete;
  SimdChoice& operator=(const SimdChoice&) = delete;

  /// Those that were built, and that this processor has.
  static std::vector<std::int64_t> all() {
    std::vector<std::int64_t> targets;
    for (std::int64_t left = HWY_TARGETS & (hwy::SupportedTargets() | HWY_STATIC_TARGET); left != 0;
         left &= left - 1)
      targets.push_back(left & -left);
    return targets;
  }
};

}  // namespace sweeplab
