#pragma once

#include <bitset>
#include <memory>
#include <span>
#include <vector>

#include "base/disjoint_sets.hpp"
#include "physics/methods/method.hpp"

namespace sweeplab {

/// The energy account of an island: some bodies that are tied together, or have been near each
/// other. Nothing outside an island can have given it energy, but for motors, loads and kinematic
/// bodies, whose work is counted. All the energies are in joules.
struct Account {
  int body = 0;  ///< The first.

  double energy = 0;        ///< Now.
  double allowed = 0;       ///< What it began with.
  double credit = 0;        ///< Work that was done on it, and that it has not lost again.
  double at_stake = 0;      ///< The most that has been free to become motion.
  double start_height = 0;  ///< Gravity's part of what it began with.
  double stillness = 0;     ///< Less kinetic energy than this is no motion to speak of.

  double most_motion = 0;  ///< The most kinetic energy that it has had.

  // Since it last met anything that takes energy.
  int calm_frames = 0;
  double calm_energy = 0;  ///< What it should still have.
  double calm_motion = 0;  ///< The most kinetic energy.
  double lost = 0;

  bool may_have_sunk = false;  ///< In the last frame.
  bool began_at_rest = false;
  bool has_failed = false;
  std::bitset<static_cast<int>(TroubleKind::diverges)> unwatched = {};  ///< By kind.

  double gained() const { return energy - allowed - credit; }
};

/// Keeps an account for each island of a run. Islands merge, and never part again.
class Ledger {
 public:
  Ledger() = default;
  Ledger(const State& state, const StepSettings& settings);

  /// Starts every account afresh, after the user has done something to the same bodies.
  void reopen(const State& state, const StepSettings& settings);
  /// Enters one frame, which took `dt` seconds.
  void enter(const State& before, const State& state, const StepSettings& settings, double dt,
             std::span<const Exchange> exchanges);

  std::vector<Account> accounts;
  /// An index into them, or −1 for a fixed body.
  int island_of(int body) const { return (*island_of_)[body]; }
  std::size_t bytes() const { return accounts.capacity() * sizeof(Account); }

 private:
  struct Stock;
  std::vector<Stock> take_stock(const State& state, const StepSettings& settings) const;
  /// The accounts of each set become one.
  void merge(DisjointSets& sets);
  void merge_near_islands(const State& before, const State& state, double dt);

  std::shared_ptr<const std::vector<int>> island_of_;  // Shared from frame to frame.
  Vec3 gravity_;
};

}  // namespace sweeplab
