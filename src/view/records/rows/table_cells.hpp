#pragma once

#include <string>

#include "view/plot/look.hpp"

namespace sweeplab {

/// A drawing that is as tall as it needs to be, and the row under the pointer, or −1.
struct DrawnTable {
  double height = 0;
  int row_at_pointer = -1;
};

/// With as many digits as fit.
std::string fitting_number(const Look& look, double value, Type type, double room);

/// The first of `shown` consecutive indices that keep `wanted` in the middle.
int window_start(int wanted, int shown, int size);

}  // namespace sweeplab
