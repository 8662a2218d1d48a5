#pragma once

#include <bit>
#include <cstdint>

#include "physics/constraints/problem.hpp"

// Groups of rows that cannot affect each other, and so could all be updated at once.
namespace sweeplab {

/// Greedy graph colouring: each pair of bodies in turn takes the first colour that neither of the
/// two has yet. A fixed body passes nothing on, so it may have a colour many times.
class BodyColours {
 public:
  explicit BodyColours(std::span<const InverseMass> inverse_masses)
      : inverse_masses_(inverse_masses), used_(inverse_masses.size()) {}

  int take(int first, int second) {
    Used& a = used_[first];
    Used& b = used_[second];
    int colour = std::countr_one(a.early | b.early);
    if (colour == early_colours) colour += std::max(a.late, b.late);
    if (inverse_masses_[first].linear > 0) a.add(colour);
    if (inverse_masses_[second].linear > 0) b.add(colour);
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

  std::span<const InverseMass> inverse_masses_;
  std::vector<Used> used_;
};

/// The rows of one joint, or of one face in contact, share a colour, and are taken in turn within
/// it.
inline bool go_together(const Row& row, const Row& next) {
  return row.first == next.first && row.second == next.second && row.manifold == next.manifold &&
         (row.manifold >= 0 || row.source == next.source);
}

/// The colour of each row, from 0. In a matrix that is given, rows i and j have different colours
/// if A_ij or A_ji is not zero.
std::vector<int> colours_of(const Problem& problem);

}  // namespace sweeplab
