#include "view/records/preludes/recursion_view.hpp"

#include "base/text.hpp"
#include "view/figure/velocities.hpp"

namespace sweeplab {

RecursionView::RecursionView(MovingTree tree, int first_coordinate, State state,
                             bool starts_outwards)
    : tree_(std::move(tree)),
      first_(first_coordinate),
      state_(std::move(state)),
      starts_outwards_(starts_outwards) {
  add_pass(nodes());
  add_pass(nodes());
}

int RecursionView::node_at(int move) const {
  const int k = (move - 1) % nodes();
  return in_first_pass(move) == starts_outwards_ ? k : nodes() - 1 - k;
}

bool RecursionView::has_reached(int move, bool first_pass, int i) const {
  const bool inwards = first_pass != starts_outwards_;
  return move > (first_pass ? 0 : nodes()) + (inwards ? nodes() - 1 - i : i);
}

std::string RecursionView::introduce(int i) const {
  const TreeNode& node = tree_.tree.nodes[i];
  return fmt::format("Node {} is a {}{}.", i,
                     is_weld(i)  ? "weld"
                     : slides(i) ? "slide"
                                 : "hinge",
                     node.body == TreeNode::none ? " with no mass of its own" : "");
}

double RecursionView::along_joint(int i, const SpatialInertia& inertia) const {
  return slides(i) ? dot(pose(i).freedom, inertia * pose(i).freedom) : inertia.moment;
}

std::string RecursionView::sum_of_inertias(std::string_view symbol, int i,
                                           const SpatialInertia& whole) const {
  const double own = along_joint(i, pose(i).inertia);
  return fmt::format(
      R"({}_{{{}}} &= \text{{own}} + \text{{children's}} \\ &= {} + {} \\ &= {} \text{{ {}}})",
      symbol, i, math_value(own), math_value(along_joint(i, whole) - own),
      math_value(along_joint(i, whole)), slides(i) ? "kg" : "kg m²");
}

void RecursionView::write_nodes(Sheet& sheet, int move,
                                std::initializer_list<NodeColumn> columns) const {
  constexpr int most_lines = 8;
  const int lines = std::min(nodes(), most_lines);
  const int first = window_start(move > 0 ? node_at(move) : 0, lines, nodes());
  NumberTable table{
      .corner = "node", .row_heads = {}, .current_row = move > 0 ? node_at(move) - first : -1};
  for (int i = first; i < first + lines; ++i) table.row_heads.push_back(std::to_string(i));
  for (const NodeColumn& column : columns) {
    NumberTable::Column& shown = table.columns.emplace_back(NumberTable::Column{column.head, {}});
    for (int i = first; i < first + lines; ++i)
      shown.cells.push_back(has_reached(move, column.of_first_pass, i) ? column.cell(i) : "");
  }
  sheet.caption("THE NODES");
  sheet.table(table);
}

void RecursionView::draw_overlay(Canvas& canvas, const Viewport& viewport, int move) const {
  const int lit = move > 0 ? node_at(move) : -1;
  number_nodes(canvas, viewport, lit);
  if (lit < 0) return;
  // Only on the way out does Newton-Euler deal with one body alone.
  const int end =
      starts_outwards_ && in_first_pass(move) ? lit + 1 : tree_.tree.end_of_subtree(lit);
  for (int i = lit; i < end; ++i) light_body(canvas, viewport, i, i == lit);
  canvas.dot(viewport.pixel(pose(lit).origin), canvas.look.stroke(6), canvas.theme().ink);
  draw_node(canvas, viewport, move);
}

/// A number is left out where it would cover another.
void RecursionView::number_nodes(Canvas& canvas, const Viewport& viewport, int lit) const {
  constexpr int most_numbered = 20;
  const Look& look = canvas.look;
  std::vector<Vec2> taken;
  const auto number = [&](int i) {
    // On the outside of the bend, clear of both bodies.
    const Vec2 onwards = unit(pose(i).arm);
    const Vec2 back = pose(i).parent == TreeNode::none ? onwards : -unit(pose(i).reach);
    const Vec2 outside = length(onwards + back) > 0.3 ? -unit(onwards + back) : perp(onwards);
    const Vec2 at = viewport.pixel(pose(i).origin) + look.px(30) * flipped(outside);
    if (std::ranges::any_of(taken, [&](Vec2 other) { return length(other - at) < look.px(24); }))
      return;
    taken.push_back(at);
    canvas.text(at, std::to_string(i), Type::bold, i == lit ? look.theme.ink : look.theme.faint,
                Align::centre);
  };
  if (lit >= 0) number(lit);
  for (int i = nodes() - 1; i >= 0 && nodes() <= most_numbered; --i) number(i);
}

void RecursionView::draw_vector(Canvas& canvas, const Viewport& viewport, int i,
                                std::span<const Twist> all, std::string_view name) const {
  double longest = 1e-9;
  for (const Twist& one : all) longest = std::max(longest, length(one.linear));
  const Vec2 at = viewport.pixel(pose(i).origin);
  if (length(all[i].linear) > 1e-3 * longest)
    draw_named_arrow(canvas, at, at + canvas.look.px(70) / longest * flipped(all[i].linear), name,
                     canvas.theme().ink);
}

void RecursionView::light_body(Canvas& canvas, const Viewport& viewport, int i, bool is_own) const {
  const int body = tree_.tree.nodes[i].body;
  const Colour colour = canvas.theme().lanes[1].faded(is_own ? 0.85 : 0.45);
  if (body != TreeNode::none && state_.world->bodies[body].shape)
    return canvas.fill(pixels_of(viewport, state_.outline_of(body)), colour,
                       state_.world->bodies[body].shape->triangles);
  const Vec2 end =
      body == TreeNode::none && !slides(i) ? pose(i + 1).origin : pose(i).origin + pose(i).arm;
  canvas.line(viewport.pixel(pose(i).origin), viewport.pixel(end), colour, canvas.look.stroke(7));
}

}  // namespace sweeplab
