#include "physics/methods/impulse/joint_step.hpp"

#include "physics/methods/impulse/options.hpp"
#include "physics/solvers/linearised.hpp"
#include "physics/trees/coast.hpp"
#include "physics/trees/tree_operators.hpp"

namespace sweeplab {
namespace {

/// One vector of unknowns, from a part for each tree.
std::vector<double> of_every_tree(const TreeOperators& trees, const auto& part_for) {
  std::vector<double> all;
  all.reserve(trees.freedoms());
  for (int t = 0; t < trees.trees(); ++t)
    std::ranges::copy(part_for(trees.tree(t)), std::back_inserter(all));
  return all;
}

/// Writes the rows that are still needed into the step's problem, which has the trees.
void keep_needed_rows(Step& step, const Problem& in_bodies) {
  const TreeOperators& trees = *trees_of(step.problem);
  const std::vector<double> coasting = of_every_tree(trees, std::mem_fn(&MovingTree::coasting));
  step.problem.may_be_redundant = in_bodies.may_be_redundant;
  step.problem.harmless_residual = in_bodies.harmless_residual;

  RowWriter writer(step.problem);
  for (const Block& block : in_bodies.blocks)
    for (const int i : block.rows()) {
      const Row row{planar(in_bodies).j[i], in_bodies.rows[i]};
      const Drive::Kind drive = ask_source(in_bodies, i, step.start, step.contacts,
                                           [](const Constraint& source, const Ends&, int which) {
                                             return source.drive(which).kind;
                                           });
      const bool only_holds = row.kind == RowKind::equality && drive == Drive::Kind::rigid;
      // Friction is the last row of its block, and has no bound without the first.
      if ((only_holds && trees.space().forest.holds(block.source)) || !trees.can_move(row)) break;
      writer.add({in_space(row), row}, block);

      // These rows have no β to undo what the coast adds to J q̇, and would creep. So they ask for
      // the mean speed of the coast, and not for its first.
      const int last = step.problem.size() - 1;
      if (row.kind == RowKind::friction || drive == Drive::Kind::motor)
        step.problem.rows[last].b -= trees.j_times(last, coasting) / 2;
    }
}

}  // namespace

// One time step in joint coordinates. The unknowns are the joint speeds q̇, and the bodies' places
// follow from q, so a tree's joints cannot open. With Γ the bias force, the motion is
//
//     M(q) q̈ + Γ(q, q̇) = Jᵀ c
//
// Γ has two parts: one from gravity, and one from the speeds. This step, which is our own, keeps
// the kick and the solve of `impulse_step` for the first part, and follows the second part as it
// moves.
Outcome joint_step(Step& step) {
  const Settings& settings = step.settings;
  const double h = step.h;
  State& state = step.state;
  Problem& problem = step.problem;

  // 1. Sort the bodies into trees, and read q and q̇ off them.
  problem = Problem(std::make_unique<TreeOperators>(
      std::make_shared<const JointSpace>(state, in_plane(step.gravity), h)));
  const TreeOperators& trees = *trees_of(problem);

  // 2. The kick. Let gravity act, with the joints holding but no rows yet.
  const std::vector<double> tentative = of_every_tree(
      trees, [h](const MovingTree& tree) { return moved(tree.speeds, h, tree.falling()); });
  const std::vector<Twist3> v_star = trees.twists_of(tentative);
  std::vector<double> v_star_over_h(3 * v_star.size());
  for (int i = 0; i < count(v_star); ++i)
    set_twist(v_star_over_h, i, in_plane((1 / h) * (v_star[i] + state.world->bodies[i].drive)));

  // 3. Build the rows as usual, and leave out those that the trees make needless. Contacts, limits,
  //    motors, springs, ropes and cut joints remain.
  const bool by_baumgarte = settings[setting::correction] == Correction::baumgarte;
  Baumgarte baumgarte(settings, h);
  if (!by_baumgarte) baumgarte.beta = 0;
  Problem in_bodies;
  build_rows(state, step.contacts, v_star_over_h, baumgarte, in_bodies);
  keep_needed_rows(step, in_bodies);

  // 4. Solve for c. The row solver is the same as ever, and only its operators differ.
  if (settings[setting::warm_start]) problem.set_forces(step.recall<LastForces>());
  const Outcome outcome = step.solve();
  step.remember<LastForces>(problem.c);
  const std::vector<double> solved = moved(tentative, h, problem.accelerations);
  const std::vector<double> pushed_out =
      by_baumgarte ? std::vector<double>(solved.size()) : solve_split(step, v_star_over_h);

  // 5. Coast from there, with no forces, and put the bodies where the new q says.
  for (int t = 0; t < trees.trees(); ++t) {
    const Tree& tree = trees.tree(t).tree;
    const std::span<const double> own = trees.part_of(t, std::span(solved));
    std::vector<double> q = tree.q;
    std::vector<double> speeds(own.begin(), own.end());
    step.passes += coast(tree, h, q, speeds);
    q = moved(std::move(q), h * h, trees.part_of(t, std::span(pushed_out)));
    place_bodies(tree, pose_of(tree, q), speeds, state);
  }
  for (int i = 0; i < count(state.bodies); ++i)
    if (const Body& body = state.world->bodies[i]; body.is_kinematic()) {
      state.set_velocity(i, body.drive);
      state.shift(i, h * body.drive);
    }
  return outcome;
}

}  // namespace sweeplab
