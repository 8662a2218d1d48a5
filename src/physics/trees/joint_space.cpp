#include "physics/trees/joint_space.hpp"

#include "base/cancel.hpp"
#include "physics/constraints/constraint.hpp"

namespace sweeplab {

// A joint's impulse does no work along any coordinate. So it leaves the momentum along each as it
// was, and M q̇ must equal that.
MovingTree::MovingTree(Tree shape, const State& state, Vec2 gravity, double h)
    : tree(std::move(shape)),
      pose(pose_of(tree, tree.q)),
      articulated(pose),
      weights(pose.size()),
      jolts(pose.size()) {
  std::vector<Twist> momenta(pose.size());
  for (int i = 0; i < count(pose); ++i) {
    const int index = tree.nodes[i].body;
    if (index == TreeNode::none) continue;
    const Body& body = state.world->bodies[index];
    const Twist& v = state.bodies[index].velocity;
    momenta[i] = force_before({body.mass * v.linear, body.inertia * v.angular}, pose[i].arm);
    weights[i] = force_before(Twist{body.mass * gravity} + in_plane(body.load), pose[i].arm);
  }
  std::vector<double> along_coordinates(freedoms());
  add_joint_forces(pose, momenta, along_coordinates);
  speeds = response_to(along_coordinates);

  const std::vector<Twist> motions = motions_of(pose, speeds);
  for (int i = 0; i < count(pose); ++i)
    jolts[i] = (1 / h) * (momenta[i] - pose[i].inertia * motions[i]);
}

std::vector<double> MovingTree::falling() const {
  std::vector<double> tau(freedoms());
  add_joint_forces(pose, weights, tau);
  return response_to(tau);
}

std::vector<double> MovingTree::coasting() const {
  return articulated.solve(pose, BiasTerms(pose, speeds), std::vector<double>(freedoms()))
      .of_joints;
}

// Joint coordinates never need these forces, so they cost two passes more: one for q̈, and then
// Newton-Euler for the forces that it takes.
void MovingTree::add_reactions(const State& state, std::vector<Twist> pushed,
                               std::vector<Push>& pushes) const {
  for (int i = 0; i < count(pose); ++i) pushed[i] += weights[i] + jolts[i];
  const BiasTerms bias(pose, speeds, pushed);
  const std::vector<double> no_forces(freedoms());
  const NewtonEuler needed(pose, bias, articulated.solve(pose, bias, no_forces).of_joints);

  const World& world = *state.world;
  for (int i = 0; i < count(pose); ++i) {
    const TreeNode& node = tree.nodes[i];
    if (!node.tie) continue;
    const auto add = [&](Push::Kind kind, const auto& tie, const Vec3& on_a, const Vec3& on_b,
                         Twist on_child) {
      const Twist3 force = (node.body == tie.b ? 1 : -1) * on_child;
      add_with_reaction(pushes,
                        {kind, world.bodies[tie.b].id, world.bodies[tie.a].id, tie.id, on_b,
                         force.linear, force.angular},
                        on_a);
    };
    if (node.tie->kind == Source::Kind::link) {
      const Link& link = world.links[node.tie->index];
      add(Push::Kind::link, link, state.to_world(link.a, link.anchor_a),
          state.to_world(link.b, link.anchor_b), {needed.forces[i].linear});
      continue;
    }
    // A joint's torque is taken about its anchor on b, and a slide may have carried a's away.
    const Joint& joint = world.joints[node.tie->index];
    const Vec2 at = joint.constraint->place(ends_of(state, joint));
    const Vec2 slid = node.body == joint.b ? Vec2{} : pose[i].own(tree.q) * pose[i].freedom.linear;
    Twist force = force_before(needed.forces[i], slid);
    if (node.kind == TreeNode::Kind::hinge) force.angular = 0;  // It would be only rounding.
    add(Push::Kind::joint, joint, at, at, force);
  }
}

JointSpace::JointSpace(const State& state, Vec2 gravity, double h) : forest(state) {
  trees.reserve(forest.trees.size());
  for (Tree& tree : std::exchange(forest.trees, {})) {
    give_way(10 * count(tree.nodes));
    trees.emplace_back(std::move(tree), state, gravity, h);
  }
}

std::vector<std::vector<double>> travelled_since(const State& start, const State& now) {
  State then = now;
  for (int i = 0; i < count(now.bodies); ++i)
    if (const std::optional<int> same = start.world->index_of(now.world->bodies[i].id))
      then.bodies[i] = start.bodies[*same];
  const Forest at_first(then);
  const Forest at_last(now);

  std::vector<std::vector<double>> travels;
  for (int t = 0; t < count(at_last.trees); ++t) {
    const Tree& tree = at_last.trees[t];
    std::vector<double>& q = travels.emplace_back(tree.q);
    for (const TreeNode& node : tree.nodes) {
      if (node.coordinate == TreeNode::none) continue;
      q[node.coordinate] -= at_first.trees[t].q[node.coordinate];
      const bool is_of_link =
          node.tie ? node.tie->kind == Source::Kind::link
                   : node.kind == TreeNode::Kind::hinge && node.body == TreeNode::none;
      if (is_of_link) q[node.coordinate] = std::remainder(q[node.coordinate], 2 * pi);
    }
  }
  return travels;
}

}  // namespace sweeplab
