#include "lab/session/probes.hpp"

#include "lab/course/quantity.hpp"
#include "support/support.hpp"
#include "view/charts/charts.hpp"
#include "view/figure/export.hpp"
#include "view/figure/stage.hpp"

namespace sweeplab {
namespace {

/// A bar of 1 × 0.1 m, hinged at one end, 5° from hanging.
constexpr const char* swinging_bar =
    R"({"solver": {"method": "direct", "substeps": 4}, "probes": ["angle0", "spin0"], "objects": [
    {"type": "box", "name": "bar", "size": [1, 0.1], "angle": -85, "position": [0.0435778713738291, -0.498097349045873]},
    {"type": "hinge", "b": "bar", "at": [0, 0]}]})";

TEST(Probes, AreTheLastColumnsOfSimulateAndOfAStudy) {
  const Scratch scratch;
  const std::string path = scratch.write("s.json", swinging_bar);
  const Printed run = sweeplab({"simulate", path, "--frames", "1"});
  EXPECT_THAT(std::string(lines_of(run.out)[0]), testing::EndsWith("iterations,angle0,spin0"));
  EXPECT_THAT(std::string(lines_of(run.out)[1]), testing::EndsWith(",-85,0"));

  const Printed study = sweeplab({"study", path, "--vary", "gravity=10,40", "--frames", "400",
                                  "--plot", scratch.path("p.svg")});
  EXPECT_THAT(std::string(lines_of(study.out)[0]),
              testing::EndsWith("worst_angle0,period_angle0,worst_spin0,period_spin0"));
  EXPECT_NEAR(*parse_number(split(lines_of(study.out)[2], ',').back()), 1.62511 / 2, 0.002);
  EXPECT_THAT(bytes_of(scratch.path("p.svg")), HasSubstr("slope &#8722;0.50"));
  EXPECT_EQ(sweeplab({"study", path, "--vary", "gravity=10", "--column", "period_x0"}).status, 2);
}

TEST(Probes, GiveALessonTheClosedFormsOfAPendulumAndASpring) {
  const Document bar = document_of(swinging_bar);
  EXPECT_NEAR(evaluate_quantity(bar, "period_angle0 frame=400", 0), 1.62511, 0.002);
  EXPECT_NEAR(evaluate_quantity(bar, "worst_joint_angle0 frame=60", 0), 10, 0.05);
  EXPECT_NEAR(evaluate_quantity(bar, "joint_force0 frame=60 objects.1.motor_speed=0", 0), 10, 1e-6);
  EXPECT_NEAR(evaluate_quantity(bar, "joint_torque0 frame=60 objects.1.motor_speed=0", 0),
              5 * std::sin(to_radians(5)), 1e-6);

  const Document hung = document_of(
      R"({"solver": {"method": "direct", "substeps": 8}, "objects": [{"type": "disc", "name": "w", "mass": 2},
      {"type": "link", "a": [0, 1], "b": "w", "stiffness": 50}]})");
  EXPECT_NEAR(evaluate_quantity(hung, "period_y0 frame=400", 0), 2 * pi / 5, 0.002);
  EXPECT_NEAR(evaluate_quantity(hung, "tension0 frame=900 objects.1.damping=10", 0), 20, 1e-6);
  EXPECT_NEAR(evaluate_quantity(hung, "length0 frame=900 objects.1.damping=10", 0), 1.4, 1e-6);
  EXPECT_NEAR(evaluate_quantity(hung, "elastic frame=900 objects.1.damping=10", 0), 4, 1e-6);

  const Document sliding =
      document_of(R"({"solver": {"method": "direct"}, "objects": [{"type": "box", "name": "b"},
      {"type": "prismatic", "b": "b", "axis": [0.866025403784439, -0.5]}]})");
  EXPECT_NEAR(evaluate_quantity(sliding, "joint_speed0 frame=30", 0), 2.5, 1e-9);
  EXPECT_NEAR(evaluate_quantity(sliding, "joint_travel0 frame=30", 0), 5.0 * 30 * 31 / 2 / 3600,
              1e-9);
}

TEST(Probes, FollowTheirBodyWhenOthersGo) {
  const Lane lane = lane_of(
      R"({"solver": {"method": "direct"}, "probes": ["y0", "y2", "contact1,2"], "objects": [{"type": "ground"},
      {"type": "box", "position": [5, 0.5], "remove_at": 0.1}, {"type": "stack", "boxes": 2, "top_mass": 3}]})");
  const Metrics last = run_for(lane, 30).last;
  EXPECT_EQ(last.probes[0], std::nullopt);
  EXPECT_NEAR(*last.probes[1], 1.5, 1e-6);
  EXPECT_NEAR(*last.probes[2], 30, 1e-6);
}

TEST(Probes, AreRefusedWithTheirPlaceAndCure) {
  for (const auto& [probes, cure] :
       {std::pair{R"(["angel0"])", "did you mean \"angle\""},
        {R"(["angle"])", "like \"angle0\""},
        {R"(["x0","angle7"])", "probes.1: there is no shape or particle 7; use 0 to 0"},
        {R"(["x0","X0"])", "listed twice"},
        {R"(["x0.5"])", "like \"x0\""},
        {R"(["tension0"])", "no link 0"}})
    EXPECT_THAT(refusal_of(swinging_bar, std::string("probes=") + probes), HasSubstr(cure));
  EXPECT_THAT(refusal_of(swinging_bar, "view.against=x0"), HasSubstr("add it there"));
}

TEST(Probes, FindAPeriodOnlyWhereThereIsOne) {
  Random random(1);
  const auto sampled = [](const auto& signal) {
    Numbers values(600);
    for (int i = 0; i < count(values); ++i) values[i] = signal(i);
    return period_of(values);
  };
  for (int trial = 0; trial < 50; ++trial) {
    const double period = random.uniform(8, 200);
    const double phase = random.uniform(0, 7);
    EXPECT_NEAR(sampled([&](int i) {
                  return 40 + std::exp(-i / 900.0) * std::sin(2 * pi * i / period + phase);
                }).value(),
                period, 0.01 * period);
  }
  EXPECT_FALSE(sampled([](int) { return 3.0; }));
  EXPECT_FALSE(sampled([](int i) { return square(i - 200); }));
  EXPECT_FALSE(sampled([&](int) { return random.uniform(0, 1); }));
}

TEST(Probes, ArePlottedWithTheirPeriodAndGetAPastWhenAddedLate) {
  Session session(scene_of(swinging_bar, R"(probes=["spin0"])"));
  session.go_to({400});
  session.settle();
  session.change_scene(scene_of(swinging_bar));
  session.settle();
  const Chart over_time = chart_of(session, opening_plot(session.scene()), theme_named("light"));
  EXPECT_EQ(over_time.series[0].points.size(), 401);
  EXPECT_THAT(over_time.series[0].remark, HasSubstr("period 1.62"));
  const Chart portrait =
      chart_of(session, PlotChoice::from_key("probes:spin0:angle0"), theme_named("light"));
  EXPECT_EQ(portrait.series[0].points[0], (Vec2{-85, 0}));
  EXPECT_THAT(chart_csv(portrait), HasSubstr("angle0"));
}

TEST(FreeBody, NamesEachForceOnABoxOnASlope) {
  for (const char* method : {"direct", "ipc"}) {
    Session session(scene_of(slope_scene(30, 0.8, R"("type": "box")", 0.5),
                             fmt::format(R"(solver.method={} view.show=["free_body"])", method)));
    session.go_to({120, 0, solve_end});
    session.settle();
    Canvas canvas(Look{}, {{}, {900, 700}});
    draw_stage(canvas, canvas.area(), session, opening_view(session.scene()));
    for (const char* label : {"weight 10 N", "normal 8.66 N", "friction 5 N"})
      EXPECT_THAT(to_svg(canvas), HasSubstr(label)) << method;
  }
}

}  // namespace
}  // namespace sweeplab
