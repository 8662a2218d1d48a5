#pragma once

#include "base/disjoint_sets.hpp"
#include "physics/fast/collision.hpp"
#include "physics/methods/setup.hpp"
#include "physics/methods/trouble.hpp"
#include "physics/solvers/solver.hpp"

namespace sweeplab {

/// Finds the contacts that a step will need.
class ContactFinder {
 public:
  /// Those on the paths that the bodies would take if nothing pushed them. What the solver would do
  /// wrongly through a contact that stays open is withheld from it.
  void foresee(const State& state, const StepSettings& settings, AcrossGap solver,
               std::vector<Contact>& contacts);

  /// Holds the contacts against the paths that the bodies really took, from `start` to `end`. If
  /// they were so wrong that the step should be solved again, it mends them, and says what was
  /// wrong.
  std::optional<RetryCause> revise(const State& start, const State& end,
                                   std::vector<Contact>& contacts);

  void use_twin(bool is_on) { detector_.is_on = is_on; }
  const CollisionDetector& detector() const { return detector_; }
  /// How far round each body it looked.
  std::span<const double> margins() const { return margins_; }

 private:
  using Group = std::span<const Contact>;  // The contacts between two convex parts.

  void withhold_open_contacts(const State& state, AcrossGap solver,
                              std::vector<Contact>& contacts) const;
  /// Bodies that touch or are tied make an island, and each island is judged by itself.
  void find_islands(const World& world, std::span<const Contact> contacts);
  /// The deepest overlap that earlier steps have left in the body's island.
  double left_unsolved(int body) const { return left_unsolved_[island_of_[body]]; }
  std::vector<bool> islands_that_blew_up(const State& start) const;
  bool mark_deflected_bodies(const State& start, std::span<const Contact> contacts);

  // These put a group's contacts into `revised_`.
  std::optional<RetryCause> revise_group(const State& start, Group had, Group wanted);
  void keep(Group group);
  void keep_missed(Group had, Group wanted);
  /// After `earlier` contacts of the same group.
  void keep_as_swung(Group group, int earlier);
  bool keep_swung_corners(const State& start, Group had, double skin);

  /// To first order, at the end of the paths taken.
  double least_gap(const State& start, Group group) const;
  bool is_false(const State& start, Group had, double skin) const;

  DetectorTwin detector_;
  double fall_ = 0;  // h² g
  DisjointSets sets_;
  std::vector<int> island_of_;
  std::vector<double> left_unsolved_;  // By island.
  std::vector<Twist3> expected_;       // Each body's move through the step.
  std::vector<Twist3> coasting_;
  std::vector<Twist3> taken_;
  std::vector<double> margins_;
  std::vector<int> in_doubt_;
  std::vector<bool> tied_;
  std::vector<bool> deflected_;
  std::vector<Contact> wanted_;
  std::vector<Contact> revised_;
};

}  // namespace sweeplab
