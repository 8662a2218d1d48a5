#pragma once

#include <vector>

#include "physics/geometry/space/convex3.hpp"
#include "physics/problem/friction_cone.hpp"
#include "view/figure/camera.hpp"

namespace sweeplab {

// Outlines of things in space, as they look.

/// The convex hull of some pixels.
std::vector<Vec2> outline_round(std::vector<Vec2> points);

/// Of a friction cone seen from above, with a size of 1.
std::vector<Vec2> rim_of(const FrictionCone& cone);

/// All that is within `radius` of a segment. It is all in pixels.
std::vector<Vec2> stadium_round(Vec2 from, Vec2 to, double radius);

/// Of a convex part, in pixels.
std::vector<Vec2> silhouette_of(const Convex3& part, const Viewport& viewport);

}  // namespace sweeplab
