#pragma once

#include "physics/problem/problem.hpp"

namespace sweeplab {

/// Forces that cancel each other, like two feet of a box that squeeze the ground between them.
struct SelfStress {
  int row = 0;  ///< Its force on this row is 1, and that of every other in the list is 0.
  std::vector<double> forces;
};

/// Whether w_i = 0, or in a conical block w_t = 0, as nearly as an exact answer shows. `scale` is
/// the problem's `force_scale`.
bool row_holds(const Problem& solved, int i, double scale);

/// A basis of those that could be added to an exact answer, limits aside: contacts that are open
/// get no force, and those that slide stay on the edge of their cones.
std::vector<SelfStress> self_stresses(const Problem& solved);

}  // namespace sweeplab
