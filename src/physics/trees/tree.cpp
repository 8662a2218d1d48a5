#include "physics/trees/tree.hpp"

#include "base/disjoint_sets.hpp"
#include "physics/constraints/joint.hpp"

namespace sweeplab {
namespace {

using NodeKind = TreeNode::Kind;

/// A tie that a tree could hold.
struct Branch {
  Source tie;
  int a = 0;
  int b = 0;
  int object = 0;
  NodeKind kind = NodeKind::hinge;
};

/// Nothing for a joint of the user's own that holds some other set of measures.
std::optional<NodeKind> kind_of_joint(const Joint& joint) {
  const JointConstraint* own = as_joint(joint);
  if (own == nullptr) return std::nullopt;
  const auto holds_just = [own](const decltype(JointType::held)& measures) {
    return std::ranges::is_permutation(own->type.held, measures);
  };
  if (holds_just({&measure::pin_x, &measure::pin_y})) return NodeKind::hinge;
  if (holds_just({&measure::across, &measure::angle})) return NodeKind::slide;
  if (holds_just({&measure::pin_x, &measure::pin_y, &measure::angle})) return NodeKind::weld;
  return std::nullopt;
}

/// In the order in which they are offered to the trees.
std::vector<Branch> branches_of(const World& world) {
  std::vector<Branch> branches;
  for (int i = 0; i < count(world.links); ++i)
    if (const Link& link = world.links[i]; !link.elasticity && !link.is_rope)
      branches.push_back({{Source::Kind::link, i}, link.a, link.b, link.object});
  for (int i = 0; i < count(world.joints); ++i) {
    const Joint& joint = world.joints[i];
    if (const std::optional<NodeKind> kind = kind_of_joint(joint))
      branches.push_back({{Source::Kind::joint, i}, joint.a, joint.b, joint.object, *kind});
  }
  std::erase_if(branches, [&](const Branch& branch) {
    return world.bodies[branch.a].is_kinematic() || world.bodies[branch.b].is_kinematic();
  });
  std::ranges::stable_sort(branches, {}, [](const Branch& branch) {
    return std::pair(branch.kind != NodeKind::weld, branch.object);
  });
  return branches;
}

/// Adds one tree to a forest, node by node.
class TreeGrower {
 public:
  TreeGrower(const State& state, Forest& forest)
      : state_(state), forest_(forest), tree_(forest.trees.emplace_back()) {}

  void add_floating_base(int body) {
    const BodyState& root = state_.bodies[body];
    int last = add({.kind = NodeKind::slide, .axis = {1, 0}}, root.position.x);
    last = add({.kind = NodeKind::slide, .parent = last, .axis = {0, 1}}, root.position.y);
    if (!state_.world->bodies[body].is_point()) add({.parent = last}, root.angle);
    seat(body, {}, std::nullopt);
  }

  /// The branch's other end must be static, or else be in the tree already.
  void add_child(const Branch& branch, int child) {
    if (branch.tie.kind == Source::Kind::link)
      add_link(branch, child);
    else
      add_joint(branch, child);
  }

 private:
  /// A hinge at a point of a body, for something to hang from.
  TreeNode node_on(int body, Vec2 anchor) const {
    if (state_.world->bodies[body].fixed()) return {.offset = state_.to_world(body, anchor)};
    const int parent = forest_.seats[body].node;
    return {.parent = parent, .offset = tree_.nodes[parent].centre + anchor};
  }

  double angle_of(int node) const { return node == TreeNode::none ? 0 : angles_[node]; }

  void add_link(const Branch& branch, int child) {
    const Link& link = state_.world->links[branch.tie.index];
    const int parent = child == link.b ? link.a : link.b;
    const Vec2 on_parent = in_plane(child == link.b ? link.anchor_a : link.anchor_b);
    const Vec2 on_child = in_plane(child == link.b ? link.anchor_b : link.anchor_a);
    const Vec2 e = state_.to_world(child, on_child) - state_.to_world(parent, on_parent);
    const TreeNode hinge = node_on(parent, on_parent);
    const int rod =
        add(hinge, std::remainder(elementary::atan2(e.y, e.x) - angle_of(hinge.parent), 2 * pi));
    if (state_.world->bodies[child].is_point()) return seat(child, {link.length, 0}, branch.tie);
    add({.parent = rod, .offset = {link.length, 0}}, state_.bodies[child].angle - angle_of(rod));
    seat(child, -on_child, branch.tie);
  }

  // If b is the parent, then q is minus the joint's own measure.
  void add_joint(const Branch& branch, int child) {
    const Joint& joint = state_.world->joints[branch.tie.index];
    const JointFrame& frame = as_joint(joint)->frame;
    const bool from_a = child == joint.b;
    const int parent = from_a ? joint.a : joint.b;
    const double sign = from_a ? 1 : -1;

    TreeNode node = node_on(parent, in_plane(from_a ? frame.anchor_a : frame.anchor_b));
    const double of_scenery = node.parent == TreeNode::none ? state_.bodies[parent].angle : 0;
    node.kind = branch.kind;
    node.turn = of_scenery + sign * frame.first_angle;
    if (node.kind == NodeKind::slide)
      node.axis = rotation(from_a ? of_scenery : node.turn) * in_plane(frame.axis_in_a);
    const JointMeasure& free = node.kind == NodeKind::slide ? measure::along : measure::angle;
    add(node, sign * free.value(frame, ends_of(state_, joint)));
    seat(child, -in_plane(from_a ? frame.anchor_b : frame.anchor_a), branch.tie);
  }

  int add(TreeNode node, double q) {
    if (node.kind != NodeKind::weld) {
      node.coordinate = count(tree_.q);
      tree_.q.push_back(q);
    }
    angles_.push_back(angle_of(node.parent) + node.turn + (node.kind == NodeKind::hinge ? q : 0));
    tree_.nodes.push_back(node);
    return count(tree_.nodes) - 1;
  }

  /// Gives the last node its body.
  void seat(int body, Vec2 centre, const std::optional<Source>& tie) {
    const Body& info = state_.world->bodies[body];
    TreeNode& node = tree_.nodes.back();
    std::tie(node.body, node.centre, node.mass, node.inertia, node.tie) =
        std::tie(body, centre, info.mass, info.inertia, tie);
    forest_.seats[body] = {count(forest_.trees) - 1, count(tree_.nodes) - 1};
  }

  const State& state_;
  Forest& forest_;
  Tree& tree_;
  std::vector<double> angles_;  // Of each node, in the world.
};

}  // namespace

int Tree::end_of_subtree(int node) const {
  int end = node + 1;
  while (end < count(nodes) && nodes[end].parent >= node) ++end;
  return end;
}

Forest::Forest(const State& state)
    : seats(state.bodies.size()),
      holds_link(state.world->links.size()),
      holds_joint(state.world->joints.size()) {
  const std::vector<Body>& bodies = state.world->bodies;
  const int scenery = count(bodies);
  const auto vertex_of = [&](int body) { return bodies[body].fixed() ? scenery : body; };

  const std::vector<Branch> branches = branches_of(*state.world);
  std::vector<std::vector<const Branch*>> branches_at(scenery + 1);
  DisjointSets connected(scenery + 1);
  for (const Branch& branch : branches) {
    const int a = vertex_of(branch.a);
    const int b = vertex_of(branch.b);
    if (connected.root_of(a) == connected.root_of(b)) {
      cut.push_back(branch.tie);
      continue;
    }
    connected.join(a, b);
    for (const int end : {a, b}) branches_at[end].push_back(&branch);
    (branch.tie.kind == Source::Kind::link ? holds_link : holds_joint)[branch.tie.index] = true;
  }

  const auto needs_seat = [&](int body) {
    return !bodies[body].fixed() && seats[body].tree == TreeNode::none;
  };
  // Depth first, with a stack of its own, since a chain may have thousands of links.
  const auto grow = [&](TreeGrower& grower, std::span<const Branch* const> first) {
    std::vector<const Branch*> waiting(first.rbegin(), first.rend());
    while (!waiting.empty()) {
      const Branch& branch = *waiting.back();
      waiting.pop_back();
      const int child = needs_seat(branch.b) ? branch.b : branch.a;
      if (!needs_seat(child)) continue;
      grower.add_child(branch, child);
      waiting.insert(waiting.end(), branches_at[child].rbegin(), branches_at[child].rend());
    }
  };
  for (const Branch* branch : branches_at[scenery]) {
    TreeGrower grower(state, *this);
    grow(grower, std::array{branch});
  }
  for (const bool may_be_point : {false, true})
    for (int body = 0; body < count(bodies); ++body) {
      if (!needs_seat(body) || (bodies[body].is_point() && !may_be_point)) continue;
      TreeGrower grower(state, *this);
      grower.add_floating_base(body);
      grow(grower, branches_at[body]);
    }
}

bool Forest::holds(const Source& tie) const {
  return (tie.kind == Source::Kind::link && holds_link[tie.index]) ||
         (tie.kind == Source::Kind::joint && holds_joint[tie.index]);
}

}  // namespace sweeplab
