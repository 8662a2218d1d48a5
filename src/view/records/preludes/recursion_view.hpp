#pragma once

#include "physics/trees/joint_space.hpp"
#include "view/records/preludes/parts.hpp"

namespace sweeplab {

/// What the views of the three recursions share: two passes over one tree, with a move for each
/// node.
class RecursionView : public PreludeView {
 public:
  void draw_overlay(Canvas& canvas, const Viewport& viewport, int move) const final;

 protected:
  struct NodeColumn {
    std::string head;
    bool of_first_pass = true;
    std::function<std::string(int)> cell;
  };

  /// The second pass goes the other way from the first.
  RecursionView(MovingTree tree, int first_coordinate, State state, bool starts_outwards);

  /// Whatever belongs to the lit node alone.
  virtual void draw_node(Canvas& canvas, const Viewport& viewport, int move) const = 0;

  int nodes() const { return count(tree_.pose); }
  const PosedNode& pose(int i) const { return tree_.pose[i]; }
  bool in_first_pass(int move) const { return move <= nodes(); }
  int node_at(int move) const;
  /// Whether that pass has been to node i yet.
  bool has_reached(int move, bool first_pass, int i) const;
  bool is_weld(int i) const { return pose(i).coordinate == TreeNode::none; }
  bool slides(int i) const { return tree_.tree.nodes[i].kind == TreeNode::Kind::slide; }
  /// Among those of all the trees.
  int coordinate(int i) const { return first_ + pose(i).coordinate; }

  /// "Node 2 is a hinge."
  std::string introduce(int i) const;
  /// An inertia along node i's joint: a mass for a slide, and otherwise a moment of inertia.
  double along_joint(int i, const SpatialInertia& inertia) const;
  /// A formula: its own body's, plus the children's.
  std::string sum_of_inertias(std::string_view symbol, int i, const SpatialInertia& whole) const;
  /// A line for each node near the lit one, filled in as the passes reach it.
  void write_nodes(Sheet& sheet, int move, std::initializer_list<NodeColumn> columns) const;
  /// Node i's, at its joint. The longest of them all would be drawn at full length.
  void draw_vector(Canvas& canvas, const Viewport& viewport, int i, std::span<const Twist> all,
                   std::string_view name) const;

  MovingTree tree_;
  int first_;

 private:
  void light_body(Canvas& canvas, const Viewport& viewport, int i, bool is_own) const;
  void number_nodes(Canvas& canvas, const Viewport& viewport, int lit) const;

  State state_;
  bool starts_outwards_;
};

}  // namespace sweeplab
