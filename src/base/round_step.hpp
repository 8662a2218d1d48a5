#pragma once

#include <cmath>
#include <initializer_list>

namespace sweeplab {

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
inline double round_step(double rough) {
  const double power = std::pow(10, std::floor(std::log10(rough)));
  for (const double multiple : {1, 2, 5})
    if (multiple * power >= rough * (1 - 1e-9)) return multiple * power;
  return 10 * power;
}

}  // namespace sweeplab
