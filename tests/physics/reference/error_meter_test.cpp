#include "lab/report/trace.hpp"
#include "physics/methods/simulation.hpp"
#include "physics/solvers/linearised.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(NearestAnswer, MatchesAClosedFormOnThreeFeet) {
  // The answers are (s, 30 − 2 s, s) for s from 0 to 15.
  const Lane lane = lane_of("three-feet");
  const Problem problem = problem_at(lane, lane.start);
  ErrorMeter meter(problem, exact_answer(problem));
  ASSERT_EQ(meter.kind(), ErrorKind::nearest);
  Random random(1);
  for (int trial = 0; trial < 100; ++trial) {
    const Numbers c{random.uniform(-20, 40), random.uniform(-20, 40), random.uniform(-20, 40)};
    double least = infinity;
    for (int step = 0; step <= 15'000; ++step) {
      const double s = step / 1000.0;
      least = std::min(least, max_abs(std::array{c[0] - s, c[1] - 30 + 2 * s, c[2] - s}));
    }
    EXPECT_FALSE(meter.is_within(c, least - 0.01));
    EXPECT_NEAR(meter.error_of(c).value(), least, 2e-3);
    EXPECT_TRUE(meter.is_within(c, least + 0.01));
  }
}

TEST(NearestAnswer, MatchesAReferenceValueOnAPyramid) {
  const Record solve = solve_of(lane_of(
      R"({"objects": [{"type": "ground"}, {"type": "pyramid", "base": 4}], "solver": {"sweeps": 200}})"));
  EXPECT_NEAR(solve.samples[0].error.value(), 12.5, 0.5);
  EXPECT_NEAR(solve.samples[8].error.value(), 1.2, 0.05);
  EXPECT_NEAR(solve.samples[200].error.value(), 0, 1e-4);
}

TEST(NearestAnswer, KeepsASlidingContactOnTheEdgeOfItsCone) {
  // A plank slides on three feet. Its friction, 0.3 m below its centre, tips 4.5 N m forwards.
  const Lane lane = lane_of("three-feet",
                            "objects.3.velocity=[0.3,0] objects.0.friction=0.5 "
                            "objects.1.friction=0.5 objects.2.friction=0.5 objects.3.friction=0.5");
  const Problem problem = problem_at(lane, lane.start);
  ErrorMeter meter(problem, exact_answer(problem));
  const auto with_friction = [](double a, double b, double c) {
    return Numbers{a, -a / 2, b, -b / 2, c, -c / 2};
  };
  EXPECT_NEAR(meter.error_of(with_friction(0, 25.5, 4.5)).value(), 0, 1e-6);
  EXPECT_NEAR(meter.error_of(with_friction(12.75, 0, 17.25)).value(), 0, 1e-6);
  EXPECT_GT(meter.error_of(with_friction(10, 10, 10)).value(), 1);
}

TEST(NearestAnswer, IsThereForNearlyEverySolveWithFriction) {
  int solves = 0;
  int curves = 0;
  const auto sample = [&](const std::string& scene, const std::string& assignments) {
    const auto lane = std::make_shared<const Lane>(lane_of(scene, assignments));
    run_frames(*lane, 300, 30, [&](const State& state, const Metrics& metrics, const FrameReport&) {
      const auto any = record_step({lane, state, metrics.frame, 0, Depth::glance});
      const Record& record = *any;
      if (record.solves[0].problem.size() == 0 || record.solves[0].problem.size() > 300) return;
      ++solves;
      if (!std::ranges::all_of(record.samples, [](const Sample& s) { return s.error.has_value(); }))
        return;
      ++curves;
      Problem solved = record.solves[0].problem;
      solved.set_forces(record.solves[0].reference.c);
      EXPECT_TRUE(is_complementary(solved, 1e-7)) << scene << " " << metrics.frame;
      // One answer is no nearer than the nearest, and a solver that has converged is at one.
      EXPECT_LE(*record.samples[0].error,
                max_abs(moved(record.solves[0].problem.c, -1, solved.c)) * (1 + 1e-6) + 1e-9);
      if (lane->method->name == "newton" && record.warning.empty()) {
        EXPECT_LE(*record.samples.back().error, 1e-4 * (1 + max_abs(solved.c)))
            << scene << " " << metrics.frame;
      }
    });
  };
  for (const char* method : {"pgs", "tgs", "newton", "convex-newton"})
    for (int seed = 0; seed < 3; ++seed) {
      const std::string chosen = fmt::format("solver.method={}", method);
      sample(fmt::format(R"({{"objects": [{{"type": "pile", "count": {}, "seed": {}}}]}})",
                         10 + 8 * seed, seed),
             chosen);
      sample(
          fmt::format(R"({{"objects": [{{"type": "ground"}}, {{"type": "pyramid", "base": {}}}]}})",
                      3 + 2 * seed),
          chosen);
    }
  for (const char* scene :
       {"dominoes", "house-of-cards", "tower", "seesaw", "rope-bridge", "wrecking-ball"})
    sample(scene, "");
  sample(R"({"objects": [{"type": "pyramid", "base": 7}, {"type": "ground"}]})",
         "solver.method=tgs");
  EXPECT_GT(solves, 200);
  EXPECT_GE(curves, 0.98 * solves);
  EXPECT_TRUE(solve_of(lane_of("pyramid")).samples.back().error.has_value());
}

TEST(Reference, AnswersEveryMatrixThatDirectSolves) {
  Random random(4);
  int solved = 0;
  for (int trial = 0; trial < 40; ++trial) {
    // Too large to enumerate, neither symmetric nor definite, and with an answer planted in it.
    const int n = 18 + random.below(10);
    Numbers planted(n);
    for (double& c : planted) c = std::max(0.0, random.uniform(-1, 2));
    std::vector<std::string> rows;
    std::vector<std::string> b;
    for (int i = 0; i < n; ++i) {
      std::vector<std::string> row;
      double sum = planted[i] == 0 ? -random.uniform(0, 1) : 0;
      for (int j = 0; j < n; ++j) {
        const double entry = i == j ? 2.0 * random.below(3) : random.uniform(-0.5, 1);
        row.push_back(all_digits(entry));
        sum += entry * planted[j];
      }
      rows.push_back("[" + joined(row, ",") + "]");
      b.push_back(all_digits(sum));
    }
    const std::string scene =
        fmt::format(R"({{"matrix": {{"A": [{}], "b": [{}]}}}})", joined(rows, ","), joined(b, ","));
    for (const char* method : {"solver.method=direct", "solver.method=newton"}) {
      const Record record = solve_of(lane_of(scene, method));
      Problem problem = record.solves[0].problem;
      problem.set_forces(record.solves[0].final_c);
      if (!record.warning.empty()) continue;
      ++solved;
      EXPECT_TRUE(is_complementary(problem, 1e-3)) << trial << " " << method;
      if (std::string_view(method).ends_with("newton")) continue;
      ASSERT_TRUE(record.solves[0].reference.has_answer()) << trial;
      problem.set_forces(record.solves[0].reference.c);
      EXPECT_TRUE(is_complementary(problem, 1e-8)) << trial;
      EXPECT_NEAR(record.samples.back().error.value(), 0, 1e-5) << trial;
    }
  }
  EXPECT_GT(solved, 40);
}

TEST(ForceShares, TellTheWeightFromWhatUndoesTheOverlap) {
  const Lane lane = lane_of(R"({"column": {"boxes": 10}})");
  const Record solve = solve_of(lane, 900);
  // Undoing β of each box's sag in one step takes m β sag / h².
  double correction = 0;
  for (int box = 1; box <= 10; ++box)
    correction += 0.2 * (box - 0.5 - solve.before.bodies[box].position.y) * 3600;
  ASSERT_TRUE(solve.solves[0].shares.has_value());
  EXPECT_NEAR(solve.solves[0].shares->weight, 100, 1e-6);
  EXPECT_NEAR(solve.solves[0].shares->motion, 0, 1e-3);
  EXPECT_NEAR(solve.solves[0].shares->correction, correction, 1e-3);
  EXPECT_NEAR(solve.solves[0].shares->total(), solve.solves[0].reference.c[0], 1e-6);
}

}  // namespace
}  // namespace sweeplab
