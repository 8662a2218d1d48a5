#pragma once

#include "physics/settings/shared.hpp"
#include "physics/world/collision.hpp"

namespace sweeplab {

/// Whether a step's contacts depend on where the bodies are going.
inline bool looks_ahead(const World& world, const Settings& settings) {
  return world.content == Content::objects && settings[setting::speculative] && world.can_overlap();
}

/// Finds the contacts that a step will need.
class ContactFinder {
 public:
  /// Those on the paths that the bodies would take if nothing pushed them.
  void foresee(const State& state, const StepSettings& settings, std::vector<Contact>& contacts);
  /// Whether the contact closes on those paths.
  bool will_touch(const State& state, const Contact& contact) const;
  /// Holds the contacts against the paths that the bodies really took, from `start` to `end`. Adds
  /// those that were missing, and takes out those that pushed from afar. False if all was well.
  bool revise(const State& start, std::span<const BodyState> end, const StepSettings& settings,
              std::vector<Contact>& contacts);

 private:
  using Group = std::span<const Contact>;  // The contacts between two convex parts.

  /// Distances by which a step is out in any case.
  struct Errors {
    double fall = 0;           // h² g
    double left_unsolved = 0;  // The deepest overlap that earlier solves have left.

    /// A method that leaves overlaps of its own is not run again for a smaller one.
    double tolerated_by(const Body& body) const {
      return std::min(left_unsolved, 0.2 * body.thickness());
    }
  };
  bool mark_strays(const State& start, const Errors& errors);
  /// Adds the group's contacts to `revised_`. True if they differ enough to solve again.
  bool revise_group(const State& start, Group had, Group wanted, const Errors& errors);

  CollisionDetector detector_;
  std::vector<Twist> expected_;  // Each body's move through the step.
  std::vector<Twist> coasting_;
  std::vector<Twist> taken_;
  std::vector<double> margins_;
  std::vector<int> in_doubt_;
  std::vector<bool> tied_;
  std::vector<bool> strays_;
  std::vector<Contact> wanted_;
  std::vector<Contact> revised_;
};

}  // namespace sweeplab
