#include "physics/geometry/broad_phases.hpp"

#include <map>

#include "base/cancel.hpp"
#include "physics/geometry/spatial_hash.hpp"

namespace sweeplab {
namespace {

using MoveKind = BroadPhaseRecord::Move::Kind;

/// The test that every broad phase is built from. It keeps a pair of boxes that passes.
bool test_boxes(BroadPhaseRecord& record, int a, int b, const Bounds& region = {}) {
  const bool overlaps = record.box_of(a).overlaps(record.box_of(b));
  record.note_test(a, b, overlaps, region);
  if (overlaps && !record.is_node(a) && !record.is_node(b))
    record.pairs.emplace_back(std::minmax(a, b));
  return overlaps;
}

// N (N − 1) / 2 tests, wherever the boxes are.
void try_all_pairs(BroadPhaseRecord& record, std::span<const int> boxes) {
  for (int i = 1; i < count(boxes); ++i) {
    give_way(i / 10);
    for (int j = 0; j < i; ++j) test_boxes(record, boxes[j], boxes[i]);
  }
}

/// The lowest and highest cell that a box covers, each as a column and a row.
Bounds cells_under(const Bounds& box, double size) {
  const auto cell_of = [size](Vec2 p) {
    return Vec2{std::floor(p.x / size), std::floor(p.y / size)};
  };
  return {cell_of(box.low), cell_of(box.high)};
}

double choose_cell_size(const BroadPhaseRecord& record, std::span<const int> boxes,
                        std::optional<double> wanted) {
  constexpr double most_entries = 2e5;
  constexpr double farthest_cell = 1e9;
  std::vector<double> sides;
  for (const int i : boxes)
    sides.push_back(std::max(record.boxes[i].size().x, record.boxes[i].size().y));
  std::ranges::sort(sides);
  double size = wanted.value_or(std::max(2 * sides[sides.size() / 2], 1e-3));
  const auto is_too_fine = [&] {
    double entries = 0;
    for (const int i : boxes) {
      const Bounds cells = cells_under(record.boxes[i], size);
      if (std::max(length(cells.low), length(cells.high)) > farthest_cell) return true;
      entries += (cells.size().x + 1) * (cells.size().y + 1);
    }
    return entries > most_entries + 4.0 * count(boxes);
  };
  for (int doubling = 0; doubling < 1100 && is_too_fine(); ++doubling) size *= 2;
  return size;
}

// Two boxes that overlap must share a cell. So file each in every cell that it covers, and test
// only those that meet in one. A pair may share several cells, and is tested in the first.
void use_uniform_grid(BroadPhaseRecord& record, std::span<const int> boxes) {
  const double size = record.cell_size;
  const auto area_of = [size](const Bounds& cells) {
    return Bounds{size * cells.low, size * (cells.high + Vec2{1, 1})};
  };
  std::map<std::pair<int, int>, std::vector<int>> lists;  // By row, and then by column.
  for (const int i : boxes) {
    const Bounds cells = cells_under(record.boxes[i], size);
    for (auto row = static_cast<int>(cells.low.y); row <= cells.high.y; ++row)
      for (auto column = static_cast<int>(cells.low.x); column <= cells.high.x; ++column) {
        lists[{row, column}].push_back(i);
        ++record.entries;
      }
    record.note({.kind = MoveKind::file, .a = i, .region = area_of(cells)});
  }
  record.cells = count(lists);

  for (const auto& [place, list] : lists) {
    const Vec2 cell{1.0 * place.second, 1.0 * place.first};
    for (int i = 1; i < count(list); ++i)
      for (int j = 0; j < i; ++j)
        if (cells_under(record.boxes[list[i]].within(record.boxes[list[j]]), size).low == cell)
          test_boxes(record, list[j], list[i], area_of({cell, cell}));
  }
}

// Two boxes that overlap must overlap along x. So sweep a line from left to right, and keep a list
// of the boxes that it is crossing. Each new box is tested against those alone.
void sweep_and_prune(BroadPhaseRecord& record, std::vector<int> boxes) {
  std::ranges::stable_sort(boxes, {}, [&](int i) { return record.boxes[i].low.x; });
  std::vector<int> crossed;
  for (const int i : boxes) {
    const auto ended = std::ranges::stable_partition(
        crossed, [&](int j) { return record.boxes[j].high.x >= record.boxes[i].low.x; });
    const std::vector<int> dropped(ended.begin(), ended.end());
    crossed.erase(ended.begin(), ended.end());
    record.note({.kind = MoveKind::sweep, .a = i, .others = crossed, .dropped = dropped});
    for (const int j : crossed) test_boxes(record, j, i);
    crossed.push_back(i);
  }
}

/// Returns the number of the box or node that holds them all.
int build_box_tree(BroadPhaseRecord& record, std::span<int> boxes) {
  if (boxes.size() == 1) return boxes[0];
  Bounds whole;
  for (const int i : boxes) whole.include(record.boxes[i]);
  const bool along_x = whole.size().x >= whole.size().y;
  std::ranges::stable_sort(boxes, {}, [&](int i) {
    return along_x ? record.boxes[i].centre().x : record.boxes[i].centre().y;
  });

  const int index = count(record.nodes);
  const int number = count(record.boxes) + index;
  record.nodes.push_back({whole});
  record.note({.kind = MoveKind::split, .a = number});
  const int left = build_box_tree(record, boxes.first(boxes.size() / 2));
  const int right = build_box_tree(record, boxes.subspan(boxes.size() / 2));
  record.nodes[index] = {whole, left, right};
  return number;
}

/// Finds the pairs that have one box under a, and the other under b.
void test_subtrees(BroadPhaseRecord& record, int a, int b) {
  if (!test_boxes(record, a, b) || (!record.is_node(a) && !record.is_node(b))) return;
  const auto perimeter = [&](int number) {
    return record.is_node(number) ? record.box_of(number).size().x + record.box_of(number).size().y
                                  : -1;
  };
  const bool opens_a = perimeter(a) >= perimeter(b);
  const BroadPhaseRecord::Node& opened = record.node(opens_a ? a : b);
  for (const int child : {opened.left, opened.right})
    test_subtrees(record, opens_a ? child : a, opens_a ? b : child);
}

// If two nodes' boxes do not overlap, then nothing in one overlaps anything in the other. And every
// pair of boxes is parted by exactly one node, so each node tests its two children against each
// other.
//
// Ours: a node is split at its median box, along its longer side, and the tree is built afresh.
// Box2D keeps its tree from step to step, and inserts enlarged boxes one at a time.
void use_box_tree(BroadPhaseRecord& record, std::vector<int> boxes) {
  build_box_tree(record, boxes);
  for (const BroadPhaseRecord::Node& node : record.nodes)
    test_subtrees(record, node.left, node.right);
}

}  // namespace

BroadPhaseRecord run_broad_phase(BroadPhase way, std::span<const Bounds> boxes,
                                 const BroadPhaseOptions& options) {
  BroadPhaseRecord record(boxes, options.most_moves);
  std::vector<int> usable;
  for (int i = 0; i < count(boxes); ++i)
    if (is_usable(boxes[i])) usable.push_back(i);
  if (usable.empty()) return record;

  if (way == BroadPhase::grid) {
    SpatialHash hash;
    hash.build(boxes);
    hash.record_pairs(record);
  } else if (way == BroadPhase::uniform_grid) {
    record.cell_size = choose_cell_size(record, usable, options.cell_size);
    use_uniform_grid(record, usable);
  } else if (way == BroadPhase::all_pairs) {
    try_all_pairs(record, usable);
  } else if (way == BroadPhase::sweep_and_prune) {
    sweep_and_prune(record, usable);
  } else {
    use_box_tree(record, usable);
  }
  std::ranges::sort(record.pairs);
  return record;
}

}  // namespace sweeplab
