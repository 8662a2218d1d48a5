#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "physics/geometry/broad_phase_record.hpp"

namespace sweeplab {

/// Throws InputError if so many pairs would exhaust the memory.
void limit_pairs(std::size_t pairs);

/// Puts pairs of indices, which are all below `boxes`, in ascending order. It uses `unsorted`
/// up.
void sort_pairs(std::span<std::pair<int, int>> unsorted, int boxes,
                std::vector<std::pair<int, int>>& pairs);

/// Whether a box can take part in a broad phase.
inline bool is_usable(const Bounds& box) {
  return !box.empty() && std::isfinite(box.size().x + box.size().y);
}

/// Finds overlapping boxes in time proportional to their number, whatever their sizes.
///
/// There is one grid for each size class, a factor of four apart. A box is filed once, under the
/// cell of its low corner, in a grid whose cells are at least as large as it is. Cells that are
/// neighbours along x hash to neighbouring slots, so a search reads a few short runs of memory.
class SpatialHash {
 public:
  /// Boxes that are empty or not finite are left out.
  void build(std::span<const Bounds> boxes);

  /// Calls `found(index)` once for each box that overlaps `box`.
  template <class Found>
  void search(const Bounds& box, Found&& found) const {
    for (const Grid& grid : grids_)
      search_grid(grid, box, 0, Unwatched{}, [&](const Entry& entry) { found(entry.index); });
  }

  /// Every overlapping pair (i, j) with i < j, in ascending order.
  void find_pairs(std::vector<std::pair<int, int>>& pairs);

  /// The same, and tells the record where each box was filed, and of every test.
  void record_pairs(BroadPhaseRecord& record);

  /// The cell size of the grid that holds the most boxes.
  double main_cell_size() const;

 private:
  struct Entry {
    Bounds box;
    int index = 0;
    int row = 0;
  };
  struct Grid {
    Vec2 largest;  // No box in this grid is wider or taller.
    double cells_per_metre = 0;
    std::vector<Entry> entries;  // Sorted by slot.
    std::vector<int> starts;     // Of each slot's entries.

    static constexpr double offset = 1 << 29;  // Makes truncation round down.

    int cell(double coordinate) const {
      return static_cast<int>(std::clamp(coordinate * cells_per_metre + offset, 0.0, 2 * offset));
    }
    Vec2 corner_of(int column, int row) const {
      return Vec2{column - offset, row - offset} / cells_per_metre;
    }
    int slots() const { return count(starts) - 1; }
    int slot(int column, int row) const {
      const auto mixed = (static_cast<std::uint32_t>(row) * 2654435761U) >> 8U;
      return static_cast<int>((mixed + static_cast<std::uint32_t>(column)) &
                              static_cast<std::uint32_t>(slots() - 1));
    }
    void sort_into_slots(std::vector<Entry>& scratch);
  };

  /// A search that nobody records. Its calls compile to nothing.
  struct Unwatched {
    void begin(const Entry& /*searcher*/) {}
    void look(const Grid& /*grid*/, int /*column*/, int /*columns*/, int /*row*/,
              int /*last_row*/) {}
    static bool test(const Entry& entry, const Bounds& box) { return entry.box.overlaps(box); }
  };
  struct Watched;

  void find_pairs(std::vector<std::pair<int, int>>& pairs, auto watcher);

  /// Leaves out the boxes filed below `least_row`.
  static void search_grid(const Grid& grid, const Bounds& box, int least_row, auto&& watcher,
                          auto&& found) {
    if (grid.entries.empty() || box.empty()) return;
    const Vec2 low = box.low - (1 + 1e-9) * grid.largest;
    const int first_column = grid.cell(low.x);
    const int columns = grid.cell(box.high.x) - first_column + 1;
    const int first_row = std::max(least_row, grid.cell(low.y));
    const int last_row = grid.cell(box.high.y);
    watcher.look(grid, first_column, columns, first_row, last_row);
    if (static_cast<double>(columns) * (last_row - first_row + 1) >= count(grid.entries)) {
      for (const Entry& entry : grid.entries)
        if (entry.row >= least_row && watcher.test(entry, box)) found(entry);
      return;
    }
    for (int row = first_row; row <= last_row; ++row) {
      const auto scan = [&](int from_slot, int to_slot) {
        for (int e = grid.starts[from_slot]; e < grid.starts[to_slot]; ++e)
          if (watcher.test(grid.entries[e], box) && grid.entries[e].row == row)
            found(grid.entries[e]);
      };
      const int slot = grid.slot(first_column, row);
      scan(slot, std::min(slot + columns, grid.slots()));
      if (slot + columns > grid.slots()) scan(0, slot + columns - grid.slots());
    }
  }

  int boxes_ = 0;
  std::vector<Grid> grids_;  // From the finest up.
  std::vector<Entry> scratch_;
  std::vector<std::pair<int, int>> unsorted_;
};

}  // namespace sweeplab
