#pragma once

#include <span>

#include "physics/geometry/space/convex3.hpp"

namespace sweeplab {

/// Parts that are flush make one surface, and nothing may trip on what lies between them.
struct FlushSurface {
  const Convex3& own;
  std::span<const Convex3> neighbours;
  double tolerance = 0;  ///< The highest step that counts as none.

  /// Drops the manifold of `own` and another part if it is buried in the surface. If an open face
  /// of `own` is nearly as close, it takes that instead. The normal is out of `own`.
  Manifold3 keep_to_it(const Manifold3& manifold, const Convex3& other, double margin,
                       double nearly) const;
};

}  // namespace sweeplab
