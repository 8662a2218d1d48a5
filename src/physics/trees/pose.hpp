#pragma once

#include "physics/trees/spatial.hpp"
#include "physics/trees/tree.hpp"

namespace sweeplab {

/// A node, for some q. All its vectors are in the world's axes.
struct PosedNode {
  int parent = TreeNode::none;
  int coordinate = TreeNode::none;
  Vec2 origin;
  double angle = 0;
  Vec2 reach;  ///< From the parent's origin to its own.
  Vec2 arm;    ///< From its origin to its body's centre.
  /// Its motion against its parent, at a joint speed of 1. A weld's is zero.
  Twist freedom;
  double mass = 0;
  SpatialInertia inertia;  ///< Of its own body, about its origin.

  /// Its own entry of q, or of a vector like q.
  double own(std::span<const double> values) const {
    return coordinate == TreeNode::none ? 0 : values[coordinate];
  }
  /// The parent's motion, at this node's origin. The world has none.
  Twist carried(std::span<const Twist> motions) const {
    return parent == TreeNode::none ? Twist{} : motion_at(motions[parent], reach);
  }
  /// Adds a force at this node's origin to the parent's.
  void hand_in(const Twist& force, std::span<Twist> forces) const {
    if (parent != TreeNode::none) forces[parent] += force_before(force, reach);
  }
};

using Pose = std::vector<PosedNode>;

/// Places each node from its parent, so that no joint can be open.
Pose pose_of(const Tree& tree, std::span<const double> q);

/// Each node's motion at its origin, for these joint speeds.
std::vector<Twist> motions_of(const Pose& pose, std::span<const double> speeds);

/// The transpose of that: adds what forces at the nodes' origins come to, along each coordinate.
void add_joint_forces(const Pose& pose, std::vector<Twist> forces, std::span<double> sums);

/// ½ q̇ᵀ M q̇
double kinetic_energy(const Pose& pose, std::span<const double> speeds);

/// Gives the tree's bodies their positions and velocities.
void place_bodies(const Tree& tree, const Pose& pose, std::span<const double> speeds, State& state);

}  // namespace sweeplab
