#include "physics/constraints/rows.hpp"
#include "physics/reference/coupled.hpp"
#include "physics/world/measures.hpp"
#include "platform/process.hpp"
#include "support/support.hpp"

// tests/numpy/engines.py works out the column's overlaps, the pop after five frames and the swing
// for itself. Where a test gives a formula, its value is a closed form. Any other number with many
// digits only pins what the method gives, so that no change to it goes unseen.
namespace sweeplab {
namespace {

constexpr const char* three_boxes = R"({"column": {}})";
constexpr const char* four_links =
    R"({"objects": [{"type": "chain", "links": 4, "link_length": 1}]})";
constexpr const char* twenty_links =
    R"({"objects": [{"type": "chain", "links": 20, "angle": -90}]})";
constexpr const char* forty_links =
    R"({"objects": [{"type": "chain", "links": 40, "end_mass": 100}]})";

Numbers overlaps_in_mm(const std::string& settings) {
  const State state = state_at(lane_of(three_boxes, settings), 600);
  const auto y = [&](int box) { return state.bodies[box + 1].position.y; };
  return {1e3 * (0.5 - y(0)), 1e3 * (1 + y(0) - y(1)), 1e3 * (1 + y(1) - y(2))};
}

Numbers end_of_swing(const std::string& settings) {
  const Vec2 end = state_at(lane_of(four_links, settings), 30).bodies.back().position;
  return {end.x, end.y};
}

/// A box that starts 0.2 m into the ground.
struct Pop {
  explicit Pop(const std::string& settings) {
    Lane lane = lane_of(R"({"column": {"boxes": 1}})", settings);
    lane.start.bodies[1].position.y = 0.3;
    run_frames(lane, 90, 1, [&](const State& state, const Metrics& metrics, const FrameReport&) {
      const double overlap = 0.5 - state.bodies[1].position.y;
      if (metrics.frame == 1 || metrics.frame == 5) overlaps.push_back(overlap);
      if (metrics.frame == 5) speed = state.bodies[1].velocity.linear.y;
      jump = std::max(jump, -overlap);
    });
  }
  Numbers overlaps;
  double speed = 0;
  double jump = 0;
};

TEST(Engines, MoveTheBodiesAsTheirNumPyVersionsDo) {
  const std::string printed =
      platform::run_bounded(
          {.arguments = {"/usr/bin/python3", SWEEPLAB_SOURCE "/tests/numpy/engines.py"},
           .seconds = 300})
          .value()
          .output;
  const auto lines = lines_of(trimmed(printed));
  ASSERT_EQ(lines.size(), 26) << printed;
  for (const std::string_view line : lines) {
    const auto cells = split(line, ',');
    const std::string settings = "solver." + replaced(std::string(cells.at(1)), " ", " solver.");
    Lane lane = lane_of(cells[0] == "swing" ? four_links : three_boxes,
                        cells[0] == "pop" ? settings + " column.boxes=1" : settings);
    if (cells[0] == "pop") lane.start.bodies[1].position.y = 0.3;
    const State end = state_at(lane, static_cast<int>(parse_number(cells.at(2)).value()));

    Numbers here;
    for (const BodyState& body : std::span(end.bodies).subspan(1))
      here.insert(here.end(), {body.position.x, body.position.y});
    Numbers in_numpy;
    for (const std::string_view cell : std::span(cells).subspan(3))
      in_numpy.push_back(parse_number(cell).value());
    EXPECT_THAT(here, near_each(in_numpy, 1e-9)) << line;
  }
}

TEST(Correction, OnlyBaumgarteMakesAnOverlappingBoxJump) {
  const Pop baumgarte("");
  EXPECT_THAT(baumgarte.overlaps, near_each({0.16, 0.0277778}, 1e-7));
  EXPECT_NEAR(baumgarte.jump, 0.1083333, 1e-7);
  for (const auto& [name, share] : {std::pair{"split", 0.8}, {"ngs", 0.512}}) {
    const Pop pop(fmt::format("solver.correction={}", name));
    EXPECT_THAT(pop.overlaps, near_each({0.2 * share, 0.2 * std::pow(share, 5)})) << name;
    EXPECT_NEAR(pop.speed, 0, 1e-12);
    EXPECT_LT(pop.jump, 1e-12);
  }
}

TEST(Correction, LeavesEachItsOwnOverlapsAndSwing) {
  EXPECT_THAT(overlaps_in_mm("solver.sweeps=4"), near_each({4.285714, 2.142857, 0}, 1e-6));
  EXPECT_THAT(overlaps_in_mm("solver.sweeps=4 solver.correction=split"),
              near_each({6.269388, 3.134694, 0}, 1e-6));
  EXPECT_THAT(overlaps_in_mm("solver.sweeps=4 solver.correction=ngs"),
              near_each({5.170736, 7.127127, 3.417151}, 1e-6));
  for (const char* name : {"split", "ngs"})
    EXPECT_NEAR(
        state_at(lane_of(three_boxes, fmt::format("solver.sweeps=4 solver.correction={}", name)),
                 600)
            .bodies[1]
            .velocity.linear.y,
        -0.0514286, 1e-7);
  EXPECT_THAT(end_of_swing("solver.sweeps=2 solver.correction=split"),
              near_each({3.6158576, -1.2915655}, 1e-7));
  EXPECT_THAT(end_of_swing("solver.sweeps=2 solver.correction=ngs"),
              near_each({3.5721685, -1.2913335}, 1e-7));
}

TEST(Correction, IsSteppedAfterTheSolveAndLeftOutOfItsForces) {
  for (const auto& [name, extra] : {std::pair{"split", 4}, {"ngs", 3}}) {
    const Record record = solve_of(
        lane_of(three_boxes, fmt::format("solver.sweeps=4 solver.correction={}", name)), 60);
    EXPECT_EQ(record.iterations(), 4 + extra);
    EXPECT_EQ(record.value_of({"c", {0}, Place::all}), record.solves[0].final_c[0]);
    EXPECT_LT(record.samples.back().position_error.value(),
              record.samples[5].position_error.value());
  }
}

TEST(SoftRow, IsAnImplicitSpringOfTheGivenFrequency) {
  const double omega = 2 * pi * 5;
  const Softness soft(square(omega), 2 * omega, 1.0 / 60);
  EXPECT_THAT((Numbers{soft.beta, soft.compliance}), near_each({0.2074810, 0.7567999}, 1e-7));
  const Lane lane = lane_of(
      fmt::format(
          R"({{"objects": [{{"type": "chain", "links": 1, "angle": -90, "stiffness": {}, "damping": {}}}]}})",
          square(omega), 2 * omega),
      "solver.spring_model=implicit-euler");
  EXPECT_NEAR(solve_of(lane).solves[0].final_c[0], 5.692168, 1e-6);
  EXPECT_NEAR(state_at(lane, 600).bodies[1].position.y, -0.25 - 0.01013212, 1e-8);
}

TEST(SoftStep, SweepsSoftlyAndThenRelaxes) {
  const Record record = solve_of(lane_of(three_boxes, "solver.method=soft-step"));
  EXPECT_THAT(record.rows_at({1, 3}).c, near_each({9.713330, 4.576335, 2.156093}, 1e-6));
  EXPECT_THAT(exact_answer(*record.rows_at({1, 3}).problem).c,
              near_each({23.587330, 14.283464, 6.729507}, 1e-6));
  EXPECT_THAT(forces_after(record, 1), near_each({14.576335, 8.366214, 4.183107}, 1e-6));
  EXPECT_THAT(record.solves[0].final_c, near_each({37.006839, 25.215920, 12.607960}, 1e-6));
  EXPECT_THAT(overlaps_in_mm("solver.method=soft-step"),
              near_each({0.2110858, 1.1257909, 0.5628955}, 1e-7));
}

TEST(SoftStep, PushesOutWithoutAJumpAndSagsAsItsSpringsSay) {
  const Pop pop("solver.method=soft-step");
  EXPECT_THAT(pop.overlaps, near_each({0.151137, 0.046781}, 1e-6));
  EXPECT_LT(pop.jump, 1e-9);
  EXPECT_NEAR(Pop("solver.method=soft-step solver.relax=false").jump, 0.297, 1e-3);
  const char* box = R"({"objects": [{"type": "ground"}, {"type": "box", "position": [0, 0.5]}]})";
  EXPECT_NEAR(run_for(lane_of(box, "solver.method=soft-step"), 600).last.sag.value(), 0.08795e-3,
              1e-8);
  EXPECT_NEAR(total_stretch(state_at(lane_of(twenty_links, "solver.method=soft-step"), 1800)),
              0.005628955, 1e-9);
  EXPECT_THAT(end_of_swing("solver.method=soft-step"), near_each({3.5617167, -1.2603506}, 1e-7));
}

TEST(SoftStep, SolvesALonePinExactlyInOneSweep) {
  const Record record = solve_of(lane_of(
      R"({"objects": [{"type": "box", "name": "b"}, {"type": "hinge", "b": "b", "at": [0.5, 0.3]}]})",
      "solver.method=soft-step"));
  const RowsMoment solved = record.rows_at({1, 2});
  EXPECT_THAT(solved.c, near_each(exact_answer(solved.pass->system).c, 1e-9));
  EXPECT_NEAR(solved.residual(0), 0, 1e-9);
}

TEST(SoftStep, HasTheSpringsForcesAfterTheWholeStepAsItsExactAnswer) {
  const Numbers c = solve_of(lane_of(three_boxes, "solver.method=soft-step")).solves[0].reference.c;
  // R / A_ii = 1 / (h Ω (2ζ + h Ω)), with ζ = 10, at 30 Hz or against the ground at 60.
  const auto give = [](double hertz) {
    const double turn = 2 * pi * hertz / 60;
    return 1 / (turn * (20 + turn));
  };
  EXPECT_THAT((Numbers{(1 + give(60)) * c[0] - c[1], 2 * (1 + give(30)) * c[1] - c[0] - c[2],
                       2 * (1 + give(30)) * c[2] - c[1]}),
              near_each({10, 0, 0}, 1e-9));
}

TEST(Engines, AreMeasuredAgainstOneAnswerWhichTheyReachAtRest) {
  const char* lamp =
      R"({"objects": [{"type": "chain", "links": 3, "bar_width": 0.1, "angle": -90, "end_mass": 4}]})";
  const char* chain =
      R"({"objects": [{"type": "chain", "links": 5, "angle": -90, "end_mass": 8}]})";
  for (const char* method : {"soft-step", "avbd"})
    for (const auto& [scene, weight] : {std::pair{three_boxes, 30.0}, {lamp, 60.0}, {chain, 120.0}})
      for (const int frame : {0, 7, 900}) {
        SCOPED_TRACE(fmt::format("{} at frame {} of {}", method, frame, scene));
        const Record record =
            solve_of(lane_of(scene, fmt::format("solver.method={}", method)), frame);
        for (int k = 0; k <= record.solving_iterations(); ++k) {
          const Sample& sample = record.samples[k];
          EXPECT_NEAR(sample.error.value(),
                      record.solves[0].reference.error_of(forces_after(record, k)).value(), 1e-9);
          // These matrices are well conditioned, so neither measure is small unless both are.
          EXPECT_GE(sample.residual.value() + 1e-6, 1e-3 * sample.error.value());
        }
        if (frame < 900) continue;
        EXPECT_NEAR(max_abs(record.solves[0].reference.c), weight, 1e-3 * weight);
        EXPECT_LT(record.samples[record.solving_iterations()].error.value(), 1e-3 * weight);
      }
}

TEST(Xpbd, IsPgsWhereJDoesNotTurn) {
  const Record record =
      solve_of(lane_of(three_boxes, "solver.method=xpbd solver.substeps=1 solver.sweeps=3"));
  EXPECT_THAT(forces_after(record, 3), near_each({18.75, 11.5625, 5.78125}, 1e-9));
  EXPECT_THAT(record.solves[0].reference.c, near_each({30, 20, 10}, 1e-8));
}

TEST(Xpbd, SagsSwingsAndBouncesAsTheReferenceDoes) {
  EXPECT_THAT(overlaps_in_mm("solver.method=xpbd"), near_each({0.0868056, 0.0434028, 0}, 1e-7));
  EXPECT_NEAR(total_stretch(state_at(lane_of(twenty_links, "solver.method=xpbd"), 1800)),
              0.001649306, 1e-9);
  EXPECT_NEAR(
      total_stretch(state_at(
          lane_of(twenty_links, "solver.method=xpbd solver.substeps=1 solver.sweeps=8"), 1800)),
      0.01295139, 1e-8);
  const Pop pop("solver.method=xpbd");
  EXPECT_THAT(pop.overlaps, near_each({0.15, 0}, 1e-9));
  EXPECT_NEAR(Pop("solver.method=xpbd solver.relax=false").jump, 0.447, 1e-3);
  EXPECT_LT(pop.jump, 1e-9);
  EXPECT_THAT(end_of_swing("solver.method=xpbd"), near_each({3.5653313, -1.2551343}, 1e-7));

  double apex = 0;
  run_frames(
      lane_of(
          R"({"objects": [{"type": "ground"}, {"type": "disc", "position": [0, 1.5], "restitution": 0.5}]})",
          "solver.method=xpbd"),
      60, 1, [&](const State& state, const Metrics& metrics, const FrameReport&) {
        if (metrics.frame > 30) apex = std::max(apex, state.bodies[1].position.y - 0.5);
      });
  EXPECT_NEAR(apex, 0.246, 1e-3);
}

TEST(SoftStep, SlidesABoxAsBox2dDoes) {
  // Frame, x, vx and the spin in °/s, from Box2D 3.1.1 in single precision.
  const Lane lane =
      lane_of(R"({"objects": [{"type": "box", "size": [40, 2], "position": [0, -1], "static": true},
      {"type": "box", "position": [0, 0.4999], "velocity": [2, 0]}], "solver": {"method": "soft-step"}})");
  for (const auto& [frame, x, vx, spin] : {std::tuple(1, 0.032308, 1.900050, 0.02635),
                                           {10, 0.247911, 1.000004, 0.00543},
                                           {30, 0.329100, 0.000040, -0.00461}}) {
    const BodyState box = state_at(lane, frame).bodies[1];
    EXPECT_NEAR(box.position.x, x, 1e-6);
    EXPECT_NEAR(box.velocity.linear.x, vx, 2e-6);
    EXPECT_NEAR(to_degrees(box.velocity.angular), spin, 5e-4);
  }
}

TEST(Xpbd, KeepsItsStiffnessAtEveryStepWherePbdDoesNot) {
  const auto extension = [](const std::string& settings) {
    const char* hung =
        R"({"objects": [{"type": "chain", "links": 1, "link_length": 1, "angle": -90, "mass": 2, "stiffness": 1000}], "solver": {"substeps": 1}})";
    return total_stretch(state_at(lane_of(hung, settings), 1800));
  };
  for (const int k : {1, 4, 20})
    EXPECT_NEAR(extension(fmt::format("solver.method=xpbd solver.sweeps={}", k)), 0.02, 1e-10);
  EXPECT_NEAR(extension("solver.method=xpbd solver.substeps=2"), 0.02, 1e-10);
  // PBD rests at g h² (1 − s) / s, whatever K is.
  for (const int k : {1, 4, 20})
    EXPECT_NEAR(
        extension(fmt::format("solver.method=pbd solver.pbd_stiffness=0.5 solver.sweeps={}", k)),
        10 / 3600.0, 1e-10);
  EXPECT_NEAR(extension("solver.method=pbd solver.pbd_stiffness=0.5 solver.substeps=2"),
              10 / 14400.0, 1e-10);
}

TEST(Avbd, RampsUpToTheExactForces) {
  const Lane lane = lane_of(three_boxes, "solver.method=avbd");
  const Record record = solve_of(lane);
  EXPECT_NEAR(forces_after(record, 1)[0], 0.00277624, 1e-8);
  EXPECT_NEAR(record.kept(1)->moves.back().working->values.back().number, 278.62354, 1e-5);
  EXPECT_THAT(forces_after(record, 10), near_each({11.053574, 3.646121, 0.280865}, 1e-6));
  EXPECT_THAT(solve_of(lane, 60).solves[0].final_c, near_each({30, 20, 10}, 1e-6));
  EXPECT_THAT(Pop("solver.method=avbd").overlaps, near_each({0.1433997, 0.0330331}, 1e-7));
  EXPECT_THAT(end_of_swing("solver.method=avbd"), near_each({3.5621177, -1.2914429}, 1e-7));
  const Vec2 last =
      state_at(
          lane_of(
              R"({"objects": [{"type": "chain", "links": 3, "link_length": 1, "bar_width": 0.1}]})",
              "solver.method=avbd"),
          30)
          .bodies.back()
          .position;
  EXPECT_THAT((Numbers{last.x, last.y}), near_each({1.9256975, -1.3136862}, 1e-7));
}

TEST(Avbd, ReachesItsOwnExactAnswerOnASwingingChain) {
  Lane lane = lane_of(four_links, "solver.method=avbd");
  lane.start = state_at(lane, 40);
  lane.settings.solver.set(setting::sweeps, 3000);
  const Record record = solve_of(lane);
  EXPECT_THAT(record.solves[0].final_c, near_each(record.solves[0].reference.c, 1e-4));
}

TEST(PositionMethods, SlideAndStickOnASlopeAsCoulombSays) {
  for (const char* method : {"soft-step", "xpbd", "avbd", "position-newton"}) {
    const auto on_slope = [&](double mu) {
      return lane_of(slope_scene(30, mu, R"("type": "box")", 0.5),
                     fmt::format("gravity=10 solver.method={}", method));
    };
    EXPECT_NEAR(acceleration_of(on_slope(0.2)), 3.267949,
                method == std::string("avbd") ? 1e-4 : 1e-6)
        << method;
    EXPECT_LT(length(state_at(on_slope(0.8), 120).bodies[1].position -
                     state_at(on_slope(0.8), 60).bodies[1].position),
              1e-6)
        << method;
  }
}

TEST(GeometricStiffness, SteadiesAHeavyChainAtOneStepAFrame) {
  EXPECT_THAT(end_of_swing("solver.method=direct solver.geometric_stiffness=true"),
              near_each({3.5640344, -1.2914797}, 1e-7));
  const auto worst_stretch = [](const char* scene, const std::string& settings) {
    return run_for(lane_of(scene, settings), 600).worst.stretch.value();
  };
  for (const std::string method : {"solver.method=direct", "solver.method=newton"})
    EXPECT_NEAR(worst_stretch(forty_links, method + " solver.geometric_stiffness=true"), 0.00166,
                1e-5);
  EXPECT_NEAR(worst_stretch(forty_links,
                            "solver.method=direct solver.geometric_stiffness=true solver.beta=1"),
              0.000359, 1e-6);
  EXPECT_GT(worst_stretch(forty_links, "solver.method=direct"), 2);
  const char* bars =
      R"({"objects": [{"type": "chain", "links": 20, "link_length": 0.5, "bar_width": 0.1, "end_mass": 100}]})";
  EXPECT_NEAR(worst_stretch(bars, "solver.method=direct solver.geometric_stiffness=true"), 0.00143,
              1e-5);
  EXPECT_GT(worst_stretch(bars, "solver.method=direct"), 5);
}

TEST(PositionNewton, DoesNotStretchAndPaysInEnergy) {
  EXPECT_THAT(end_of_swing("solver.method=position-newton"),
              near_each({3.5578354, -1.2914624}, 1e-7));
  const Outcomes run = run_for(lane_of(forty_links, "solver.method=position-newton"), 600);
  EXPECT_LT(run.worst.stretch.value(), 1e-12);
  EXPECT_LE(run.worst.iterations.value(), 4);
  EXPECT_LT(length(run.state.bodies.back().position - Vec2{-9.089124, -4.090342}), 2e-6);
  const double hanging = -10 * (0.25 * 39 * 40 / 2 + 100 * 10);
  EXPECT_NEAR(1 - run.last.energy.value() / hanging, 0.670, 1e-3);
  EXPECT_NEAR(run_for(lane_of(forty_links, "solver.method=position-newton solver.sweeps=1"), 600)
                  .worst.stretch.value(),
              3.0e-6, 1e-7);
  EXPECT_NEAR(run_for(lane_of(forty_links, "solver.method=position-newton solver.sweeps=2"), 600)
                  .worst.stretch.value(),
              6.1e-9, 1e-10);
}

TEST(Pyramids, StandUnderTheEnginesMethods) {
  for (const auto& [method, base] : {std::pair{"soft-step", 50}, {"xpbd", 20}, {"avbd", 20}}) {
    const Lane lane = lane_of(
        fmt::format(R"({{"objects": [{{"type": "ground"}}, {{"type": "pyramid", "base": {}}}]}})",
                    base),
        fmt::format("solver.method={}", method));
    EXPECT_LT(std::abs(sag_since(lane.start, state_at(lane, 300))), 0.2) << method;
  }
}

}  // namespace
}  // namespace sweeplab
