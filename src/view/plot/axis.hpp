#pragma once

#include <string>
#include <vector>

#include "base/math.hpp"

namespace sweeplab {

/// Maps values to pixels along one side of a plot.
struct Axis {
  struct Tick {
    double value = 0;
    std::string label;
  };

  bool log = false;
  double low = 0;
  double high = 1;
  double from_pixel = 0;
  double to_pixel = 1;
  std::vector<Tick> ticks;

  /// On a log axis, zero sits at the low end.
  double pixel(double value) const;
  double value(double pixel) const;
};

struct AxisWish {
  bool log = false;
  bool whole_numbers = false;
  bool round_ends = true;
  int most_ticks = 5;
};

/// An axis that covers [low, high], with round numbers for ticks. Its pixels are left to be set.
Axis make_axis(double low, double high, const AxisWish& wish);

}  // namespace sweeplab
