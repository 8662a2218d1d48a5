#pragma once

#include "physics/geometry/space/convex3.hpp"

namespace sweeplab {

/// η: lengths that differ by less are taken as equal, so that rounding cannot make a choice
/// flicker.
inline double tolerance_of(const Convex3& a, const Convex3& b) {
  return 1e-4 * std::min(a.size, b.size);
}

/// One number for two, with the 20 bits that a contact's key has room for.
inline int feature_of(int one, int other) {
  return static_cast<int>(
      ((static_cast<unsigned>(one) * 40503U + static_cast<unsigned>(other)) * 2654435761U) >> 12U);
}

/// Cuts the face of another hull that faces this one, by this one's sides. `own` may be a ground,
/// which has no sides.
Manifold3 clip_to_face(const Convex3& own, int face, const Convex3& other, double margin);

}  // namespace sweeplab
