#include "physics/trees/recursions.hpp"

namespace sweeplab {

BiasTerms::BiasTerms(const Pose& pose, std::span<const double> speeds,
                     std::span<const Twist> applied)
    : BiasTerms(pose) {
  std::vector<double> spins(pose.size());
  for (int i = 0; i < count(pose); ++i) {
    const PosedNode& node = pose[i];
    const double parents = node.parent == TreeNode::none ? 0 : spins[node.parent];
    const Twist sliding = node.own(speeds) * node.freedom;
    spins[i] = parents + sliding.angular;
    accelerations[i].linear = 2 * parents * perp(sliding.linear) - square(parents) * node.reach;
    forces[i].linear = -node.mass * square(spins[i]) * node.arm;
    if (!applied.empty()) forces[i] = forces[i] - applied[i];
  }
}

// Outwards, each node takes its parent's acceleration, and adds its own joint's. Newton's law then
// gives the force that its body needs. Inwards, each joint must supply that, and also whatever the
// joints beyond it supply.
NewtonEuler::NewtonEuler(const Pose& pose, const BiasTerms& bias, std::span<const double> wanted)
    : accelerations(pose.size()), own_forces(pose.size()), tau(wanted.size()) {
  for (int i = 0; i < count(pose); ++i) {
    const PosedNode& node = pose[i];
    accelerations[i] =
        node.carried(accelerations) + bias.accelerations[i] + node.own(wanted) * node.freedom;
    own_forces[i] = node.inertia * accelerations[i] + bias.forces[i];
  }
  forces = own_forces;
  for (int i = count(pose) - 1; i >= 0; --i) {
    const PosedNode& node = pose[i];
    if (node.coordinate != TreeNode::none) tau[node.coordinate] = dot(node.freedom, forces[i]);
    node.hand_in(forces[i], forces);
  }
}

// Column i of M is the τ that gives q̈_i = 1 and no other joint any, from rest. All that hangs from
// joint i then moves as one rigid body, so its inertias can simply be added up.
CompositeBodies::CompositeBodies(const Pose& pose) : inertias(pose.size()) {
  for (int i = count(pose) - 1; i >= 0; --i) {
    inertias[i] += pose[i].inertia;
    if (pose[i].parent != TreeNode::none)
      inertias[pose[i].parent] += inertias[i].before(pose[i].reach);
  }
}

// Say that a subtree needs the force Î a + p, when its origin has the acceleration a. With S the
// joint's freedom, a = a₀ + S q̈, where a₀ comes from the parent. Along S the joint supplies only τ:
//
//     Sᵀ (Î (a₀ + S q̈) + p) = τ,    so    q̈ = (τ − Sᵀ p − (Î S)ᵀ a₀) / (Sᵀ Î S)
//
// Put that q̈ back in, and the force depends on a₀ alone, through Î − (Î S)(Î S)ᵀ / (Sᵀ Î S). That
// is what the parent feels. So this is Gaussian elimination, from the leaves in, and has no
// fill-in.
ArticulatedBodies::ArticulatedBodies(const Pose& pose)
    : inertias(pose.size()), handed_in(pose.size()), resistances(pose.size()), pivots(pose.size()) {
  for (int i = count(pose) - 1; i >= 0; --i) {
    const PosedNode& node = pose[i];
    inertias[i] += node.inertia;
    resistances[i] = inertias[i] * node.freedom;
    pivots[i] = dot(node.freedom, resistances[i]);
    handed_in[i] = node.coordinate == TreeNode::none ? inertias[i]
                                                     : inertias[i].less(resistances[i], pivots[i]);
    if (node.parent != TreeNode::none) inertias[node.parent] += handed_in[i].before(node.reach);
  }
}

ArticulatedBodies::Answer ArticulatedBodies::solve(const Pose& pose, const BiasTerms& bias,
                                                   std::span<const double> tau) const {
  Answer answer{bias.forces, std::vector<double>(pose.size()), std::vector<Twist>(pose.size()),
                std::vector<double>(tau.size())};
  auto& [forces, spare, accelerations, of_joints] = answer;
  for (int i = count(pose) - 1; i >= 0; --i) {
    const PosedNode& node = pose[i];
    Twist felt = forces[i] + handed_in[i] * bias.accelerations[i];
    if (node.coordinate != TreeNode::none) {
      spare[i] = node.own(tau) - dot(node.freedom, forces[i]);
      felt += (spare[i] / pivots[i]) * resistances[i];
    }
    node.hand_in(felt, forces);
  }
  for (int i = 0; i < count(pose); ++i) {
    const PosedNode& node = pose[i];
    accelerations[i] = node.carried(accelerations) + bias.accelerations[i];
    if (node.coordinate == TreeNode::none) continue;
    of_joints[node.coordinate] = (spare[i] - dot(resistances[i], accelerations[i])) / pivots[i];
    accelerations[i] += of_joints[node.coordinate] * node.freedom;
  }
  return answer;
}

}  // namespace sweeplab
