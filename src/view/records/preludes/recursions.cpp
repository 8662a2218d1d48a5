#include "base/text.hpp"
#include "view/figure/picture.hpp"
#include "view/records/preludes/recursion_view.hpp"
#include "view/records/rows/system_figure.hpp"

namespace sweeplab {
namespace {

class CompositeView final : public RecursionView {
 public:
  CompositeView(const MovingTree& tree, int first, const State& state)
      : RecursionView(tree, first, state, false), composite_(tree.pose) {
    title = "the mass matrix, by composite bodies";
  }

  Explanation explain(int move) const override {
    if (move == 0)
      return {{},
              {"The first pass goes inwards from the tips. It locks all the joints beyond each "
               "node, and adds up that part's inertia. The second pass gives each coordinate its "
               "row of $M$."}};
    const int i = node_at(move);
    if (in_first_pass(move))
      return {
          {sum_of_inertias(R"(\bar I)", i, composite_.inertias[i])},
          {introduce(i) + (slides(i) ? " All that is lit slides as one body, so its masses add up."
                                     : " All that is lit turns as one body. Each part adds its $I "
                                       "+ m r^2$, where $r$ is measured from this joint.")}};
    if (is_weld(i)) return {{}, {introduce(i) + " It has no coordinate, and so no column."}};
    Explanation row{
        {},
        {fmt::format(
            R"(Give $\ddot q_{{{}}}$ the value 1, from rest, and hold every other joint. Each entry is the torque, or force, that one joint must then supply.)",
            coordinate(i))}};
    composite_.for_each_entry(tree_.pose, i, [&](int k, double entry) {
      if (count(row.formula) < 3)
        row.formula.push_back(fmt::format(
            "M_{{{},{}}} &= {}{}", coordinate(i), first_ + k,
            row.formula.empty() ? fmt::format(R"(\bar I_{{{}}} = )", i) : "", math_value(entry)));
    });
    return row;
  }

  void write(Sheet& sheet, int move) const override {
    sheet.part({"working"}, [&] {
      write_nodes(sheet, move,
                  {{"mass, in kg", true,
                    [this](int i) { return plain_value(composite_.inertias[i].mass.x.x); }},
                   {R"($\bar I$)", true, [this](int i) {
                      return plain_value(along_joint(i, composite_.inertias[i]));
                    }}});
    });
    const int n = tree_.freedoms();
    if (n == 0 || n > most_listed_rows) return;
    sheet.part({"figure"}, [&] {
      NumberTable table{.matrix_name = "$M$", .row_heads = {}};
      for (int k = 0; k < n; ++k) {
        table.row_heads.push_back(subscripted("q", first_ + k));
        table.columns.push_back({table.row_heads.back(), std::vector<std::string>(n),
                                 std::vector<Colour>(n, sheet.look().theme.paper)});
      }
      for (int i = 0; i < nodes(); ++i) {
        if (is_weld(i) || !has_reached(move, false, i)) continue;
        const int own = pose(i).coordinate;
        const auto put = [&](int k, double entry) {
          table.columns[k].cells[own] = table.columns[own].cells[k] = plain_value(entry);
        };
        for (int k = 0; k < own; ++k) put(k, 0);
        composite_.for_each_entry(tree_.pose, i, put);
        if (i == node_at(move)) table.current_row = own;
      }
      sheet.table(table);
    });
  }

 private:
  /// The composite body's centre of mass.
  void draw_node(Canvas& canvas, const Viewport& viewport, int move) const override {
    const int i = node_at(move);
    const SpatialInertia& whole = composite_.inertias[i];
    const Vec2 centre = viewport.pixel(pose(i).origin - perp(whole.coupling) / whole.mass.x.x);
    canvas.dashed(std::array{viewport.pixel(pose(i).origin), centre}, canvas.theme().ink,
                  canvas.look.stroke(1.4));
    canvas.dot(centre, canvas.look.stroke(5), canvas.theme().ink);
    canvas.dot(centre, canvas.look.stroke(3), canvas.theme().paper);
  }

  CompositeBodies composite_;
};

class NewtonEulerView final : public RecursionView {
 public:
  NewtonEulerView(const MovingTree& tree, int first, const State& state)
      : RecursionView(tree, first, state, true),
        motions_(motions_of(tree.pose, tree.speeds)),
        needed_(tree.bias_forces()) {
    title = "the bias forces, by Newton-Euler";
  }

  Explanation explain(int move) const override {
    if (move == 0)
      return {
          {},
          {R"(Suppose that every joint keeps its speed, so that $\ddot q = 0$. The first pass goes outwards, and finds the force that each body then needs. The second goes inwards, and adds those up at each joint.)"}};
    const int i = node_at(move);
    const Twist& own = needed_.own_forces[i];
    if (in_first_pass(move)) {
      const double spin = motions_[i].angular;
      const Vec2 swinging = needed_.accelerations[i].linear - square(spin) * pose(i).arm;
      return {{fmt::format(R"(\text{{spin}} &= {} + {} = {})",
                           math_value(pose(i).carried(motions_).angular),
                           math_factor(spin - pose(i).carried(motions_).angular), math_value(spin)),
               R"(a &= \text{joint's} - \text{spin}^2 \, r)",
               fmt::format(R"(&= {} - {} \, {})", math_vector(needed_.accelerations[i].linear),
                           math_value(square(spin)), math_vector(pose(i).arm)),
               "&= " + math_vector(swinging),
               fmt::format(R"(m a - \text{{weight}} &= {} \text{{ N}})", math_vector(own.linear))},
              {introduce(i) + " It spins as its parent does, plus its own joint. Its centre swings "
                              "round the joint on the arm $r$, and so accelerates towards it."}};
    }
    const Twist& whole = needed_.forces[i];
    Explanation sum{
        {fmt::format(R"(\text{{force}} &= {} + {})", math_vector(own.linear),
                     math_vector(whole.linear - own.linear)),
         fmt::format(R"(&= {} \text{{ N}})", math_vector(whole.linear)),
         fmt::format(R"(\text{{torque}} &= {} + {} = {} \text{{ N m}})", math_value(own.angular),
                     math_factor(whole.angular - own.angular), math_value(whole.angular))},
        {introduce(i) + " Its joint supplies what its own body needs, plus what its children's "
                        "joints supply. The torque is about this joint."}};
    if (!is_weld(i))
      sum.formula.push_back(
          fmt::format("Γ_{{{}}} &= {}", coordinate(i), math_value(pose(i).own(needed_.tau))));
    return sum;
  }

  void write(Sheet& sheet, int move) const override {
    sheet.part({"working", "figure"}, [&] {
      write_nodes(sheet, move,
                  {{"spin", true, [this](int i) { return plain_value(motions_[i].angular); }},
                   {"body needs", true,
                    [this](int i) {
                      const Vec2 force = needed_.own_forces[i].linear;
                      return fmt::format("({}, {})", plain_value(force.x), plain_value(force.y));
                    }},
                   {"$Γ$", false, [this](int i) {
                      return is_weld(i) ? "none" : plain_value(pose(i).own(needed_.tau));
                    }}});
    });
  }

 private:
  void draw_node(Canvas& canvas, const Viewport& viewport, int move) const override {
    const int i = node_at(move);
    if (in_first_pass(move))
      return draw_vector(canvas, viewport, i, needed_.accelerations, "joint's $a$");
    draw_vector(canvas, viewport, i, needed_.forces, "force");
    if (const double torque = needed_.forces[i].angular; std::abs(torque) > 1e-9)
      draw_turning_arrow(canvas, viewport.pixel(pose(i).origin), canvas.look.px(17), torque,
                         canvas.theme().ink);
  }

  std::vector<Twist> motions_;
  NewtonEuler needed_;
};

class ArticulatedView final : public RecursionView {
 public:
  ArticulatedView(const MovingTree& tree, int first, const State& state)
      : RecursionView(tree, first, state, false),
        answer_(tree.articulated.solve(tree.pose, BiasTerms(tree.pose, tree.speeds, tree.weights),
                                       std::vector<double>(tree.freedoms()))) {
    title = "the motion, by articulated bodies";
  }

  Explanation explain(int move) const override {
    if (move == 0)
      return {
          {},
          {R"(The first pass goes inwards from the tips. It finds how heavy each part feels, with the joints beyond it free. The second goes outwards, and finds each $\ddot q$. Any rows' forces come later.)"}};
    const int i = node_at(move);
    if (is_weld(i))
      return {{},
              {introduce(i) + (in_first_pass(move)
                                   ? " It hands all of its inertia and force to its parent."
                                   : " It moves as its parent does.")}};
    const double pivot = tree_.articulated.pivots[i];
    const double spare = answer_.spare[i];
    if (in_first_pass(move))
      return {{sum_of_inertias(R"(\hat I)", i, tree_.articulated.inertias[i]),
               fmt::format(R"(\text{{drive}} &= {} \text{{ {}}})", math_value(spare),
                           slides(i) ? "N" : "N m")},
              {introduce(i) + " A child's joint gives way, so the child adds less than it would if "
                              "it were locked. The drive is what gravity and the speeds supply "
                              "along this joint, if its parent is held still."}};
    const double own = pose(i).own(answer_.of_joints);
    return {
        {fmt::format(
             R"(\ddot q_{{{}}} &= \frac{{\text{{drive}} - \text{{drag}}}}{{\hat I_{{{}}}}})",
             coordinate(i), i),
         fmt::format(R"(&= \frac{{{} - {}}}{{{}}} = {})", math_value(spare),
                     math_factor(spare - pivot * own), math_value(pivot), math_value(own))},
        {introduce(i) + (pose(i).parent == TreeNode::none
                             ? " Its parent is the world, which stands still, so there is no drag."
                             : " Its parent's motion is known by now. The drag is what it takes to "
                               "follow that motion with this joint locked.")}};
  }

  void write(Sheet& sheet, int move) const override {
    const auto unless_weld = [this](std::span<const double> values) {
      return [this, values](int i) { return is_weld(i) ? "none" : plain_value(values[i]); };
    };
    sheet.part({"working", "figure"}, [&] {
      write_nodes(sheet, move,
                  {{R"($\hat I$)", true, unless_weld(tree_.articulated.pivots)},
                   {"drive", true, unless_weld(answer_.spare)},
                   {R"($\ddot q$)", false, [this](int i) {
                      return is_weld(i) ? "none" : plain_value(pose(i).own(answer_.of_joints));
                    }}});
    });
  }

 private:
  void draw_node(Canvas& canvas, const Viewport& viewport, int move) const override {
    const int i = node_at(move);
    if (in_first_pass(move)) return;
    draw_vector(canvas, viewport, i, answer_.accelerations, "joint's $a$");
    if (const double own = pose(i).own(answer_.of_joints); !slides(i) && std::abs(own) > 1e-9)
      draw_turning_arrow(canvas, viewport.pixel(pose(i).origin), canvas.look.px(17), own,
                         canvas.theme().ink);
  }

  ArticulatedBodies::Answer answer_;
};

}  // namespace

std::unique_ptr<PreludeView> view_of_recursion(Prelude which, const Setup& lane, const State& state,
                                               int chosen_body) {
  const JointSpace space(state, lane.settings.gravity, lane.settings.h);
  const std::vector<MovingTree>& trees = space.trees;
  if (trees.empty()) throw InputError("nothing in this scene can move, so it has no trees");
  const auto jointed =
      std::ranges::find_if(trees, [](const MovingTree& one) { return !one.tree.is_lone_body(); });
  int t = jointed == trees.end() ? 0 : static_cast<int>(jointed - trees.begin());
  if (chosen_body >= 0 && chosen_body < count(state.bodies) &&
      !state.world->bodies[chosen_body].fixed())
    t = space.forest.seats[chosen_body].tree;
  int first = 0;
  for (const MovingTree& earlier : std::span(trees).first(t)) first += earlier.freedoms();
  if (which == Prelude::mass_matrix) return std::make_unique<CompositeView>(trees[t], first, state);
  if (which == Prelude::bias) return std::make_unique<NewtonEulerView>(trees[t], first, state);
  return std::make_unique<ArticulatedView>(trees[t], first, state);
}

}  // namespace sweeplab
