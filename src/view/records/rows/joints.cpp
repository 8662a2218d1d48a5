#include "base/text.hpp"
#include "view/records/preludes/parts.hpp"
#include "view/records/rows/system_figure.hpp"

namespace sweeplab {
namespace {

constexpr int most_listed_coordinates = 8;

/// A link's tension, or the size of the force that a joint passes on.
double force_in(const Source& tie, const World& world, std::span<const double> tensions,
                std::span<const Push> reactions) {
  if (tie.kind == Source::Kind::link) return tensions[tie.index];
  return length(std::ranges::find_if(reactions, [&](const Push& push) {
                  return push.kind == Push::Kind::joint && push.tie == world.joints[tie.index].id;
                })->force);
}

void note_cuts(Sheet& sheet, const Forest& forest, const World& world) {
  if (forest.cut.empty()) return;
  const Source& first = forest.cut[0];
  const bool is_link = first.kind == Source::Kind::link;
  const int object = is_link ? world.links[first.index].object : world.joints[first.index].object;
  const std::string& type = world.objects[object].type;
  sheet.paragraph(
      fmt::format(
          "A loop cannot be a tree, so {}the {} (objects.{}) is cut{}. A cut keeps its rows, and "
          "so can still drift.",
          type == "chain" ? "the far end of " : "", type, object,
          forest.cut.size() > 1 ? fmt::format(", with {} more", forest.cut.size() - 1) : ""),
      Type::small, sheet.look().theme.ink);
}

}  // namespace

void write_joints(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  const TreeOperators& trees = *shot.trees();
  const State& state = shot.record->before;
  const std::vector<std::vector<double>> travels = travelled_since(shot.setup->start, state);
  const std::vector<double> tensions = shot.tensions(shot.rows.c);
  std::vector<Push> reactions;
  trees.add_reactions(state, shot.rows.c, reactions);

  const bool has_only_links = state.world->joints.empty();
  NumberTable table{.row_heads = {},
                    .columns = {{"$q$", {}},
                                {R"($\dot q$)", {}},
                                {"$Γ$", {}},
                                {has_only_links ? "tension" : "force", {}}}};
  // A click on a body brings its tree into the table.
  const int chosen = shot.chosen_body >= 0 && shot.chosen_body < count(state.bodies)
                         ? trees.mover_of(shot.chosen_body)
                         : -1;
  for (int t = std::max(chosen, 0);
       t < trees.trees() && count(table.row_heads) < most_listed_coordinates; ++t) {
    const MovingTree& tree = trees.tree(t);
    const std::vector<double> bias = tree.bias_forces().tau;
    for (const TreeNode& node : tree.tree.nodes) {
      const int k = node.coordinate;
      if (k == TreeNode::none || count(table.row_heads) == most_listed_coordinates) continue;
      table.row_heads.push_back(fmt::format(
          "{} {}", trees.first_of(t) + k, node.kind == TreeNode::Kind::slide ? "slide" : "hinge"));
      table.columns[0].cells.push_back(plain_value(travels[t][k]));
      table.columns[1].cells.push_back(plain_value(tree.speeds[k]));
      table.columns[2].cells.push_back(plain_value(bias[k]));
      table.columns[3].cells.push_back(
          node.tie ? plain_value(force_in(*node.tie, *state.world, tensions, reactions)) : "");
    }
  }
  sheet.caption("THE JOINTS",
                inspector.step_through ? recursion_tabs(inspector) : std::vector<Sheet::Button>());
  if (!table.row_heads.empty()) sheet.table(table);
  sheet.note(fmt::format("$q$ is measured from the start, in radians or metres.{}",
                         count(table.row_heads) < trees.freedoms()
                             ? fmt::format(" These are {} of {} coordinates.",
                                           table.row_heads.size(), trees.freedoms())
                             : ""));
  note_cuts(sheet, trees.space().forest, *state.world);
}

void write_joint_masses(Sheet& sheet, const Shot& shot) {
  const Unknowns unknowns = unknowns_of(shot);
  NumberTable table{.matrix_name = "$M(q)$", .row_heads = unknowns.names()};
  table.row_heads.resize(std::min(unknowns.size(), most_listed_coordinates));
  std::vector<std::vector<double>> rows;
  rows.reserve(table.row_heads.size());
  for (int i = 0; i < count(table.row_heads); ++i) rows.push_back(unknowns.masses(i));
  table.add_matrix(
      sheet.look().theme, table.row_heads,
      [&](int i, int j) { return std::abs(rows[i][j]) < 1e-12 * rows[i][i] ? 0 : rows[i][j]; }, 4);
  if (!rows.empty()) sheet.table(table);
  sheet.note(fmt::format(
      "$M$ changes as the joints move. Two coordinates are coupled if one carries the other.{}",
      count(rows) < unknowns.size() ? fmt::format(" These are the first of {}.", unknowns.size())
                                    : ""));
}

}  // namespace sweeplab
