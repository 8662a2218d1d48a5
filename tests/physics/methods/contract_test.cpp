#include "lab/report/trace.hpp"
#include "physics/methods/registry.hpp"
#include "physics/world/measures.hpp"
#include "support/support.hpp"
#include "support/weaknesses.hpp"
#include "view/figure/export.hpp"
#include "view/records/record_view.hpp"

namespace sweeplab {
namespace {

/// What every registered method must do.
class EveryMethod : public testing::TestWithParam<std::string> {
 protected:
  static std::string chosen(const std::string& more = "") {
    return fmt::format("solver.method={} {}", GetParam(), more);
  }

  /// Contacts, friction and a bounce, all within the first frames.
  static constexpr const char* busy_scene = R"({"objects": [{"type": "ground"},
      {"type": "disc", "position": [0, 0.5], "velocity": [1, 0]},
      {"type": "box", "position": [3, 0.65], "angle": 12, "velocity": [0, -2], "restitution": 0.5},
      {"type": "disc", "position": [1.05, 0.5], "velocity": [-2, 0]}]})";
};

TEST_P(EveryMethod, LetsABodyFallFreely) {
  const State after =
      state_at(lane_of(R"({"objects": [{"type": "box", "velocity": [1, 0]}]})", chosen()), 30);
  EXPECT_LT(length(after.bodies[0].velocity.linear - Vec2{1, -5}), 1e-6);
  // A first-order step is out by up to g h t / 2.
  EXPECT_LT(length(after.bodies[0].position - Vec2{0.5, -1.25}), 10.0 / 60 * 0.5 / 2 + 1e-6);
}

TEST_P(EveryMethod, HoldsADiscOnTheGround) {
  const Outcomes run = run_for(
      lane_of(R"({"objects": [{"type": "ground"}, {"type": "disc", "position": [0, 0.5]}]})",
              chosen()),
      120);
  EXPECT_LT(length(run.state.bodies[1].position - Vec2{0, 0.5}), 5e-3);
  EXPECT_LT(run.worst.overlap.value(), 3e-3);
}

TEST_P(EveryMethod, KeepsMomentumAndMakesNoEnergyInACollision) {
  const auto collide = [](const std::string& more) {
    return run_for(lane_of(R"({"gravity": 0, "objects": [{"type": "disc", "velocity": [3, 0]},
                               {"type": "disc", "position": [2, 0], "mass": 2}]})",
                           chosen(more)),
                   60);
  };
  const auto lost = [](const Outcomes& run) {
    return length(linear_momentum(run.state) - Vec2{3, 0});
  };
  Outcomes run = collide("");
  if (has_weakness(GetParam(), Weakness::loses_momentum)) {
    EXPECT_GT(lost(run), 1e-2);
    run = collide("solver.sweeps=500");
  }
  EXPECT_GT(run.state.bodies[1].velocity.linear.x, 0.9);
  EXPECT_LT(lost(run), 1e-3);
  EXPECT_LT(run.worst.energy.value(), 4.5 + 1e-9);
}

TEST_P(EveryMethod, TakesTheSameStepWhetherOrNotItIsRecorded) {
  for (const char* more :
       {"", "solver.warm_start=true solver.order=reverse",
        "solver.order=symmetric solver.omega=0.3", "solver.order=random solver.substeps=3"})
    for (const std::optional<Grab>& grab :
         {std::optional<Grab>{}, std::optional(Grab{2, {0.2, 0, 0}, {3, 2, 0}})}) {
      const auto lane = std::make_shared<const Lane>(lane_of(busy_scene, chosen(more)));
      Simulation simulation;  // This one is used again and again, and a record's is new.
      State state = lane->start;
      for (int frame = 0; frame < 6; ++frame) {
        const auto record = record_step({lane, state, frame, lane->substeps() - 1,
                                         frame % 2 == 0 ? Depth::glance : Depth::thorough, grab});
        simulation.advance(*lane, state, frame, grab);
        ASSERT_EQ(record->after.bodies, state.bodies) << more << " at frame " << frame;
        ASSERT_EQ(record->after.steps, state.steps);
      }
    }
}

TEST_P(EveryMethod, IgnoresTheSettingsThatItDoesNotList) {
  const Lane usual = lane_of(busy_scene, chosen());
  Lane changed = usual;
  for (const AnySetting* setting : all_settings())
    if (!usual.method->uses(*setting))
      changed.settings.solver.set_number(*setting, setting->kind == AnySetting::Kind::number ? 0.37
                                                   : setting->fallback == 1                  ? 0
                                                                                             : 1);
  const State expected = state_at(usual, 4);
  const State found = state_at(changed, 4);
  for (int i = 0; i < count(found.bodies); ++i)
    EXPECT_LT(fastest_point(found.bodies[i].velocity - expected.bodies[i].velocity, 1), 1e-9) << i;
}

TEST_P(EveryMethod, IsGivenOnlyTheSettingsThatItLists) {
  const Lane lane =
      lane_of(busy_scene,
              chosen("solver.geometric_stiffness=true solver.omega=0.7 solver.warm_start=true"));
  const Settings& given = lane.settings.solver;
  EXPECT_EQ(given[setting::geometric_stiffness], lane.method->uses(setting::geometric_stiffness));
  EXPECT_EQ(given[setting::omega] == 0.7, lane.method->uses(setting::omega));
  EXPECT_EQ(given[setting::warm_start], lane.method->uses(setting::warm_start));
}

TEST_P(EveryMethod, RunsEveryWorldThatItDoesNotRefuse) {
  int ran = 0;
  for (const char* scene : {"two-by-two", "tall-column", "hanging-chain", "soft-block", "slope"}) {
    const std::string reason = method_named(GetParam()).why_not(lane_of(scene).world());
    if (!reason.empty()) {
      EXPECT_THAT(refusal_of(scene, chosen()), HasSubstr(reason));
      continue;
    }
    EXPECT_FALSE(has_diverged(state_at(lane_of(scene, chosen()), 2))) << scene;
    ++ran;
  }
  EXPECT_GT(ran, 0);
}

TEST_P(EveryMethod, IsSteppedThroughWithWordsAndAPictureForEachMove) {
  Session session(scene_of(busy_scene, chosen("solver.sweeps=3 solver.substeps=1")));

  session.settle();
  int moves = 1;
  for (int k = 1; k <= session.record(0)->iterations(); ++k)
    moves += session.record(0)->moves_in(k);
  ASSERT_GT(moves, 1);

  FigureSpec spec;
  spec.look = {theme_named("light")};
  spec.view = opening_view(session.scene());
  const std::string outline =
      fmt::format(R"(fill="none" stroke="{}")", to_hex(spec.look.theme.lanes[0]));
  for (int move = 0; move < moves; ++move) {
    ASSERT_EQ(session.cursor().frame, 0);
    const Record& record = *session.record(0);
    const bool counts_rounds = record.setup->method->name == "direct" && move > 0;
    EXPECT_THAT(
        describe_place(record, session.cursor().place),
        HasSubstr(std::string(counts_rounds ? "round" : record.setup->method->wording.iteration)));
    EXPECT_THAT(explain_move(record, session.cursor().place).formula, testing::Contains(Not("")));
    const std::string svg = to_svg(draw_figure(session, spec));
    EXPECT_THAT(svg, testing::AllOf(HasSubstr(outline), Not(HasSubstr("nan"))));
    session.step(Stride::row, true);
    session.settle();
  }
  EXPECT_EQ(session.cursor().frame, 1);
}

TEST_P(EveryMethod, HasATraceUnlessItSaysThatItHasNone) {
  const auto lane = std::make_shared<const Lane>(lane_of(busy_scene, chosen()));
  std::ostringstream text;
  if (lane->method->trace_columns.empty()) {
    EXPECT_THROW(write_trace(text, lane, lane->start, {}), InputError);
    return;
  }
  write_trace(text, lane, lane->start, {});
  EXPECT_THAT(text.str(), HasSubstr(joined(lane->method->trace_columns, ",")));
  EXPECT_EQ(std::ranges::count(text.str(), '\n'),
            2 + record_step({lane, lane->start})->solving_iterations());
}

INSTANTIATE_TEST_SUITE_P(Registered, EveryMethod, testing::ValuesIn(method_names()), test_name);

TEST(Weaknesses, AreEachInTheManual) {
  for (const DocumentedWeakness& one : documented_weaknesses) {
    const std::string page = bytes_of(fmt::format(SWEEPLAB_SOURCE "/docs/{}", one.page));
    EXPECT_THAT(replaced(page, "\n", " "), HasSubstr(one.words)) << one.method;
  }
}

TEST(ComparisonPage, HasEveryMethodButTheStudentsOwn) {
  const std::string page = bytes_of(SWEEPLAB_SOURCE "/docs/comparison.md");
  for (const std::string& method : method_names())
    EXPECT_EQ(page.find(fmt::format("| `{}` |", method)) == std::string::npos, method == "script")
        << method;
}

}  // namespace

}  // namespace sweeplab
