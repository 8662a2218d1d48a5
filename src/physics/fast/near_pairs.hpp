#pragma once

#include "physics/fast/strips.hpp"

namespace sweeplab {

/// Spares the broad phase its search while the bodies hardly move. This is a Verlet list: the pairs
/// whose boxes would overlap if each were a little larger. As long as every box stays within its
/// larger one, no other pair can overlap, and only these need be tested.
class NearPairs {
 public:
  /// As `Strips::find_pairs`.
  bool find_pairs(std::span<const Bounds> boxes, std::vector<std::pair<int, int>>& pairs);

 private:
  bool holds(std::span<const Bounds> boxes) const;

  Strips strips_;
  std::vector<Bounds> larger_;
  std::vector<std::pair<int, int>> near_;
  bool has_list_ = false;
};

}  // namespace sweeplab
