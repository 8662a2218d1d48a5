#pragma once

namespace sweeplab {

/// The range of a field's slider, where that is narrower than what may be typed.
struct SliderRange {
  double min = 0;
  double max = 0;
  bool log = false;
};

}  // namespace sweeplab
