#include "base/random.hpp"
#include "lab/session/session.hpp"
#include "support/small_problems.hpp"
#include "view/charts/charts.hpp"

namespace sweeplab {

// A step may have several solves. Each is recorded, and together they are what the bodies receive.
namespace {

// A = 1/m + (r × n)²/I, and the corner arrives at 2 m/s.
const std::string rod = R"({"gravity": 0, "objects": [{"type": "ground", "friction": 0},
    {"type": "box", "size": [2, 0.1], "position": [0, 0.5433012702], "angle": 30, "velocity": [0, -2],
     "friction": 0, "restitution": 1}]})";
const double to_stop_rod = 2 / (1 + square(std::sqrt(0.75) - 0.025) / (4.01 / 12));

TEST(Solves, OfABounceAddUpToTheRodsImpulse) {
  for (const char* method :
       {"pgs", "direct", "newton", "lemke", "admm", "apgd", "nncg", "staggered"}) {
    SCOPED_TRACE(method);
    const Record record = small::solved_by(method, rod);
    ASSERT_EQ(record.solves.size(), 2U);
    EXPECT_EQ(record.solves[1].name, "bounce");
    for (const RecordedSolve& solve : record.solves) {
      EXPECT_THAT(solve.reference.c, near_each({60 * to_stop_rod}, 1e-6));
      EXPECT_THAT(solve.final_c, near_each({60 * to_stop_rod}, 1e-6));
      EXPECT_NEAR(solve.start.error.value(), 60 * to_stop_rod, 1e-6);
    }
    EXPECT_THAT(record.total_impulses(), near_each({2 * to_stop_rod}, 1e-7));
  }
}

std::string tumbling_bodies(Random& random) {
  std::string objects = R"({"type": "ground"})";
  for (int i = 0; i < 3; ++i)
    objects += fmt::format(
        R"(, {{"type": "box", "name": "b{}", "size": [1, 0.4], "position": [{}, {}], "angle": {}, "velocity": [{}, -4],
               "restitution": {}, "friction": {}}})",
        i, 1.3 * i, random.uniform(0.6, 0.9), random.uniform(0, 90), random.uniform(-5, 5),
        i == 2 ? 0 : random.uniform(0.5, 1), random.uniform(0, 1.5));
  return fmt::format(
      R"({{"objects": [{}, {{"type": "hinge", "a": "b0", "b": "b1", "at": [0.65, 0.8]}}]}})",
      objects);
}

TEST(Solves, GiveEachBodyExactlyTheImpulsesThatAreListed) {
  Random random(2);
  std::map<std::string_view, int> seen;
  for (int trial = 0; trial < 24; ++trial) {
    const Lane lane =
        lane_of(tumbling_bodies(random), std::array{"solver.method=pgs", "solver.method=direct",
                                                    "solver.correction=split"}[trial % 3]);
    const double h = lane.settings.h;
    const auto shared = std::make_shared<const Lane>(lane);
    State state = lane.start;
    for (int frame = 0; frame < 20; ++frame) {
      const auto record = record_step({shared, state, frame, 0, Depth::glance});
      state = record->after;
      for (const RecordedSolve& solve : record->solves) ++seen[solve.name];
      if (record->impulse_parts.empty()) continue;
      Problem rows = record->solves[0].problem;
      rows.set_forces(record->total_impulses());
      for (int body = 1; body < count(state.bodies); ++body) {
        const Twist change = state.bodies[body].velocity - record->before.bodies[body].velocity -
                             Twist{h * lane.settings.gravity};
        ASSERT_LT(fastest_point(change - twist_at(rows.accelerations, body), 1), 1e-9)
            << trial << " " << frame;
      }
      // With no scaling, the table's bounce is just h c of that solve.
      if (const RecordedSolve* bounce = record->solve_named("bounce");
          bounce != nullptr && record->solve_named("stop") == nullptr) {
        ASSERT_NEAR(max_abs(record->impulse_parts.back().impulses), h * max_abs(bounce->final_c),
                    1e-9);
      }
    }
  }
  for (const std::string_view name : solve_name::all) EXPECT_GT(seen[name], 0) << name;
}

TEST(Solves, IncludeTheLastSweepOfXpbdAndTheImpulseAtALimit) {
  const Record bounced = small::solved_by("xpbd", rod, "solver.substeps=1");
  ASSERT_NE(bounced.solve_named("bounce"), nullptr);
  EXPECT_NEAR(bounced.total_impulses().at(0), bounced.after.bodies[1].velocity.linear.y + 2, 1e-9);
  EXPECT_NEAR(bounced.total_impulses().at(0), 2 * to_stop_rod, 0.03);

  const Lane door = lane_of(R"({"gravity": 0, "objects": [
      {"type": "box", "name": "door", "size": [1, 0.1], "position": [0.5, 0], "spin": 600, "velocity": [0, 5.236]},
      {"type": "hinge", "b": "door", "at": [0, 0], "limits": [-5, 5]}], "solver": {"sweeps": 2}})");
  int stops = 0;
  for (int frame = 0; frame < 4; ++frame) {
    const Record record = solve_of(door, frame);
    stops += record.impulse_parts.empty() ? 0 : 1;
    const int body = record.before.world->bodies[0].fixed() ? 1 : 0;
    Vec2 force;
    for (const Push& push : record.pushes())
      if (push.body == record.before.world->bodies[body].id) force += in_plane(push.force);
    EXPECT_LT(
        length(force / 60 -
               (record.after.bodies[body].velocity - record.before.bodies[body].velocity).linear),
        1e-9)
        << frame;
  }
  EXPECT_GT(stops, 0);
}

// The box just reaches the ground in this step, so the first solve has nothing to do.
TEST(Solves, ThatFailAreReportedByName) {
  const std::string drop = R"({"gravity": 0, "objects": [{"type": "ground", "friction": 0},
      {"type": "box", "position": [0, 0.55], "velocity": [0, -3], "friction": 0, "restitution": 1}]})";
  EXPECT_THAT(small::solved_by("apgd", drop, "solver.sweeps=1").warning,
              HasSubstr("the bounce is far from converged"));
  EXPECT_EQ(small::solved_by("apgd", drop).warning, "");
}

TEST(Solves, AreSteppedInTurnWithEachLaneInTheSameOne) {
  Session session(scene_of(rod, R"(solver.sweeps=2 compare=[{"set":{"solver.method":"direct"}}])"));
  session.settle();
  std::vector<std::string> places;
  for (int move = 0; move < 4; ++move) {
    session.step(Stride::row, true);
    session.settle();
    places.push_back(describe_place(*session.record(0), session.cursor().place));
    EXPECT_EQ(session.record(1)->rows_at(session.place_in(1)).solve->name,
              move < 2 ? "forces" : "bounce");
  }
  EXPECT_THAT(places,
              ElementsAre("sweep 1 of 2 · row 0", "sweep 2 of 2 · row 0",
                          "bounce · sweep 1 of 2 · row 0", "bounce · sweep 2 of 2 · row 0"));
  const Chart chart = solve_chart(session, {}, theme_named("light"));
  EXPECT_THAT(chart.x_label, HasSubstr("of the bounce"));
  EXPECT_EQ(chart.series.at(0).points.size(), 3U);
  EXPECT_NEAR(chart.series.at(1).points.at(0).y, 60 * to_stop_rod, 1e-6);
}

TEST(Solves, AreEachPrintedByTrace) {
  const Scratch scratch;
  const auto traced = [&](const std::string& scene, const std::string& settings,
                          const std::string& solve) {
    return sweeplab({"trace", scratch.write("s.json", scene), "--set", settings, "--set",
                     "solver.sweeps=2", "--solve", solve});
  };
  const auto last_number = [](const Printed& printed) {
    return parse_number(split(trimmed(printed.out), ',').back()).value();
  };
  for (const char* method : {"solver.method=pgs", "solver.method=direct", "solver.method=tgs"}) {
    const Printed bounce = traced(rod, method, "Bounce");
    EXPECT_THAT(bounce.out, testing::StartsWith("sweep,error,residual,c0\n0,"));
    EXPECT_EQ(std::ranges::count(bounce.out, '\n'), 4) << method;
    EXPECT_NEAR(last_number(bounce), 60 * to_stop_rod, 0.5) << method;
  }

  // β C / h² is 0.2 · 0.2 · 3600. Three sweeps of NGS leave 0.8³ of the overlap.
  const std::string sunk =
      R"({"objects": [{"type": "ground"}, {"type": "disc", "position": [0, 0.3], "friction": 0}]})";
  EXPECT_NEAR(last_number(traced(sunk, "solver.correction=split", "correction")), 144, 1e-9);
  const Printed shifts = traced(sunk, "solver.correction=ngs", "correction");
  EXPECT_THAT(shifts.out, testing::StartsWith("sweep,position_error\n"));
  EXPECT_NEAR(last_number(shifts), 0.2 * 0.512, 1e-9);

  const Printed missing = traced(sunk, "solver.beta=0.2", "bounce");
  EXPECT_EQ(missing.status, 2);
  EXPECT_EQ(missing.out, "");
  EXPECT_THAT(missing.err, HasSubstr("no such solve, but only forces; give --frame"));
  EXPECT_EQ(traced(sunk, "solver.beta=0.2", "bounces").status, 2);
}

}  // namespace

}  // namespace sweeplab
