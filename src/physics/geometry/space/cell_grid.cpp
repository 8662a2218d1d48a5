#include "physics/geometry/space/cell_grid.hpp"

#include <algorithm>
#include <numeric>

#include "physics/geometry/spatial_hash.hpp"

namespace sweeplab {
namespace {

// A cell's number has 21 bits for each axis, with x lowest. Boxes beyond that share the last cells.
constexpr std::uint64_t next_line = 1U << 21U;
constexpr std::uint64_t next_layer = next_line * next_line;

constexpr std::uint64_t cell_at(std::uint64_t x, std::uint64_t y, std::uint64_t z) {
  return x + next_line * y + next_layer * z;
}

double longest_side(const Bounds3& box) {
  return std::max({box.size().x, box.size().y, box.size().z, 1e-9});
}

bool can_be_filed(const Bounds3& box) { return !box.empty() && std::isfinite(length(box.size())); }

}  // namespace

std::array<std::uint64_t, 3> CellGrid::Level::place_of(const Vec3& point) const {
  const auto along = [&](double coordinate) {
    return static_cast<std::uint64_t>(std::clamp(coordinate / cell_size + 0x1p20, 1.0, 0x1p21 - 2));
  };
  return {along(point.x), along(point.y), along(point.z)};
}

// A box can overlap only those of the cells round its own. Half of those come earlier, and will
// have looked at it already. The rest are five runs, and the start of each only ever moves on.
void CellGrid::Level::pair_within(std::vector<std::pair<int, int>>& pairs) const {
  constexpr std::array lines{std::uint64_t{0}, next_line, next_layer - next_line, next_layer,
                             next_layer + next_line};
  std::array<int, lines.size()> starts{};
  for (int i = 0; i < count(entries); ++i) {
    starts[0] = i + 1;
    for (int line = 0; line < count(lines); ++line) {
      const std::uint64_t middle = entries[i].cell + lines[line];
      while (starts[line] < count(entries) && entries[starts[line]].cell + 1 < middle)
        ++starts[line];
      for (int k = starts[line]; k < count(entries) && entries[k].cell <= middle + 1; ++k)
        if (boxes[i].overlaps(boxes[k]))
          pairs.emplace_back(std::minmax(entries[i].index, entries[k].index));
    }
    limit_pairs(pairs.size());
  }
}

void CellGrid::Level::pair_with(const Bounds3& box, int index,
                                std::vector<std::pair<int, int>>& pairs) const {
  const auto test = [&](std::ptrdiff_t k) {
    if (box.overlaps(boxes[k])) pairs.emplace_back(std::minmax(index, entries[k].index));
  };
  if (count(entries) < 16) {
    for (int k = 0; k < count(entries); ++k) test(k);
    return;
  }
  const auto [x, y, z] = place_of(box.grown(cell_size).low);
  const auto last = place_of(box.high);
  for (std::uint64_t layer = z; layer <= last[2]; ++layer)
    for (std::uint64_t line = y; line <= last[1]; ++line)
      for (auto entry =
               std::ranges::lower_bound(entries, cell_at(x, line, layer), {}, &Entry::cell);
           entry != entries.end() && entry->cell <= cell_at(last[0], line, layer); ++entry)
        test(entry - entries.begin());
  limit_pairs(pairs.size());
}

void CellGrid::find_pairs(std::span<const Bounds3> boxes, std::vector<std::pair<int, int>>& pairs) {
  double smallest = infinity;
  for (const Bounds3& box : boxes)
    if (can_be_filed(box)) smallest = std::min(smallest, longest_side(box));
  for (Level& level : levels_) {
    level.entries.clear();
    level.boxes.clear();
    level.cell_size = 0;
  }
  for (int i = 0; i < count(boxes); ++i) {
    if (!can_be_filed(boxes[i])) continue;
    const int level = std::ilogb(std::clamp(longest_side(boxes[i]) / smallest, 1.0, 1e18)) / 2;
    if (level >= count(levels_)) levels_.resize(level + 1);
    levels_[level].entries.push_back({0, i});
    levels_[level].cell_size =
        std::max(levels_[level].cell_size, (1 + 1e-9) * longest_side(boxes[i]));
  }

  unsorted_.clear();
  for (int k = count(levels_) - 1; k >= 0; --k) {
    Level& level = levels_[k];
    for (Entry& entry : level.entries) {
      const auto [x, y, z] = level.place_of(boxes[entry.index].low);
      entry.cell = cell_at(x, y, z);
    }
    std::ranges::sort(level.entries, {}, &Entry::cell);
    for (const Entry& entry : level.entries) level.boxes.push_back(boxes[entry.index]);
    level.pair_within(unsorted_);
    // A small box looks for the large ones, never the reverse, so it visits only a few cells.
    for (int coarser = k + 1; coarser < count(levels_); ++coarser)
      for (const Entry& entry : level.entries)
        levels_[coarser].pair_with(boxes[entry.index], entry.index, unsorted_);
  }
  sort_pairs(unsorted_, count(boxes), pairs);
}

double CellGrid::main_cell_size() const {
  const auto fullest = std::ranges::max_element(
      levels_, {}, [](const Level& level) { return level.entries.size(); });
  return fullest == levels_.end() ? 0 : fullest->cell_size;
}

}  // namespace sweeplab
