#pragma once

#include "physics/trees/recursions.hpp"
#include "physics/world/push.hpp"

namespace sweeplab {

/// A tree as it is at the start of a step.
struct MovingTree {
  /// If the bodies' velocities would break its joints, they are replaced by the nearest that do
  /// not. That is what the joints' impulses would do, and those are taken to last for a time h.
  MovingTree(Tree shape, const State& state, Vec2 gravity, double h);

  int freedoms() const { return count(tree.q); }
  /// M⁻¹ τ
  std::vector<double> response_to(std::span<const double> tau) const {
    return articulated.solve(pose, tau);
  }
  /// The q̈ that gravity and the loads would give it at rest.
  std::vector<double> falling() const;
  /// The q̈ that its speeds alone give it.
  std::vector<double> coasting() const;
  /// Newton-Euler with q̈ = 0, whose τ is Γ.
  NewtonEuler bias_forces() const {
    return {pose, BiasTerms(pose, speeds, weights), std::vector<double>(freedoms())};
  }
  /// Adds the forces in its links and joints, if its nodes get `pushed` besides their weights. They
  /// are drawn where the bodies are in `state`.
  void add_reactions(const State& state, std::vector<Twist> pushed,
                     std::vector<Push>& pushes) const;

  Tree tree;
  Pose pose;
  ArticulatedBodies articulated;
  std::vector<double> speeds;  ///< q̇
  std::vector<Twist> weights;  ///< With any loads, at each node's origin.
  std::vector<Twist> jolts;    ///< The forces that stand for the velocities that were replaced.
};

/// A world in joint coordinates, at the start of a step. Its unknowns are the trees' q̇, one tree
/// after another.
struct JointSpace {
  JointSpace(const State& state, Vec2 gravity, double h);

  Forest forest;  ///< Its trees have been moved into `trees`.
  std::vector<MovingTree> trees;
};

/// Each tree's q, less what it was in `start`. A link's angle is taken within half a turn.
std::vector<std::vector<double>> travelled_since(const State& start, const State& now);

}  // namespace sweeplab
