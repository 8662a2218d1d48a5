#include "support/app_driver.hpp"

// What the window shows, says, exports and links is the run that happened.
namespace sweeplab {
namespace {

const Record& record_in(const App& app, int lane) { return *app.stage.session().record(lane); }

void go_to_frame(App& app, int frame) {
  app.stage.session().go_to({frame, 0, solve_end});
  settle(app);
  app.take_changes();
}

std::vector<DrawnLane> lanes_drawn(App& app) {
  Canvas canvas({}, {{}, {860, 490}});
  return draw_stage(canvas, canvas.area(), app.stage.session(), app.stage.view);
}

TEST(Headline, HasTheSameLoadInBothLanesHoweverItStartsAgain) {
  App app(OpenScene("sequential-simultaneous"), 0);
  for (const int links : {1, 3, 60, 20}) {
    type_value(app, "objects.0.links", std::to_string(links));
    for (int resets = 0; resets < 2; ++resets) {
      EXPECT_EQ(app.stage.session().cursor(), (Cursor{0, 0, {1, Place::all}}));
      // At rest, the first link holds the part of every weight that lies along the chain.
      for (const int lane : {0, 1})
        EXPECT_NEAR(record_in(app, lane).solves[0].reference.c[0],
                    links * 10 * std::sin(to_radians(70)), 1e-8);
      go_to_frame(app, 30);
      if (resets == 0) app.stepping.reset();
      settle(app);
    }
  }
  EXPECT_EQ(app.stage.plot.name, "error");
  EXPECT_EQ(app.stage.second_plot().value().name, "stretch");
}

TEST(Headline, KeepsItsChainsLargeAndWhollyInTheSameLanes) {
  for (const int links : {3, 20, 60}) {
    App app(
        OpenScene("sequential-simultaneous", std::vector{fmt::format("objects.0.links={}", links)}),
        0);
    const Bounds first_panel = lanes_drawn(app)[0].panel;
    for (const int frame : {0, 50, 100, 300}) {
      go_to_frame(app, frame);
      const DrawnLane drawn = lanes_drawn(app)[0];
      const State& state = app.stage.session().frame().lanes[0].state;
      EXPECT_EQ(drawn.panel.high, first_panel.high);
      for (const BodyState& body : state.bodies)
        EXPECT_TRUE(drawn.viewport.area.contains(drawn.viewport.pixel(body.position)));
      EXPECT_GT(drawn.viewport.scale * length(state.bounds().size()),
                0.7 * drawn.viewport.area.size().y)
          << links << " at " << frame;
    }
  }
}

TEST(Headline, RaisesNoAlarmWhenMoreSweepsLiftAStretchedChain) {
  const auto troubles_after = [](int links, int frame, const char* path, const char* value) {
    App app(
        OpenScene("sequential-simultaneous", std::vector{fmt::format("objects.0.links={}", links)}),
        0);
    go_to_frame(app, frame);
    type_value(app, path, value);
    go_to_frame(app, frame + 90);
    std::vector<std::string> advice;
    for (const Trouble& trouble : app.stage.session().frame().lanes[0].watchdog.troubles())
      // Two sweeps really do tear the longest chain.
      if (trouble.is_failure() &&
          (trouble.kind != TroubleKind::tears || value != std::string_view("2")))
        advice.push_back(trouble.advice);
    return advice;
  };
  for (const int links : {3, 10, 20})
    for (const int frame : {20, 110, 400})
      for (const char* sweeps : {"2", "40", "200"})
        EXPECT_THAT(troubles_after(links, frame, "solver.sweeps", sweeps), testing::IsEmpty())
            << links << " links, K = " << sweeps << " from frame " << frame;
  // A setting that does make energy is still found out.
  EXPECT_THAT(troubles_after(20, 110, "solver.omega", "2.5"), testing::SizeIs(1));
  // So is a stretch of 30%, whose sudden correction throws the chain higher than it began.
  EXPECT_THAT(troubles_after(60, 110, "solver.sweeps", "200"),
              testing::ElementsAre(testing::HasSubstr("corrected all at once")));
}

TEST(Headline, DrawsTensionToOneScaleInEveryLane) {
  const auto widest_band = [](const char* heavier) {
    Session session(scene_of(
        fmt::format(R"({{"objects": [{{"type": "chain", "links": 1, "angle": -90}}], "camera": {{}},
        "compare": [{{"set": {{"objects.0.mass": {}}}}}]}})",
                    heavier),
        "camera.size=[1,1]"));
    session.go_to({0, 0, solve_end});
    session.settle();
    Canvas canvas({}, {{}, {800, 400}});
    draw_stage(canvas, canvas.area(), session, opening_view(session.scene()));
    const Image image = rasterise(canvas);
    int painted = 0;
    for (int x = 20; x < 380; ++x) painted += image.rgb[3 * (270 * image.width + x)] < 250 ? 1 : 0;
    return painted;
  };
  EXPECT_LT(widest_band("100"), 0.6 * widest_band("1"));
}

TEST(OpeningPlace, IsWhereResetASliderAndAReloadReturn) {
  const Scratch scratch;
  const std::string text =
      R"({"objects": [{"type": "chain", "links": 4}], "view": {"go": {"frame": 15, "sweep": 2}}})";
  App app(OpenScene(scratch.write("s.json", text)), 0);
  const auto place_after = [&](const std::function<void()>& action) {
    go_to_frame(app, 40);
    action();
    settle(app);
    return app.stage.session().cursor();
  };
  const Cursor opening{15, 0, {2, Place::all}};
  EXPECT_EQ(place_after([&] { app.stepping.reset(); }), opening);
  EXPECT_EQ(place_after([&] { type_value(app, "objects.0.links", "9"); }), opening);
  EXPECT_EQ(place_after([&] {
              scratch.write("s.json", replaced(text, "4", "12"));
              app.update(1);
            }),
            opening);
  EXPECT_EQ(place_after([&] { type_value(app, "solver.beta", "0.3"); }).frame, 40);

  // Building needs the true start.
  app.bench.choose_tool(Tool::select);
  answer_prompt(app, "Go back to the start");
  type_value(app, "objects.0.links", "5");
  EXPECT_TRUE(app.stage.session().shows_start());
}

TEST(Stepping, SaysWhenTheSweepsHaveRunOut) {
  App app(OpenScene("stack", std::vector<std::string>{"column.boxes=9", "solver.sweeps=2"}), 0);
  for (const char* said :
       {"", "",
        "That was the last of K = 2 sweeps, and nothing moves in this lane. Raise K to go on."}) {
    app.stepping.step(Stride::sweep, true);
    settle(app);
    app.update(0);
    EXPECT_EQ(app.messages.notice, said);
  }
  const Canvas sheet = draw_slide_sheet(app.stage.session(), app.stage.view, {}, {}, 330);
  EXPECT_THAT(to_svg(sheet), HasSubstr("3 OF 9 FORCES"));
}

/// A chain that is pulled from frame 5 to 15, and gets other settings at frame 20.
void interfere_with(App& app) {
  Session& session = app.stage.session();
  go_to_frame(app, 5);
  session.set_grab(Grab{3, {}, {-2, 1, 0}});
  for (const Stopwatch watch; session.cursor().frame < 15 && watch.seconds() < 60; app.update(1e-3))
    session.dispatch();
  session.set_grab({});
  go_to_frame(app, 20);
  type_value(app, "solver.sweeps", "1");
  go_to_frame(app, 30);
}

TEST(Exports, AnAnimationIsTheRunOnScreenAndReplacesItsWholeSequence) {
  const Scratch scratch;
  App app(
      OpenScene(scratch.write(
          "s.json", R"({"objects": [{"type": "chain", "links": 3}], "camera": {"size": [3, 3]}})")),
      0);
  interfere_with(app);
  for (int old = 0; old < 35; ++old) scratch.write(fmt::format("f-{:04}.svg", old), "old");
  app.exports.write_animation("", "-frames.png", {});
  app.dialogs.file_dialog.value().chosen(path_from_utf8(scratch.path("f.svg")));
  answer_prompt(app, "Replace it");
  EXPECT_EQ(bytes_of(scratch.path("f-0030.svg")),
            to_svg(draw_figure(app.stage.session(), app.exports.figure_spec(Subject::scene, {}))));
  EXPECT_THAT(bytes_of(scratch.path("f-0019.svg")), HasSubstr("K = 8"));
  EXPECT_THAT(bytes_of(scratch.path("f-0020.svg")), HasSubstr("K = 1"));
  EXPECT_FALSE(std::filesystem::exists(path_from_utf8(scratch.path("f-0031.svg"))));
  EXPECT_FALSE(std::filesystem::exists(path_from_utf8(scratch.path("f-0034.svg"))));
}

TEST(Exports, ATraceIsOfTheSubstepOnShow) {
  const Scratch scratch;
  App app(OpenScene("hanging-chain", std::vector<std::string>{"solver.substeps=3"}), 0);
  app.stage.session().go_to({4, 2, solve_end});
  settle(app);
  app.exports.write_trace();
  app.dialogs.file_dialog.value().chosen(path_from_utf8(scratch.path("t")));
  settle(app);
  EXPECT_THAT(bytes_of(scratch.path("t.csv")),
              testing::EndsWith(all_digits(record_in(app, 0).solves[0].final_c.back()) + "\n"));
}

TEST(Sharing, SaysHowALinkWouldDifferBeforeItCopiesOne) {
  const Scratch scratch;
  FakeTab tab;
  const auto app = start_app(
      scratch,
      fragment_of(
          {Document("s", R"({"title": "\"><b>", "objects": [{"type": "chain", "links": 3}]})")}),
      &tab);
  interfere_with(*app);
  app->stage.plot = {"stretch", true};
  app->sharing.copy_link();
  settle(*app);
  EXPECT_EQ(tab.clipboard, "");
  EXPECT_THAT(app->dialogs.prompt.value().text,
              testing::AllOf(HasSubstr("pulled"), HasSubstr("at frame 20")));
  const Vec2 end = app->stage.session().frame().lanes[0].state.bodies[3].position;
  answer_prompt(*app, "Start the scene from here");

  App student{OpenScene(tab.clipboard), 0};
  settle(student);
  EXPECT_LT(length(student.stage.session().frame().lanes[0].state.bodies[3].position - end), 1e-9);
  EXPECT_EQ(student.stage.plot.log, true);

  const std::string link = tab.clipboard;
  app->sharing.copy_embedding();
  settle(*app);
  EXPECT_THAT(tab.clipboard,
              testing::StartsWith(fmt::format(R"(<iframe src="{}" title="&quot;&gt;&lt;b&gt;")",
                                              replaced(link, "&", "&amp;"))));
}

TEST(Sharing, ForgetsAChangeOrAPullThatHasBeenPlayedOver) {
  App app(OpenScene("sequential-simultaneous"), 0);
  Session& session = app.stage.session();
  const auto go_on_from = [&](int frame) {
    go_to_frame(app, frame);
    session.step(Stride::frame, true);
    settle(app);
    go_to_frame(app, 40);
  };
  go_to_frame(app, 30);
  type_value(app, "solver.sweeps", "12");
  session.alter([](State& state) { state.bodies.back().velocity = {}; });
  go_on_from(30);
  EXPECT_EQ(session.first_change(), 30);
  EXPECT_TRUE(session.is_poked());
  go_on_from(10);
  EXPECT_EQ(session.first_change(), 10);
  EXPECT_FALSE(session.is_poked());
  go_on_from(0);
  EXPECT_TRUE(session.repeats_from_start());
}

TEST(Probes, StayOnTheirBodyWhenAnEarlierOneIsDeleted) {
  const Scratch scratch;
  App app(
      OpenScene(scratch.write("s.json", R"({"probes": ["x1", "x2"], "objects": [{"type": "disc"},
      {"type": "disc", "position": [3, 0]}, {"type": "disc", "position": [7, 0]}]})")),
      0);
  app.stage.plot = {.name = "probes", .log = {}, .probe = "x1"};
  app.bench.select({0});
  app.bench.delete_selection();
  for (const char* name : {"x0", "x1"}) {
    settle(app);
    EXPECT_EQ(app.chart_on_show({}).title, fmt::format("Position x ({})", name));
    EXPECT_EQ(app.chart_on_show({}).series.at(0).points.at(0).y, 3);
    app.editor.undo();
  }
}

TEST(Studies, NameTheirLaneAndMethodAndWhatIsLeftOut) {
  App app(OpenScene("tall-column"), 0);
  const auto run = [&](const char* first, const char* second) {
    app.studies.form.variations = {first, second};
    app.studies.run();
    settle(app);
    return study_chart(app.studies.form.result.value(), "sweeps_needed", {});
  };
  EXPECT_THAT(run("column.boxes=2,4", "").title, HasSubstr("under Projected Gauss-Seidel"));
  app.stage.focus_on(1);
  EXPECT_THAT(app.studies.describe_result(),
              HasSubstr(in_quotes(app.stage.scene().lanes[0]->label)));
  EXPECT_THAT(run("column.boxes=2,4", "solver.method=pgs,xpbd").x_label,
              HasSubstr("no values for method xpbd"));
  EXPECT_THAT(app.studies.form.result->why_no_count(),
              ElementsAre(HasSubstr("xpbd has no count of sweeps")));
  for (const char* bad : {"column.boxes", "column.boxs=2", "column.boxes=2,,3", "probes=1"}) {
    run(bad, "");
    EXPECT_THAT(error_of(app), testing::AllOf(HasSubstr("study"), Not(HasSubstr("--"))));
  }
}

TEST(Tuning, RenamesAShapeWithItsTiesAndCitesNoUnseenLine) {
  const Scratch scratch;
  App app(OpenScene(scratch.write("s.json", R"({"objects": [{"type": "box", "name": "1 10"},
      {"type": "box", "name": "11 0", "position": [2, 0]}, {"type": "hinge", "a": "1 10", "b": "11 0", "at": [1, 0]}]})")),
          0);
  type_value(app, "objects.1.name", "left door");
  EXPECT_EQ(error_of(app), "");
  EXPECT_THAT(app.editor.open().authored().text(), HasSubstr(R"("a": "1 10", "b": "left door")"));
  type_value(app, "objects.0.name", " Left  Door");
  EXPECT_THAT(error_of(app), HasSubstr("another object has this name"));
  type_value(app, "solver.beta", "-3");
  EXPECT_THAT(error_of(app), testing::StartsWith("solver.beta: "));
}

}  // namespace
}  // namespace sweeplab
