#pragma once

#include <optional>

#include "physics/geometry/space/convex3.hpp"

namespace sweeplab {

// Two convex things are apart if their shadows on some axis are. For polyhedra it is enough to try
// the normals of the faces, and the cross product of an edge of each.

struct FaceAxis {
  int face = 0;
  double gap = -infinity;
};

struct EdgeAxis {
  int of_a = 0;
  int of_b = 0;
  Vec3 normal = {};  ///< From a to b.
  double gap = -infinity;
};

/// The face of `own` with the greatest gap. The search ends at the first whose gap is over
/// `enough`.
FaceAxis best_face_of(const Convex3& own, const Convex3& other, double enough = infinity);

/// The same among pairs of edges. `a` is a hull, and `b` is a hull or a capsule.
EdgeAxis best_edges_of(const Convex3& a, const Convex3& b);
/// The same for two hulls, and quicker. It is right only if the best gap is over `wanted`. The
/// faces are each hull's best.
EdgeAxis best_edges_over(double wanted, const Convex3& a, int face_of_a, const Convex3& b,
                         int face_of_b);

/// Between a hull and the core of a sphere or a capsule. Nothing if that core reaches into the
/// hull.
std::optional<NearestPoints> nearest_to_core(const Convex3& hull, const Convex3& round);

}  // namespace sweeplab
