#pragma once

#include <span>
#include <vector>

#include "physics/geometry/space/convex3.hpp"
#include "view/figure/camera.hpp"

namespace sweeplab {

/// The order in which to draw convex parts, so that each covers those behind it. Parts that cannot
/// be seen are left out.
std::vector<int> painting_order(std::span<const Convex3> parts, const Viewport& viewport);

}  // namespace sweeplab
