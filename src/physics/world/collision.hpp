#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "physics/geometry/manifold.hpp"
#include "physics/geometry/spatial_hash.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

struct Contact {
  int a = 0;  ///< Always the lower index.
  int b = 0;
  Vec2 normal;  ///< From a to b.
  Vec2 point;
  double gap = 0;
  int manifold = 0;
  int feature = 0;  ///< Tells it from the other contacts of the same two bodies, step after step.
};

inline double pair_friction(const Body& a, const Body& b) {
  return a.friction == b.friction ? a.friction : std::sqrt(a.friction * b.friction);
}
inline double pair_restitution(const Body& a, const Body& b) {
  return std::max(a.restitution, b.restitution);
}

/// Collision detection for rigid shapes, chain particles and grounds. It keeps nothing between
/// calls but memory.
class CollisionDetector {
 public:
  /// The broad phase: pairs of bodies whose boxes, each grown by its margin, overlap.
  void find_pairs(const State& state, std::span<const double> margins);

  /// The narrow phase, on the pairs just found: contacts whose gap is within the two margins, in
  /// the scene's order.
  void find_contacts(const State& state, std::span<const double> margins,
                     std::vector<Contact>& contacts);

  /// Both phases.
  void detect(const State& state, std::span<const double> margins, std::vector<Contact>& contacts) {
    if (!state.world->is_column()) find_pairs(state, margins);
    find_contacts(state, margins, contacts);
  }

  const std::vector<std::pair<int, int>>& pairs() const { return pairs_; }
  double cell_size() const { return hash_.main_cell_size(); }

 private:
  struct PlacedPiece {
    int first = 0;
    int size = 0;
    Bounds box;
  };
  Bounds place_body(const State& state, int body, double margin);
  std::span<const Corner> corners_of(const PlacedPiece& piece) const {
    return std::span(corners_).subspan(piece.first, piece.size);
  }
  void collide_pair(const State& state, int first, int second, double margin);
  void collide_with_ground(const State& state, int ground, int body, double margin);
  void add(const Manifold& manifold, int from, int to, int pieces);

  SpatialHash hash_;
  std::vector<Corner> corners_;  // Of every convex piece, in the world's coordinates.
  std::vector<PlacedPiece> pieces_;
  std::vector<int> first_piece_;
  std::vector<Bounds> boxes_;
  std::vector<std::pair<int, int>> pairs_;
  std::vector<Contact> contacts_;
  int manifolds_ = 0;
};

}  // namespace sweeplab
