#pragma once

#include "base/space.hpp"
#include "scene/section.hpp"

namespace sweeplab {

// Checks that shapes share, in the plane and in space. Both throw PlacedError.

/// It is zero for a static or a kinematic shape. `bulk` is its area or its volume.
double mass_of_single(const Section& object, double bulk, const Twist3& velocity,
                      const Twist3& load);

/// How many cells of a pile fit side by side.
int places_across_bin(const Section& pile, double width, double cell);

}  // namespace sweeplab
