#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "physics/problem/problem.hpp"

// Groups of rows that cannot affect each other, and so could all be updated at once.
namespace sweeplab {

/// Greedy graph colouring: each row in turn takes the first colour that none of its bodies has yet.
/// A fixed body passes nothing on, so it is left out.
class BodyColours {
 public:
  explicit BodyColours(int bodies) : used_(bodies) {}

  int take(std::span<const int> moving_bodies) {
    Used all;
    for (const int body : moving_bodies)
      all = {all.early | used_[body].early, std::max(all.late, used_[body].late)};
    int colour = std::countr_one(all.early);
    if (colour == early_colours) colour += all.late;
    for (const int body : moving_bodies) used_[body].add(colour);
    return colour;
  }

 private:
  /// These have a bit each. A body that touches more than that just counts on from its last.
  static constexpr int early_colours = 64;

  struct Used {
    std::uint64_t early = 0;
    int late = 0;

    void add(int colour) {
      if (colour < early_colours)
        early |= std::uint64_t{1} << static_cast<unsigned>(colour);
      else
        late = colour - early_colours + 1;
    }
  };

  std::vector<Used> used_;
};

/// The rows of one block, of one joint, or of one face in contact share a colour, and are taken in
/// turn within it.
inline bool go_together(const Problem& problem, int i, int j) {
  const Source& one = problem.block_of(i).source;
  const Source& other = problem.block_of(j).source;
  return problem.rows[i].block == problem.rows[j].block ||
         (one.is_tie() ? one.kind == other.kind && one.index == other.index
                       : problem.rows[i].manifold >= 0 &&
                             problem.rows[i].manifold == problem.rows[j].manifold);
}

/// The colour of each row, from 0. In a matrix that is given, rows i and j have different colours
/// if A_ij or A_ji is not zero.
std::vector<int> colours_of(const Problem& problem);

}  // namespace sweeplab
