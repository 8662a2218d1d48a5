#pragma once

#include "physics/trees/pose.hpp"

// The three recursions of Featherstone's "Rigid Body Dynamics Algorithms". A tree moves by
//
//     M(q) q̈ + Γ(q, q̇) = τ
//
// where Γ is the bias force, and τ has any further force along each coordinate, such as Jᵀ c.
//
// The book takes all its vectors about one origin, with spatial accelerations. Here each node's are
// about its own joint, with the ordinary acceleration of that point. The results are the same, but
// a hinge's torque can be read off directly, and a long chain loses no digits to large levers.
//
// Each keeps what it found at every node, and that is what the window steps through.
namespace sweeplab {

/// All that Γ is made from. Each has one entry for every node.
struct BiasTerms {
  /// At rest, and with no forces.
  explicit BiasTerms(const Pose& pose) : accelerations(pose.size()), forces(pose.size()) {}
  /// At these joint speeds. `applied` has a force at each node's origin, or is empty.
  BiasTerms(const Pose& pose, std::span<const double> speeds, std::span<const Twist> applied = {});

  /// What the speeds alone add to the acceleration of its origin: the centripetal −θ̇² d, as the
  /// parent swings it round at a reach d, and the Coriolis term of a slide.
  std::vector<Twist> accelerations;
  /// What its body needs even if its origin has no acceleration: the centripetal −m θ̇² r, less the
  /// applied force.
  std::vector<Twist> forces;
};

/// Recursive Newton-Euler: the forces that a given q̈ needs. With q̈ = 0, τ is Γ.
struct NewtonEuler {
  NewtonEuler(const Pose& pose, const BiasTerms& bias, std::span<const double> wanted);

  std::vector<Twist> accelerations;  ///< Of each node's origin.
  std::vector<Twist> own_forces;     ///< What its own body needs.
  std::vector<Twist> forces;         ///< What its joint does to all that hangs from it.
  std::vector<double> tau;
};

/// The composite-rigid-body algorithm, which gives M. It takes time in proportion to n².
struct CompositeBodies {
  explicit CompositeBodies(const Pose& pose);

  /// Calls `visit(j, M_ij)` for a node's own coordinate, and for each on the way to the root. The
  /// other entries of its row, up to the diagonal, are zero.
  void for_each_entry(const Pose& pose, int node, const auto& visit) const {
    Twist force = inertias[node] * pose[node].freedom;
    for (int i = node; i != TreeNode::none && pose[node].coordinate != TreeNode::none;
         i = pose[i].parent) {
      if (pose[i].coordinate != TreeNode::none)
        visit(pose[i].coordinate, dot(pose[i].freedom, force));
      force = force_before(force, pose[i].reach);
    }
  }

  /// Of each node and all that hangs from it, with those joints locked.
  std::vector<SpatialInertia> inertias;
};

/// The articulated-body algorithm, which gives q̈ = M⁻¹ (τ − Γ) in time proportional to n, and never
/// forms M. The inertias depend on q alone, so they serve for any number of solves.
struct ArticulatedBodies {
  explicit ArticulatedBodies(const Pose& pose);

  struct Answer {
    std::vector<Twist> forces;         ///< What each subtree needs, if its origin is held still.
    std::vector<double> spare;         ///< What is left of each node's τ, once that is met.
    std::vector<Twist> accelerations;  ///< Of each node's origin.
    std::vector<double> of_joints;     ///< q̈
  };
  Answer solve(const Pose& pose, const BiasTerms& bias, std::span<const double> tau) const;
  /// M⁻¹ τ
  std::vector<double> solve(const Pose& pose, std::span<const double> tau) const {
    return solve(pose, BiasTerms(pose), tau).of_joints;
  }

  /// Of each node and all that hangs from it, with those joints free.
  std::vector<SpatialInertia> inertias;
  /// The same as the parent feels it, through a joint that gives way.
  std::vector<SpatialInertia> handed_in;
  std::vector<Twist> resistances;  ///< The force for a unit q̈ of the node's own joint.
  std::vector<double> pivots;      ///< The part of that along the joint.
};

}  // namespace sweeplab
