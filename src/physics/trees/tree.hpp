#pragma once

#include "physics/problem/row.hpp"
#include "physics/world/state.hpp"

namespace sweeplab {

/// One joint of a tree, with the body that it carries. The joint is the node's *origin*.
struct TreeNode {
  enum class Kind { hinge, slide, weld };
  static constexpr int none = -1;

  Kind kind = Kind::hinge;
  int parent = none;      ///< It comes earlier in the tree. None is the world.
  int body = none;        ///< None for a massless node, which only adds a coordinate.
  int coordinate = none;  ///< Its place in q. A weld has none.
  Vec2 offset = {};       ///< From the parent's origin to this one at q = 0, in the parent's frame.
  Vec2 axis = {};         ///< Of a slide, in the parent's frame.
  double turn = 0;        ///< Its angle, less the parent's, at q = 0.
  Vec2 centre = {};       ///< From its origin to its body's centre, in its own frame.
  double mass = 0;
  double inertia = 0;  ///< About the centre.
  /// The link or joint that holds its body to the parent. A floating base has none, and nor has the
  /// rod of a link to a shape: the shape's own node stands for that link.
  std::optional<Source> tie = {};
};

/// Bodies that are joined with no loop. Each node is followed at once by all that hangs from it.
struct Tree {
  std::vector<TreeNode> nodes;
  std::vector<double> q;  ///< Where its joints are: angles in radians, and travels in metres.

  /// Whether it is one body, tied to nothing.
  bool is_lone_body() const {
    return std::ranges::none_of(nodes, [](const TreeNode& node) { return node.tie.has_value(); });
  }
  /// One past the last node that hangs from this one.
  int end_of_subtree(int node) const;
};

/// Every body that can move, sorted into trees.
///
/// A hinge gives a tree one angle, a prismatic joint one travel, and a weld nothing. A rigid link
/// to a particle is a hinge at the parent's end. A rigid link to a shape is two hinges, with a
/// massless rod between them. A tree that is not tied to the world gets a *floating base*: slides
/// along x and y, and then a hinge at its first shape. Any other tie keeps its rows.
///
/// A loop cannot be a tree, so one of its ties is *cut*, and keeps its rows too. Which one is our
/// own choice. The welds are taken first, and then the other ties in the scene's order. A tie is
/// cut if its ends are already connected, and all that is static counts as one body.
struct Forest {
  /// Where a body is among the trees.
  struct Seat {
    int tree = TreeNode::none;  ///< None if the body is fixed.
    int node = 0;
  };

  /// Reads q off the bodies. Whatever gap a joint may have is dropped.
  explicit Forest(const State& state);

  /// Whether a tree holds this tie together, so that it needs no rows for that.
  bool holds(const Source& tie) const;

  std::vector<Tree> trees;
  std::vector<Seat> seats;  ///< One for each body.
  std::vector<Source> cut;
  std::vector<bool> holds_link;
  std::vector<bool> holds_joint;
};

}  // namespace sweeplab
