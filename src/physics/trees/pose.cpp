#include "physics/trees/pose.hpp"

namespace sweeplab {

Pose pose_of(const Tree& tree, std::span<const double> q) {
  Pose pose(tree.nodes.size());
  std::vector<Mat2> frames(pose.size());
  for (int i = 0; i < count(pose); ++i) {
    const TreeNode& node = tree.nodes[i];
    const bool on_world = node.parent == TreeNode::none;
    const Mat2 parents_frame = on_world ? identity : frames[node.parent];
    PosedNode& posed = pose[i];
    posed.parent = node.parent;
    posed.coordinate = node.coordinate;
    posed.freedom = {parents_frame * node.axis, node.kind == TreeNode::Kind::hinge ? 1.0 : 0.0};
    posed.reach = parents_frame * node.offset + posed.own(q) * posed.freedom.linear;
    posed.origin = (on_world ? Vec2{} : pose[node.parent].origin) + posed.reach;
    posed.angle =
        (on_world ? 0 : pose[node.parent].angle) + node.turn + posed.own(q) * posed.freedom.angular;
    frames[i] = rotation(posed.angle);
    posed.arm = frames[i] * node.centre;
    posed.mass = node.mass;
    posed.inertia = SpatialInertia{node.mass * identity, {}, node.inertia}.before(posed.arm);
  }
  return pose;
}

std::vector<Twist> motions_of(const Pose& pose, std::span<const double> speeds) {
  std::vector<Twist> motions(pose.size());
  for (int i = 0; i < count(pose); ++i)
    motions[i] = pose[i].carried(motions) + pose[i].own(speeds) * pose[i].freedom;
  return motions;
}

void add_joint_forces(const Pose& pose, std::vector<Twist> forces, std::span<double> sums) {
  for (int i = count(pose) - 1; i >= 0; --i) {
    const PosedNode& node = pose[i];
    if (node.coordinate != TreeNode::none) sums[node.coordinate] += dot(node.freedom, forces[i]);
    node.hand_in(forces[i], forces);
  }
}

double kinetic_energy(const Pose& pose, std::span<const double> speeds) {
  const std::vector<Twist> motions = motions_of(pose, speeds);
  double energy = 0;
  for (int i = 0; i < count(pose); ++i) energy += dot(motions[i], pose[i].inertia * motions[i]) / 2;
  return energy;
}

void place_bodies(const Tree& tree, const Pose& pose, std::span<const double> speeds,
                  State& state) {
  const std::vector<Twist> motions = motions_of(pose, speeds);
  for (int i = 0; i < count(pose); ++i) {
    const int body = tree.nodes[i].body;
    if (body == TreeNode::none) continue;
    BodyState& placed = state.bodies[body];
    placed = {pose[i].origin + pose[i].arm, pose[i].angle, motion_at(motions[i], pose[i].arm)};
    // A particle's node turns with its link, but a point has no angle.
    if (state.world->bodies[body].is_point()) placed.angle = placed.velocity.angular = 0;
  }
}

}  // namespace sweeplab
