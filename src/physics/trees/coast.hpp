#pragma once

#include "physics/trees/tree.hpp"

namespace sweeplab {

/// Moves q and q̇ on by a time h, as the tree would move with no forces on it at all. Returns how
/// many passes of the articulated-body algorithm that took.
int coast(const Tree& tree, double h, std::vector<double>& q, std::vector<double>& speeds);

}  // namespace sweeplab
