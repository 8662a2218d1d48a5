#include "physics/methods/impulse/step.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/solvers/solvers.hpp"
#include "support/support.hpp"

// The time step with rows that docs/adding-a-solver.md shows.
namespace sweeplab {
namespace {

Outcome my_step(Step& step) {
  const auto v_star_over_h = step.v_star_over(step.h);
  step.build_rows(v_star_over_h, Baumgarte(step.settings, step.h));
  if (step.recorder != nullptr) step.recorder->begin_solve(step.problem, {});
  const Outcome outcome = solvers::pgs.solve(step.sweeps());
  move_bodies(step.state, v_star_over_h, step.problem, step.h);
  return outcome;
}

Lane lane_run_by(const Method& method, const std::string& scene) {
  Lane lane = lane_of(scene);
  lane.run_by(method);
  return lane;
}

TEST(OwnStep, GetsContactsBouncesAndARecordFromTheDriver) {
  const auto mine = row_method({.name = "mine",
                                .title = "Mine",
                                .summary = "One sentence.",
                                .style = SolveStyle::sweeping,
                                .settings = {&setting::sweeps, &setting::beta}},
                               {.take = my_step, .bounce_solver = &solvers::pgs});
  const Record record = solve_of(lane_run_by(*mine, R"({"column": {}})"));
  EXPECT_THAT(forces_after(record, 1), near_each({10, 5, 2.5}));
  EXPECT_THAT(record.solves[0].reference.c, near_each({30, 20, 10}, 1e-9));

  const char* ball = R"({"gravity": 0, "objects": [{"type": "ground"},
      {"type": "disc", "position": [0, 1], "velocity": [0, -4], "restitution": 0.5}]})";
  EXPECT_NEAR(state_at(lane_run_by(*mine, ball), 30).bodies[1].velocity.linear.y, 2, 1e-9);

  const char* sphere = R"({"dimensions": 3, "objects": [{"type": "ground"},
      {"type": "sphere", "position": [0, 0.5, 0], "velocity": [0, 0, 7]}]})";
  EXPECT_NEAR(state_at(lane_run_by(*mine, sphere), 60).velocity_of(1).linear.z, 5, 1e-9);
}

Outcome remember_only_the_first_step(Step& step) {
  const Outcome outcome = my_step(step);
  if (step.start.steps == 0) step.remember<LastForces>(step.problem.c);
  return outcome;
}

TEST(OwnStep, KeepsWhatItRememberedUntilItRemembersAgain) {
  const auto mine = row_method({.name = "mine", .title = "Mine", .summary = "One sentence."},
                               {.take = remember_only_the_first_step});
  const Lane lane = lane_run_by(*mine, R"({"column": {}})");
  for (const int frame : {1, 2, 3})
    EXPECT_EQ(state_at(lane, frame).memory.read<LastForces>().rows.size(), 3) << frame;
}

}  // namespace

}  // namespace sweeplab
