#pragma once

#include "physics/geometry/spatial_hash.hpp"

namespace sweeplab {

/// The twin of `SpatialHash::find_pairs`, for boxes that make one crowd.
///
/// The plane is cut into level strips, and a box is filed in each that it reaches, in order from
/// left to right. It then need only be tested against the few that follow it in the same strip.
class Strips {
 public:
  /// False if the boxes are so unevenly spread that the hash would be quicker.
  bool find_pairs(std::span<const Bounds> boxes, std::vector<std::pair<int, int>>& pairs);

 private:
  /// The cells that a box covers, with both ends counted in. There are none if it is not usable.
  struct Cover {
    int left = 0;
    int right = 0;
    int bottom = 0;
    int top = -1;
  };
  struct Entry {
    Bounds box;
    int index = 0;
    int end_cell = 0;     // The first that is wholly to its right.
    int starts_here = 0;  // 1 in its lowest strip.
  };

  /// Returns how many cells a strip has, or 0 if there would be too many entries.
  int find_covers(std::span<const Bounds> boxes);
  void file(std::span<const Bounds> boxes, int columns);

  std::vector<Cover> covers_;
  std::vector<int> starts_;  // Of each cell's entries.
  std::vector<Entry> entries_;
  std::vector<std::pair<int, int>> unsorted_;
};

}  // namespace sweeplab
