#include "physics/methods/rows/unknowns.hpp"
#include "support/mechanisms.hpp"

namespace sweeplab {
namespace {

MovingTree first_tree_of(const Lane& lane) {
  return JointSpace(lane.start, lane.settings.gravity, lane.settings.h).trees[0];
}

/// Row by row.
Numbers mass_matrix_of(const MovingTree& tree) {
  const int n = tree.freedoms();
  Numbers m(static_cast<std::size_t>(n) * n);
  const CompositeBodies composite(tree.pose);
  for (int node = 0; node < count(tree.pose); ++node)
    composite.for_each_entry(tree.pose, node, [&](int k, double entry) {
      m[tree.pose[node].coordinate * n + k] = m[k * n + tree.pose[node].coordinate] = entry;
    });
  return m;
}

/// At q = (−30°, 45°) and q̇ = (1, −3).
std::string two_bars(const std::string& more = "") {
  const Vec2 elbow{std::cos(pi / 6), -0.5};
  return in_joints(
      listed({bar("upper", {}, -pi / 6, {}, 1), bar("lower", elbow, pi / 12, perp(elbow), -2),
              hinge("", "upper", {}), hinge("upper", "lower", elbow)}) +
      more);
}

// The figures for two bars are MuJoCo's, or closed forms.
TEST(Recursions, GiveTheMassMatrixBiasAndMotionOfTwoBars) {
  const MovingTree tree = first_tree_of(lane_of(two_bars()));
  EXPECT_THAT(tree.speeds, near_each({1, -3}));
  EXPECT_THAT(mass_matrix_of(tree), near_each({2.375440, 0.6877201, 0.6877201, 0.3341667}, 1e-6));
  EXPECT_THAT(tree.bias_forces().tau, near_each({16.75935, 5.183183}, 1e-5));
  EXPECT_THAT(NewtonEuler(tree.pose, BiasTerms(tree.pose, tree.speeds), Numbers(2)).tau,
              near_each({-1.060660, 0.3535534}, 1e-6));
  EXPECT_THAT(tree.articulated.pivots, near_each({0.9601018, 0.3341667}, 1e-7));
  EXPECT_THAT(
      tree.articulated.solve(tree.pose, BiasTerms(tree.pose, tree.speeds, tree.weights), Numbers(2))
          .of_joints,
      near_each({-6.345454, -2.451730}, 1e-6));
}

TEST(Recursions, GiveTheForcesInTheHingesOfTwoBars) {
  const std::vector<Push> pushes = solve_of(lane_of(two_bars())).pushes();
  ASSERT_EQ(pushes.size(), 4);
  EXPECT_THAT((Numbers{pushes[0].force.x, pushes[0].force.y, pushes[2].force.x, pushes[2].force.y}),
              near_each({-6.851541, 7.740662, -4.832165, 0.2383238}, 1e-6));
}

TEST(Recursions, GiveTheRowOfAPushAtTheTipOfTwoBars) {
  const Vec2 tip{std::cos(pi / 6) + std::cos(pi / 12), -0.5 + std::sin(pi / 12)};
  const Record record = solve_of(lane_of(two_bars(fmt::format(
      R"(, {{"type": "link", "a": [{}, 5], "b": "lower", "anchor_b": [0.5, 0], "slack": true}})",
      tip.x))));
  const Problem& problem = record.solves[0].problem;
  ASSERT_EQ(problem.size(), 1);
  const Unknowns unknowns(problem, record.before);
  EXPECT_THAT((Numbers{unknowns.j(0, 0), unknowns.j(0, 1), problem.entry(0, 0)}),
              near_each({1.831951, 0.9659258, 2.817385}, 1e-6));
}

/// The bodies' own energies, with the tree put at q and q̇.
std::pair<double, double> energies_at(const Lane& lane, const Tree& tree, const Numbers& q,
                                      const Numbers& speeds) {
  State state = lane.start;
  place_bodies(tree, pose_of(tree, q), speeds, state);
  std::pair<double, double> energies;
  for (const TreeNode& node : tree.nodes) {
    if (node.body == TreeNode::none) continue;
    const Body& body = lane.world().bodies[node.body];
    energies.first +=
        body.weigh(state.bodies[node.body].velocity, state.bodies[node.body].velocity) / 2;
    energies.second += 10 * body.mass * state.bodies[node.body].position.y;
  }
  return energies;
}

Numbers nudged(Numbers values, int k, double by) {
  values[k] += by;
  return values;
}

// Lagrange's equations: with L the kinetic less the potential energy, Γ = (∂²L/∂q̇∂q) q̇ − ∂L/∂q.
TEST(Recursions, AgreeWithLagrangesEquationsByFiniteDifferences) {
  constexpr double d = 1e-4;
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const Lane lane = lane_of(random_tree(seed));
    for (const MovingTree& tree :
         JointSpace(lane.start, lane.settings.gravity, lane.settings.h).trees) {
      const auto lagrangian = [&](const Numbers& q, const Numbers& speeds) {
        const auto [kinetic, potential] = energies_at(lane, tree.tree, q, speeds);
        return kinetic - potential;
      };
      const auto momentum = [&](const Numbers& q, const Numbers& speeds, int i) {
        return (lagrangian(q, nudged(speeds, i, 1)) - lagrangian(q, nudged(speeds, i, -1))) / 2;
      };
      const Numbers& q = tree.tree.q;
      const Numbers m = mass_matrix_of(tree);
      const Numbers bias = tree.bias_forces().tau;
      const int n = tree.freedoms();
      for (int i = 0; i < n; ++i) {
        double expected =
            (lagrangian(nudged(q, i, -d), tree.speeds) - lagrangian(nudged(q, i, d), tree.speeds)) /
            (2 * d);
        for (int k = 0; k < n; ++k) {
          expected += tree.speeds[k] *
                      (momentum(nudged(q, k, d), tree.speeds, i) -
                       momentum(nudged(q, k, -d), tree.speeds, i)) /
                      (2 * d);
          EXPECT_NEAR(m[i * n + k], momentum(q, nudged(Numbers(n), k, 1), i), 1e-9) << seed;
        }
        EXPECT_NEAR(bias[i], expected, 1e-5) << seed;
      }
    }
  }
}

TEST(Recursions, TheArticulatedBodyAlgorithmUndoesNewtonEuler) {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const MovingTree tree = first_tree_of(lane_of(random_tree(seed)));
    Random random(seed);
    Numbers wanted(tree.freedoms());
    for (double& one : wanted) one = random.uniform(-5, 5);
    const BiasTerms bias(tree.pose, tree.speeds, tree.weights);
    EXPECT_THAT(
        tree.articulated.solve(tree.pose, bias, NewtonEuler(tree.pose, bias, wanted).tau).of_joints,
        near_each(wanted, 1e-9))
        << seed;
  }
}

// Released level, every particle falls freely at first, so only the first two joints start to turn.
TEST(Recursions, KeepTheirDigitsOnTenThousandLinks) {
  const Lane lane =
      lane_of(in_joints(R"({"type": "chain", "links": 10000, "link_length": 0.25, "angle": 0})"));
  Numbers expected(10'000);
  std::tie(expected[0], expected[1]) = std::pair(-40, 40);
  EXPECT_THAT(first_tree_of(lane).falling(), near_each(expected, 1e-9));
  EXPECT_LT(run_for(lane, 2).last.stretch.value(), 1e-12);
}

TEST(Forest, ReadsTheBodiesPlacesAndPutsThemBack) {
  for (std::uint64_t seed = 1; seed <= 30; ++seed) {
    const Lane lane = lane_of(random_tree(seed));
    State state = lane.start;
    for (const Tree& tree : Forest(lane.start).trees)
      place_bodies(tree, pose_of(tree, tree.q), Numbers(tree.q.size()), state);
    for (int i = 0; i < count(state.bodies); ++i)
      EXPECT_LT(fastest_point(move_between(lane.start.bodies[i], state.bodies[i]), 1), 1e-12)
          << seed;
  }
}

TEST(Forest, CutsTheTieThatClosesALoopButNeverAWeldForAHinge) {
  const auto cuts_of = [](const std::string& objects) {
    std::vector<int> cuts;
    for (const Source& cut : Forest(lane_of(in_joints(objects)).start).cut)
      cuts.push_back(cut.index);
    return cuts;
  };
  EXPECT_THAT(cuts_of(R"({"type": "chain", "links": 5, "link_length": 1, "end_hook": [3, 0]})"),
              ElementsAre(4));
  EXPECT_THAT(cuts_of(listed({bar("a", {}), bar("b", {1, 0}), hinge("a", "b", {1, 0}),
                              R"({"type": "weld", "a": "a", "b": "b"})"})),
              ElementsAre(0));
  EXPECT_THAT(cuts_of(listed({bar("a", {}), hinge("", "a", {}),
                              R"({"type": "link", "a": [1, 1], "b": "a", "slack": true})"})),
              ElementsAre());
}

TEST(Forest, GivesEachKindOfTieItsCoordinates) {
  const auto freedoms = [](const std::string& tie) {
    return count(
        Forest(lane_of(in_joints(listed({bar("a", {}), bar("b", {1.5, 0}),
                                         fmt::format(R"({{"a": "a", "b": "b", {}}})", tie)})))
                   .start)
            .trees[0]
            .q);
  };
  EXPECT_EQ(freedoms(R"("type": "weld")"), 3);
  EXPECT_EQ(freedoms(R"("type": "hinge")"), 4);
  EXPECT_EQ(freedoms(R"("type": "prismatic")"), 4);
  EXPECT_EQ(freedoms(R"("type": "link")"), 5);
  EXPECT_EQ(freedoms(R"("type": "link", "stiffness": 10)"), 3);
}

}  // namespace
}  // namespace sweeplab
