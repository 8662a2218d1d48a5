#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "base/math.hpp"

namespace sweeplab {

/// What a broad phase did, move by move.
struct BroadPhaseRecord {
  struct Move {
    enum class Kind {
      file,   ///< Box a goes into the cells of `region`.
      look,   ///< Box a looks for others in the cells of `region`.
      sweep,  ///< The sweep reaches box a. `dropped` leave its list, and `others` remain.
      split,  ///< Node a is split.
      test,   ///< a is tested against b. In a grid, `region` is where they met.
    };
    Kind kind = Kind::test;
    int a = 0;
    int b = 0;
    bool overlaps = false;
    Bounds region = {};
    std::vector<int> others = {};
    std::vector<int> dropped = {};
  };
  /// A box round two others.
  struct Node {
    Bounds box;
    int left = 0;
    int right = 0;
  };

  /// Only the first `most_moves` moves are kept, but the counts are always complete.
  BroadPhaseRecord(std::span<const Bounds> all, int most_moves)
      : boxes(all.begin(), all.end()), room(most_moves) {}

  void note(Move move) {
    ++all_moves;
    if (count(moves) < room) moves.push_back(std::move(move));
  }
  void note_test(int a, int b, bool overlaps, const Bounds& region = {}) {
    ++tests;
    if (count(moves) < room) return note({Move::Kind::test, a, b, overlaps, region});
    ++all_moves;
  }
  /// A tree's nodes are numbered on from the boxes.
  bool is_node(int number) const { return number >= count(boxes); }
  const Node& node(int number) const { return nodes[number - count(boxes)]; }
  const Bounds& box_of(int number) const {
    return is_node(number) ? node(number).box : boxes[number];
  }

  std::vector<Bounds> boxes;  ///< Any that is empty takes no part.
  int room;
  std::vector<Move> moves;
  std::int64_t all_moves = 0;
  std::int64_t tests = 0;
  std::vector<std::pair<int, int>> pairs;  ///< Each (i, j) has i < j, and they ascend.
  std::vector<Node> nodes;                 ///< The root comes first.
  double cell_size = 0;
  int entries = 0;  ///< How often a box was filed in a cell.
  int cells = 0;    ///< How many have a box, in the uniform grid.
};

}  // namespace sweeplab
