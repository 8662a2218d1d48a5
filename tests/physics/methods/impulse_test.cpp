#include "lab/report/trace.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/solvers/solvers.hpp"
#include "physics/world/measures.hpp"
#include "support/support.hpp"
#include "support/weaknesses.hpp"

namespace sweeplab {
namespace {

const std::string stack = R"({"objects": [{"type": "ground"}, {"type": "stack"}]})";
const std::string heavy_on_light = "objects.1.boxes=2 objects.1.top_mass=";

class ExactMethod : public testing::TestWithParam<std::string> {};

TEST_P(ExactMethod, HoldsUpWhatSweepsCannot) {
  const std::string method = " solver.method=" + GetParam();
  EXPECT_LT(
      *run_for(lane_of(stack, "objects.1.boxes=20 objects.1.offset=0.01" + method), 3600).worst.sag,
      2e-3);
  EXPECT_LT(*run_for(lane_of(stack, heavy_on_light + "1000" + method), 600).worst.sag, 1e-3);
  EXPECT_LT(
      *run_for(lane_of(stack, R"(objects.1={"type":"pyramid","base":20})" + method), 300).worst.sag,
      1e-3);
}
INSTANTIATE_TEST_SUITE_P(Rigid, ExactMethod, testing::Values("newton", "convex-newton"));

TEST(Tgs, SagsLessThanPgsAtEqualK) {
  const auto sag = [](const char* method) {
    return *run_for(lane_of(stack, heavy_on_light + "100 solver.sweeps=10 solver.method=" + method),
                    600)
                .last.sag;
  };
  EXPECT_LT(sag("tgs"), sag("pgs") / 2);
}

class FrictionMethod : public testing::TestWithParam<std::string> {};

TEST_P(FrictionMethod, ObeysCoulomb) {
  const std::string box = R"("type": "box")";
  const Lane holding = lane_of(slope_scene(28, 0.6, box, 0.5), GetParam());
  EXPECT_LT(length(state_at(holding, 300).bodies[1].position - holding.start.bodies[1].position),
            5e-3);
  for (const double degrees : {33, 40}) {
    const double expected =
        10 * (std::sin(to_radians(degrees)) - 0.6 * std::cos(to_radians(degrees)));
    EXPECT_NEAR(acceleration_of(lane_of(slope_scene(degrees, 0.6, box, 0.5), GetParam())), expected,
                0.01 * expected)
        << degrees;
  }
  const double rolling = 20.0 / 3 * std::sin(to_radians(20));
  EXPECT_NEAR(acceleration_of(lane_of(slope_scene(20, 0.6, R"("type": "disc")", 0.5), GetParam())),
              rolling, 1e-3 * rolling);
}

TEST_P(FrictionMethod, KeepsMomentumAndBounces) {
  const Lane crash = lane_of(
      R"({"gravity": 0, "objects": [{"type": "box", "velocity": [5, 0], "spin": 50, "restitution": 0.5},
      {"type": "polygon", "points": [[0,0], [2,0], [2,1], [1,1], [1,2], [0,2]], "position": [2, -0.3], "mass": 3},
      {"type": "disc", "position": [7, 0.2], "velocity": [-3, 0], "mass": 2}]})",
      GetParam());
  const State after = state_at(crash, 120);
  EXPECT_LT(after.bodies[0].velocity.linear.x, 3);
  EXPECT_LT(length(linear_momentum(after) - Vec2{-1, 0}), 1e-9);

  const Lane drop = lane_of(
      R"({"objects": [{"type": "ground"}, {"type": "disc", "position": [0, 5.5], "restitution": 0.8}]})",
      GetParam() + " solver.substeps=8");
  double apex = 0;
  run_frames(drop, 150, 1, [&](const State& state, const Metrics& metrics, const FrameReport&) {
    apex = std::max(apex, metrics.frame > 65 ? state.bodies[1].position.y - 0.5 : 0);
  });
  EXPECT_NEAR(apex, 3.2, 0.03 * 3.2);
}
TEST_P(FrictionMethod, BouncesOnlyAboveTheThreshold) {
  const auto leaves_at = [&](const std::string& threshold) {
    const Lane lane = lane_of(
        R"({"gravity": 0, "objects": [{"type": "ground"}, {"type": "disc", "position": [0, 0.6], "velocity": [0, -0.8], "restitution": 0.5}]})",
        GetParam() + threshold);
    return state_at(lane, 30).bodies[1].velocity.linear.y;
  };
  EXPECT_NEAR(leaves_at(""), 0, 1e-6);
  EXPECT_NEAR(leaves_at(" solver.bounce_threshold=0.7"), 0.4, 1e-6);
}

INSTANTIATE_TEST_SUITE_P(Rigid, FrictionMethod,
                         testing::Values("solver.sweeps=50", "solver.method=tgs",
                                         "solver.method=newton", "solver.method=direct"));

TEST(Rigid, EverySolveThatClaimsConvergenceIsComplementary) {
  for (const RowSolver* solver : solvers::all) {
    int converged = 0;
    int solves = 0;
    for (int seed = 0; seed < 4; ++seed) {
      const Lane lane = lane_of(
          R"({"objects": [{"type": "pile", "count": 7, "shapes": ["box", "disc", "L", "U", "star"], "width": 1.8}, {"type": "chain", "links": 5, "hook": [0, 5]}]})",
          fmt::format("objects.0.seed={} objects.0.friction={} solver.method={} solver.omega=0.4 "
                      "solver.warm_start={}",
                      seed, 0.3 * seed, solver->name,
                      seed % 2 == 1 && solver->style != SolveStyle::sweeping));
      Driver driver(*with_rows(*lane.method));
      State state = lane.start;
      for (int frame = 0; frame < 100; ++frame, ++solves) {
        const bool warned = driver.take_step(state, lane.settings, nullptr).warning.has_value();
        const bool claimed = !warned && solver->style != SolveStyle::sweeping;
        ASSERT_FALSE(has_diverged(state)) << solver->name;
        converged += claimed ? 1 : 0;
        if (!claimed) continue;
        if (!solver->needs_bodies) {
          ASSERT_TRUE(is_complementary(driver.problem(), 1e-8))
              << solver->name << " " << seed << " " << frame;
          continue;
        }
        // The convex optimum's own conditions: forces inside the cone, that give the bodies'
        // accelerations.
        Problem applied = driver.problem();
        applied.set_forces(applied.c);
        for (int i = 0; i < applied.size(); ++i) {
          const double slack = 1e-5 * (1 + max_abs(applied.c));
          ASSERT_NEAR(applied.c[i], applied.limits(i).project(applied.c[i]), slack);
          ASSERT_NEAR(applied.residual(i), driver.problem().residual(i), 100 * slack);
          ASSERT_GT(applied.rows[i].kind == RowKind::normal
                        ? applied.residual(i) * applied.rows[i].inverse_diagonal
                        : 0,
                    -slack);
        }
      }
    }
    if (has_weakness(solver->name, Weakness::runs_out_on_piles)) {
      EXPECT_THAT(converged, testing::AllOf(testing::Gt(solves / 3), testing::Lt(0.9 * solves)))
          << solver->name;
    } else if (solver->style != SolveStyle::sweeping) {
      EXPECT_GT(converged, 0.9 * solves) << solver->name;
    }
  }
}

TEST(Rigid, SpeculativeContactsStopABullet) {
  EXPECT_LT(state_at(lane_of("bullet", "", 2), 10).bodies[1].position.x, 0);
  EXPECT_GT(state_at(lane_of("bullet", "", 1), 10).bodies[1].position.x, 5);
}

TEST(Rigid, WarmStartingFindsEveryRowAgain) {
  const Lane lane = lane_of(stack, "objects.1.boxes=5 solver.warm_start=true solver.sweeps=20");

  const Record step = solve_of(lane, 300);
  EXPECT_EQ(step.solves[0].problem.size(), 20);
  EXPECT_EQ(problem_at(lane, step.after).c, step.solves[0].final_c);
}

TEST(Rigid, WarmConvexNewtonFindsTheSameOptimumSooner) {
  const Lane cold =
      lane_of("dominoes", "solver.method=convex-newton solver.sweeps=200 solver.warm_start=false");
  Lane warm = cold;
  warm.settings.solver.set(setting::warm_start, true);
  Simulation simulation;
  State state = cold.start;
  int saved = 0;
  for (int frame = 0; frame < 300; ++frame) {
    State other = state;
    saved += simulation.advance(cold, other, frame).iterations -
             simulation.advance(warm, state, frame).iterations;
    for (int i = 0; i < count(state.bodies); ++i)
      ASSERT_LT(fastest_point(state.bodies[i].velocity - other.bodies[i].velocity, 1), 1e-6)
          << frame;
  }
  EXPECT_GT(saved, 0);
}

}  // namespace
}  // namespace sweeplab
