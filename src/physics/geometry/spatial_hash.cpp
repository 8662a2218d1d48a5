#include "physics/geometry/spatial_hash.hpp"

#include <bit>
#include <numeric>

#include "base/errors.hpp"

namespace sweeplab {
namespace {

double extent(const Bounds& box) { return std::max(box.size().x, box.size().y); }

}  // namespace

void limit_pairs(std::size_t pairs) {
  if (pairs > 5'000'000)
    throw InputError(
        "more than 5 million pairs of bodies are in reach of each other; spread the bodies out, or "
        "lower dt");
}

// Two counting sorts: by j, and then by i, which keeps the order of the first among equals.
void sort_pairs(std::span<std::pair<int, int>> unsorted, int boxes,
                std::vector<std::pair<int, int>>& pairs) {
  std::vector<int> next_of_i(boxes + 1);
  std::vector<int> next_of_j(boxes + 1);
  for (const auto& [i, j] : unsorted) {
    ++next_of_i[i + 1];
    ++next_of_j[j + 1];
  }
  std::partial_sum(next_of_i.begin(), next_of_i.end(), next_of_i.begin());
  std::partial_sum(next_of_j.begin(), next_of_j.end(), next_of_j.begin());
  pairs.resize(unsorted.size());
  for (const auto& pair : unsorted) pairs[next_of_j[pair.second]++] = pair;
  for (const auto& pair : pairs) unsorted[next_of_i[pair.first]++] = pair;
  pairs.assign(unsorted.begin(), unsorted.end());
}

void SpatialHash::Grid::sort_into_slots(std::vector<Entry>& scratch) {
  cells_per_metre = 1 / std::max({largest.x, largest.y, 1e-9});
  starts.assign(std::bit_ceil(2 * entries.size()) + 1, 0);
  for (Entry& entry : entries) {
    entry.row = cell(entry.box.low.y);
    ++starts[slot(cell(entry.box.low.x), entry.row)];
  }
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  scratch.resize(entries.size());
  for (const Entry& entry : entries)
    scratch[--starts[slot(cell(entry.box.low.x), entry.row)]] = entry;
  entries.swap(scratch);
}

void SpatialHash::build(std::span<const Bounds> boxes) {
  boxes_ = count(boxes);
  double smallest = infinity;
  for (const Bounds& box : boxes)
    if (is_usable(box)) smallest = std::min(smallest, std::max(extent(box), 1e-9));
  for (Grid& grid : grids_) {
    grid.entries.clear();
    grid.largest = {};
  }
  for (int i = 0; i < count(boxes); ++i) {
    if (!is_usable(boxes[i])) continue;
    const int level = std::ilogb(std::clamp(extent(boxes[i]) / smallest, 1.0, 1e18)) / 2;
    if (level >= count(grids_)) grids_.resize(level + 1);
    Grid& grid = grids_[level];
    grid.entries.push_back({boxes[i], i, 0});
    grid.largest = {std::max(grid.largest.x, boxes[i].size().x),
                    std::max(grid.largest.y, boxes[i].size().y)};
  }
  for (Grid& grid : grids_) grid.sort_into_slots(scratch_);
}

void SpatialHash::find_pairs(std::vector<std::pair<int, int>>& pairs, auto watcher) {
  // A small box looks for the large ones, never the reverse, so it visits only a few cells. Among
  // boxes of one size, the lower looks for the upper.
  unsorted_.clear();
  for (int level = 0; level < count(grids_); ++level)
    for (const Entry& entry : grids_[level].entries) {
      const auto add = [&](const Entry& other) {
        unsorted_.emplace_back(std::minmax(entry.index, other.index));
      };
      watcher.begin(entry);
      search_grid(grids_[level], entry.box, entry.row, watcher, [&](const Entry& other) {
        if (entry.row < other.row || entry.index < other.index) add(other);
      });
      for (int coarser = level + 1; coarser < count(grids_); ++coarser)
        search_grid(grids_[coarser], entry.box, 0, watcher, add);
      limit_pairs(unsorted_.size());
    }

  sort_pairs(unsorted_, boxes_, pairs);
}

void SpatialHash::find_pairs(std::vector<std::pair<int, int>>& pairs) {
  find_pairs(pairs, Unwatched{});
}

struct SpatialHash::Watched {
  BroadPhaseRecord& record;
  int searcher = 0;
  Bounds region = {};

  void begin(const Entry& entry) { searcher = entry.index; }
  void look(const Grid& grid, int column, int columns, int row, int last_row) {
    region = {grid.corner_of(column, row), grid.corner_of(column + columns, last_row + 1)};
    record.note({.kind = BroadPhaseRecord::Move::Kind::look, .a = searcher, .region = region});
  }
  bool test(const Entry& entry, const Bounds& box) {
    const bool overlaps = Unwatched::test(entry, box);
    record.note_test(searcher, entry.index, overlaps, region);
    return overlaps;
  }
};

void SpatialHash::record_pairs(BroadPhaseRecord& record) {
  std::vector<Bounds> cells(boxes_);
  for (const Grid& grid : grids_)
    for (const Entry& entry : grid.entries) {
      const int column = grid.cell(entry.box.low.x);
      cells[entry.index] = {grid.corner_of(column, entry.row),
                            grid.corner_of(column + 1, entry.row + 1)};
      ++record.entries;
    }
  for (int i = 0; i < boxes_; ++i)
    if (!cells[i].empty())
      record.note({.kind = BroadPhaseRecord::Move::Kind::file, .a = i, .region = cells[i]});
  record.cell_size = main_cell_size();
  find_pairs(record.pairs, Watched{record});
}

double SpatialHash::main_cell_size() const {
  const auto fullest =
      std::ranges::max_element(grids_, {}, [](const Grid& grid) { return grid.entries.size(); });
  return fullest == grids_.end() ? 0 : 1 / fullest->cells_per_metre;
}

}  // namespace sweeplab
