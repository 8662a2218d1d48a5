#include "base/text.hpp"
#include "support/app_driver.hpp"
#include "support/mechanisms.hpp"
#include "view/figure/stage.hpp"
#include "view/records/preludes/prelude_view.hpp"

namespace sweeplab {
namespace {

/// All that the inspector says.
std::string sheet_text(App& app) {
  return joined(draw_slide_sheet(app.stage.session(), app.stage.view, {}, Look{}, 500).transcript,
                " ");
}

TEST(Prelude, IsSteppedByMovesAndPassesAndLeavesTheSolveWhereItWas) {
  App app{OpenScene("two-polygons"), 0};
  settle(app);
  for (int move = 0; move < 4; ++move) app.stepping.step(Stride::row, true);
  EXPECT_EQ(app.stage.status(), "frame 0 · move 4 of 13");
  EXPECT_THAT(sheet_text(app), HasSubstr("face 2 of body 0"));
  for (const auto& [forwards, move] : {std::pair{true, 7},
                                       {true, 12},
                                       {true, 13},
                                       {true, 13},
                                       {false, 12},
                                       {false, 7},
                                       {false, 0}}) {
    app.stepping.step(Stride::sweep, forwards);
    EXPECT_EQ(app.stage.status(), fmt::format("frame 0 · move {} of 13", move));
  }
  app.stepping.toggle_prelude(Prelude::broad_phase);
  EXPECT_EQ(app.stage.status(), "frame 0 · sweep 0 of 8");
  EXPECT_EQ(app.stage.plot.name, "error");
}

TEST(Prelude, FollowsABodyThatIsCarriedOrTurned) {
  App app{OpenScene("two-polygons"), 0};
  settle(app);
  app.stage.view.prelude.narrow_phase = NarrowPhase::gjk;
  for (int pass = 0; pass < 3; ++pass) app.stepping.step(Stride::sweep, true);
  EXPECT_THAT(sheet_text(app), HasSubstr("move 0.5 m along"));

  const Vec2 centre = app.stage.lane().start.bodies[1].position;
  app.stage.carry({1, {}, centre + Vec2{3, 1}}, false);
  EXPECT_THAT(sheet_text(app), testing::AllOf(HasSubstr("1.118"), HasSubstr("true distance")));
  app.stage.carry({1, {1, 0, 0}, centre + Vec2{3, 6}}, true);
  EXPECT_NEAR(app.stage.session().frame().lanes[0].state.bodies[1].angle, pi / 2, 1e-12);
  app.stepping.reset();
  settle(app);
  EXPECT_EQ(app.stage.session().frame().lanes[0].state.bodies[1].position, centre);
}

TEST(Prelude, AClickChoosesTheTwoNearestBodiesAndALinkKeepsThem) {
  App app{OpenScene("eight-boxes"), 0};
  settle(app);
  app.hand.click({{6.3, 4.5}, 0.1}, 5);
  app.stepping.step(Stride::row, true);
  EXPECT_THAT(sheet_text(app), testing::AllOf(HasSubstr("of body 5"), HasSubstr("of body 6")));
  app.hand.click({{5.4, 0.9}, 0.1}, std::nullopt);
  app.stepping.step(Stride::sweep, true);
  EXPECT_THAT(sheet_text(app),
              testing::AllOf(HasSubstr("body 7"), HasSubstr("the bodies are apart")));

  App other{OpenScene("#scene=eight-boxes" + link_parts_of(app.stage.opening())), 0};
  settle(other);
  EXPECT_EQ(other.stage.view.prelude, app.stage.view.prelude);
  for (const char* bad :
       {"&step_through=bias&pair=1", "&step_through=tree", "&step_through=bias&move=-1"})
    EXPECT_THROW(read_link(std::string("#scene=stack") + bad), InputError) << bad;
}

TEST(Prelude, AStaticShapeThatWasCarriedCanBeKept) {
  App app{OpenScene("two-polygons"), 0};
  settle(app);
  app.stage.carry({0, {}, {1, -2, 0}}, false);
  app.bench.keep_state();
  settle(app);
  EXPECT_LT(length(app.stage.lane().start.bodies[0].position - Vec2{1, -2}), 1e-9);
}

/// What the inspector says at a move of the narrow phase.
std::string narrow_phase_text(const std::string& scene, int move, int frame = 0) {
  Session session(scene_of(scene));
  session.go_to({frame});
  session.settle();
  StageView view = opening_view(session.scene());
  std::tie(view.prelude.shown, view.prelude.move) = std::pair(Prelude::narrow_phase, move);
  return joined(draw_slide_sheet(session, view, {}, Look{}, 500).transcript, " ");
}

TEST(Prelude, TriesTheNearestCornerForADisc) {
  EXPECT_THAT(narrow_phase_text(
                  R"({"objects": [{"type": "box"}, {"type": "disc", "position": [0.9, 0.9]}]})", 5),
              testing::AllOf(HasSubstr("one more axis"), HasSubstr("0.06569")));
}

TEST(Prelude, KeepsItsPairAndItsNumbersWhenABodyIsRemoved) {
  EXPECT_THAT(
      narrow_phase_text(
          R"({"gravity": 0, "view": {"pair": [1, 2]}, "objects": [{"type": "box", "remove_at": 0.01},
      {"type": "box", "position": [3, 0]}, {"type": "box", "position": [4, 0]}, {"type": "disc", "position": [9, 0]}]})",
          1, 2),
      testing::AllOf(HasSubstr("of body 1"), HasSubstr("of body 2"), Not(HasSubstr("disc"))));
}

TEST(Prelude, ShowsOnlyTheContactsThatTheSolverIsGiven) {
  const std::string apart =
      R"({{"gravity": 0, "solver": {{"method": "{}"}}, "objects": [{{"type": "box"}}, {{"type": "box", "position": [1.005, 0]}}]}})";
  EXPECT_THAT(narrow_phase_text(fmt::format(fmt::runtime(apart), "pgs"), 99),
              HasSubstr("gets 2 contacts"));
  EXPECT_THAT(narrow_phase_text(fmt::format(fmt::runtime(apart), "gauss-seidel"), 99),
              HasSubstr("gets no contact"));
}

TEST(Prelude, FollowsTheScenesTextAndNeverChangesTheMotion) {
  App app{OpenScene("eight-boxes"), 0};
  settle(app);
  app.editor.edit(assigning("view.broad_phase", R"("tree")"));
  settle(app);
  EXPECT_EQ(app.stage.view.prelude.broad_phase, BroadPhase::tree);
  EXPECT_EQ(state_at(app.stage.lane(), 30).bodies,
            state_at(lane_of("eight-boxes", "view=null"), 30).bodies);
}

TEST(Prelude, SaysWhyASceneHasNone) {
  for (const auto& [scene, prelude, reason] :
       {std::tuple{"stack", Prelude::broad_phase, "no boxes, discs or polygons"},
        {"hanging-chain", Prelude::bias, "Only joint coordinates have trees"},
        {"funnel", Prelude::narrow_phase, "in its own way"}}) {
    App app{OpenScene(scene), 0};
    settle(app);
    app.stepping.toggle_prelude(prelude);
    app.stepping.step(Stride::row, true);
    EXPECT_THAT(sheet_text(app), HasSubstr(reason)) << scene;
  }
}

/// Draws some of every prelude's moves. Returns how many it drew.
int draw_preludes(const Session& session) {
  int drawn = 0;
  StageView view = opening_view(session.scene());
  const auto draw = [&](const PreludeChoice& choice) {
    view.prelude = choice;
    const std::unique_ptr<PreludeView> prelude = view_of_prelude(session, view);
    for (int move = prelude->moves(); move >= 0; move -= 1 + prelude->moves() / 30, ++drawn) {
      view.prelude.move = move;
      Canvas picture(Look{}, {{}, {800, 600}});
      draw_stage(picture, picture.area(), session, view);
      const std::string text =
          joined(draw_slide_sheet(session, view, {}, Look{}, 500).transcript, " ");
      EXPECT_THAT(text, Not(testing::ContainsRegex(R"(\\|\$|nan|NaN|∞)")))
          << choice.name_of("step_through") << " " << move;
    }
  };
  for (const Prelude recursion : {Prelude::mass_matrix, Prelude::bias, Prelude::accelerations})
    draw({recursion});
  for (int way = 0; way < count(words(broad_phase_names)); ++way)
    draw({Prelude::broad_phase, static_cast<BroadPhase>(way)});
  const int bodies = std::min(6, count(session.frame().lanes[0].state.bodies));
  for (const NarrowPhase way : {NarrowPhase::sat, NarrowPhase::gjk})
    for (int a = 0; a < bodies; ++a)
      for (int b = a + 1; b < bodies; ++b)
        draw({.shown = Prelude::narrow_phase, .narrow_phase = way, .pair = std::pair(a, b)});
  return drawn;
}

TEST(Prelude, IsPutIntoWordsAtEveryMoveForEveryKindOfBodyAndTie) {
  const std::string every_form = in_joints(
      R"({"type": "ground"}, {"type": "disc", "position": [0, 0.5]}, {"type": "disc", "position": [0.9, 0.5]},
      {"type": "polygon", "points": [[1.2, 0], [3, 0], [3, 2], [2.5, 2], [2.5, 0.5], [1.2, 0.5]]},
      {"type": "polyline", "points": [[-2, 1.5], [0, 0.9], [2, 1.5]]}, {"type": "box", "position": [2, 1], "angle": 10},
      {"type": "chain", "links": 2, "hook": [0, 1.2]})");
  for (const std::string& scene :
       {every_form, random_tree(3), random_tree(4), random_tree(9),
        in_joints(listed({bar("a", {}), R"({"type": "weld", "b": "a"})"}))}) {
    Session session(scene_of(scene));
    session.settle();
    EXPECT_GT(draw_preludes(session), 10);
  }
}

TEST(JointInspector, ListsTheCoordinatesTheTensionsAndTheCut) {
  App loop{OpenScene("cut-loop"), 0};
  settle(loop);
  EXPECT_THAT(sheet_text(loop), HasSubstr("the far end of the chain (objects.0) is cut"));

  // Standing on its hook, a chain is pressed together.
  for (const int up : {-1, 1}) {
    Session session(scene_of(
        in_joints(fmt::format(R"({{"type": "chain", "links": 3, "angle": {}}})", 90 * up))));
    session.settle();
    const Shot shot = recorded_shot(session, opening_view(session.scene()), theme_named("light"));
    EXPECT_THAT(shot.tensions({}), near_each({-30.0 * up, -20.0 * up, -10.0 * up}));
  }
}

}  // namespace
}  // namespace sweeplab
