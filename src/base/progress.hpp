#pragma once

#include <functional>

namespace sweeplab {

/// Tells whoever waits for a long task how far it has got.
using Progress = std::function<void(int done, int total)>;

}  // namespace sweeplab
