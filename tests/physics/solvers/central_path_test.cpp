#include "physics/methods/rows/row_method.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

/// How far the forces are from the least cost, as a share of the largest. There, each edge pushes
/// with its compression over R, as far as its bounds allow. This finds the compressions from c.
double distance_from_optimum(Problem problem, double softness) {
  problem.set_forces(problem.c);
  const Numbers w = problem.residuals();
  double worst_gap = 0;
  for (const Block& block : problem.blocks) {
    const int n = block.first;
    const double mu = block.size == 2 ? problem.rows[n + 1].mu : 0;
    for (const double sign : {1.0, -1.0}) {
      const int t = n + block.size - 1;
      const double slope = sign * mu;
      const double a_ee = problem.entry(n, n) + 2 * slope * problem.entry(n, t) +
                          square(slope) * problem.entry(t, t);
      const double f = mu > 0 ? (problem.c[n] + problem.c[t] / slope) / 2 : problem.c[n];
      const double unmet = (w[n] + slope * w[t]) / a_ee + softness * f;
      worst_gap = worst(worst_gap, std::abs(f - problem.rows[n].bounds.project(f - unmet)));
    }
  }
  return worst_gap / std::max(1.0, max_abs(problem.c));
}

struct DetourSpy final : StepRecorder {
  void begin_solve(const Problem& /*problem*/, const SolveStart& /*start*/) override {}
  void iteration_done(const Problem& /*problem*/, const IterationReport& report) override {
    costs.push_back(report.objective.value());
  }
  void explain(const std::function<Worksheets()>& make) override {
    if (!make()[0].notes.empty()) ++detour_steps;
  }
  Numbers costs;
  int detour_steps = 0;
};

TEST(ConvexNewton, ReachesTheLeastCostOnEveryFrameOfAFallingPile) {
  for (const char* start : {"solver.warm_start=true", "solver.warm_start=false"}) {
    const Lane lane = lane_of(R"({"solver": {"method": "convex-newton"}, "objects": [
        {"type": "pile", "count": 130, "shapes": ["box", "disc"], "width": 5, "position": [0, -1.6]},
        {"type": "box", "name": "paddle", "size": [1, 0.1], "position": [0, -1.55]},
        {"type": "hinge", "b": "paddle", "motor_speed": 90, "motor_limit": 20}]})",
                              start);
    Driver driver(*with_rows(*lane.method));
    State state = lane.start;
    int detours = 0;
    for (int frame = 0; frame < 110; ++frame) {
      DetourSpy spy;
      const StepReport report =
          driver.take_step(state, lane.settings, frame % 10 == 9 ? &spy : nullptr);
      ASSERT_LT(report.iterations, 70) << frame;
      ASSERT_LT(distance_from_optimum(driver.problem(), 1e-6), 1e-6) << frame;
      if (spy.detour_steps == 0) continue;
      ++detours;
      EXPECT_EQ(count(spy.costs), report.iterations);
      EXPECT_NEAR(spy.costs.back() / std::ranges::min(spy.costs), 1, 1e-9);
    }
    EXPECT_GT(detours, 2);
  }
}

// At the least cost, the force is in its cone, the slack w + R c is in the dual cone, and the two
// are at right angles.
TEST(ConvexNewton, DoesSoWithRoundConesToo) {
  const Lane lane = lane_of(R"({"dimensions": 3, "objects": [{"type": "pile", "count": 40}],
      "solver": {"method": "convex-newton", "warm_start": true}})");
  Driver driver(*with_rows(*lane.method));
  State state = lane.start;
  for (int frame = 0; frame < 70; ++frame) {
    ASSERT_LT(driver.take_step(state, lane.settings, nullptr).iterations, 100) << frame;
    Problem problem = driver.problem();
    problem.set_forces(problem.c);
    const Numbers w = problem.residuals();
    const double scale = std::max(1.0, max_abs(problem.c));
    for (const Block& block : problem.blocks) {
      if (block.size < 3) continue;
      const int n = block.first;
      const double mu = problem.rows[n + 1].mu;
      const Vec3 c{problem.c[n], problem.c[n + 1], problem.c[n + 2]};
      const Vec3 slack = Vec3{w[n], w[n + 1], w[n + 2]} / problem.entry(n, n) + 1e-6 * c;
      ASSERT_LE(length(Vec2{c.y, c.z}), mu * c.x + 1e-9 * scale) << frame;
      ASSERT_LE(mu * length(Vec2{slack.y, slack.z}), slack.x + 1e-6 * scale) << frame;
      ASSERT_NEAR(dot(c, slack), 0, 1e-6 * square(scale)) << frame;
    }
  }
}

}  // namespace
}  // namespace sweeplab
