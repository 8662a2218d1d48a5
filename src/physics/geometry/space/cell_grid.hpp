#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/space.hpp"

namespace sweeplab {

/// The broad phase in space. It finds overlapping boxes in time proportional to their number.
///
/// As in the plane's `SpatialHash`, there is a grid for each class of size, and a box is filed
/// under the cell of its low corner. Here the boxes are sorted by cell, so each line of cells is
/// one run.
class CellGrid {
 public:
  /// Every overlapping pair (i, j) with i < j, in ascending order. Boxes that are empty or not
  /// finite are left out.
  void find_pairs(std::span<const Bounds3> boxes, std::vector<std::pair<int, int>>& pairs);

  /// Of the grid that holds the most boxes.
  double main_cell_size() const;

 private:
  struct Entry {
    std::uint64_t cell = 0;
    int index = 0;
  };
  struct Level {
    double cell_size = 0;
    std::vector<Entry> entries;  // Sorted by cell.
    std::vector<Bounds3> boxes;  // In the same order.

    std::array<std::uint64_t, 3> place_of(const Vec3& point) const;
    void pair_within(std::vector<std::pair<int, int>>& pairs) const;
    void pair_with(const Bounds3& box, int index, std::vector<std::pair<int, int>>& pairs) const;
  };

  std::vector<Level> levels_;  // From the finest up.
  std::vector<std::pair<int, int>> unsorted_;
};

}  // namespace sweeplab
