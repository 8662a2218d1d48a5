#pragma once

#include "physics/fast/body_table.hpp"
#include "physics/fast/near_pairs.hpp"
#include "physics/fast/pair_bundles.hpp"
#include "physics/world/collision.hpp"

namespace sweeplab {

/// The twin of `CollisionDetector`, in the plane. It settles the pairs of loose boxes and discs
/// several at a time. Any other pair, and any that may be about to meet, goes to the plain code.
class DetectorTwin final : public CollisionDetector {
 public:
  bool is_on = true;  ///< It is turned off for stepping by hand.

 private:
  /// In place of a number of discs, for what goes to the plain code.
  static constexpr int unbundled = 3;
  /// Where a pair is among the bundles of its kind.
  struct Ticket {
    int first = 0;
    int second = 0;
    int discs = 0;  // Or `unbundled`.
    int place = 0;
  };
  static constexpr int pairs_a_batch = 256;  // Their bundles stay in the nearest cache.

  void find_overlaps(std::span<const Bounds> boxes,
                     std::vector<std::pair<int, int>>& pairs) override;
  void collide_pairs(const State& state, std::span<const double> margins, Paths paths) override;

  void read_bodies(const State& state, Paths paths);
  void collide_batch(std::span<const std::pair<int, int>> batch, std::span<const double> margins);
  /// Whether `look_ahead` would surely leave the pair's manifold as it is.
  bool is_settled(const Ticket& ticket) const;
  void add_contacts(const Ticket& ticket);

  /// What a pair reads of each body in this call.
  struct Mover {
    int discs = 0;       // 1 for a disc, 0 for a box, and `unbundled` for anything else.
    int index = 0;       // As a bundle has it.
    Twist move = {};     // A disc's turn does not count.
    double turning = 0;  // How far its corners swing.
    double skin = 0;
  };

  NearPairs near_pairs_;
  BodyTable bodies_;
  std::vector<Mover> movers_;
  std::vector<Circle> circles_;
  std::vector<Ticket> tickets_;
  std::array<std::vector<PairBundle>, unbundled + 1>
      bundles_;  // By `discs`. The last is never solved.
};

}  // namespace sweeplab
