#include "lab/session/session.hpp"
#include "support/support.hpp"
#include "view/records/inspector.hpp"
#include "view/slides/slide.hpp"

namespace sweeplab {
namespace {

std::string formula_at(const Record& record, Place place, bool as_question = false) {
  return joined(explain_move(record, place, as_question).formula, "\n");
}

/// All the words of the inspector, at a place in a frame.
std::string inspector_text(const std::string& scene, const std::string& settings, Cursor cursor) {
  Session session(scene_of(scene, settings));
  session.go_to(cursor);
  session.settle();
  const Look look{theme_named("light")};
  Canvas canvas(look, {{}, {520, Sheet::tallest}});
  Sheet sheet(canvas, canvas.area(), {});
  StageView view = opening_view(session.scene());
  int hovered_row = -1;
  write_slide(sheet, {}, {session, view, hovered_row});
  std::vector<std::string> words;
  words.reserve(canvas.labels().size());
  for (const Canvas::Label& label : canvas.labels()) words.emplace_back(trimmed(label.text));
  return joined(words, " ");
}

constexpr const char* column_of_three = R"({"column": {}})";

// By hand, the first sweep gives (10, 5, 2.5), and the second gives c₀ = 15 and then c₁ = 8.75.
TEST(RecordViews, PutTheBlackboardsNumbersIntoAnUpdate) {
  const Record record = solve_of(lane_of(column_of_three));
  EXPECT_THAT(formula_at(record, {2, 2}), HasSubstr(R"(\frac{0 + 15 + 2.5}{2}\right) = 8.75)"));
  EXPECT_THAT(joined(explain_move(record, {2, 2}).notes, " "),
              testing::ContainsRegex("c_.?0.* is new.*c_.?2.* is stale"));
  EXPECT_EQ(describe_place(record, {2, 2}), "sweep 2 of 8 · row 1");
  EXPECT_EQ(describe_place(record, solve_end), "after 8 sweeps");
  // Jacobi reads the first sweep's (10, 0, 0) throughout its second.
  EXPECT_THAT(formula_at(solve_of(lane_of(column_of_three, "solver.method=jacobi")), {2, 2}),
              HasSubstr(R"(\frac{0 + 10 + 0}{2}\right) = 5)"));
}

TEST(RecordViews, ShowAForceBeingClamped) {
  const Record record = solve_of(lane_of(R"({"matrix": {"A": [[2, 1], [1, 2]], "b": [4, -6]}})"));
  EXPECT_THAT(formula_at(record, {1, 2}), HasSubstr(R"(\max\left(0, \frac{−6 − 2}{2}\right) = 0)"));
}

TEST(RecordViews, KeepTheNumbersBackWhenAnUpdateIsAQuestion) {
  EXPECT_THAT(formula_at(solve_of(lane_of(column_of_three)), {2, 2}, true),
              testing::AllOf(HasSubstr("{?}"), Not(HasSubstr("8.75")), Not(HasSubstr("15"))));
}

TEST(RecordViews, ShowTheSystemAsItStandsPartWayThroughASweep) {
  EXPECT_THAT(inspector_text(column_of_three, "solver.sweeps=3", {0, 0, {2, 2}}),
              HasSubstr("c 15 8.75 2.5 b 10 0 0 w −3.75 0 −3.75 c * 30 20 10"));
}

TEST(RecordViews, SayWhenTheExactAnswerIsNotUniqueOrDoesNotExist) {
  EXPECT_THAT(inspector_text("redundant-rows", "", {0, 0, solve_end}), HasSubstr("is not unique"));
  EXPECT_THAT(inspector_text(R"({"matrix": {"A": [[1, -1], [-1, 1]], "b": [1, 1]}})", "",
                             {0, 0, solve_end}),
              HasSubstr("No forces meet every condition"));
}

TEST(RecordViews, SayWhenAStepWasSolvedAgainAndWhy) {
  // The first disc knocks the second at the third, which nothing foresaw.
  const char* cannon = R"({"gravity": 0, "objects": [{"type": "disc", "velocity": [60, 0]},
      {"type": "disc", "position": [1.01, 0]}, {"type": "disc", "position": [2.2, 0]}]})";
  const std::string text = inspector_text(cannon, "", {0, 0, solve_end});
  EXPECT_THAT(text, HasSubstr("This step was solved twice"));
  EXPECT_THAT(text, HasSubstr("no contact with"));
  EXPECT_THAT(inspector_text(cannon, "solver.retries=0", {0, 0, solve_end}),
              Not(HasSubstr("SOLVED AGAIN")));
}

TEST(RecordViews, ShowTheEliminationOfAShortChainAsABlackboardHasIt) {
  const Record record = solve_of(lane_of(column_of_three, "solver.method=direct"));
  ASSERT_EQ(record.moves_in(1), 7);
  EXPECT_THAT(formula_at(record, {1, 2}), HasSubstr(R"(\text{row 1} - \frac{−1}{1})"));
  EXPECT_EQ(formula_at(record, {1, 5}), R"(c_{1} = \frac{10 - (−1)·10}{1} = 20)");
  EXPECT_EQ(describe_place(record, {1, 5}), "round 1 · solve for c₁");
  EXPECT_THAT(record.rows_at({1, 5}).c, ElementsAre(0, 20, 10));
}

TEST(RecordViews, PlotWhatNewtonAndTheConvexSolversLower) {
  const Cursor first{0, 0, {1, Place::all}};
  EXPECT_THAT(inspector_text(column_of_three, "solver.method=newton", first),
              testing::AllOf(HasSubstr("THE MERIT ALONG"), HasSubstr("FISCHER-BURMEISTER")));
  EXPECT_THAT(inspector_text(column_of_three, "solver.method=convex-cg", first),
              HasSubstr("THE COST ALONG"));
  EXPECT_THAT(inspector_text(column_of_three, "solver.method=convex-cg column.boxes=2", first),
              HasSubstr("THE COST'S CONTOURS"));

  // ½ (3² + 4²) + (10 − 3)² / (2 · 0.1), with the upper contact open.
  const Record two = solve_of(
      lane_of(column_of_three, "solver.method=convex-newton column.boxes=2 solver.softness=0.1"));
  EXPECT_NEAR(two.rows_at({1, 1}).worksheet->cost.value().cost({3, 4}), 257.5, 1e-9);
  const Record three =
      solve_of(lane_of(column_of_three, "solver.method=convex-cg solver.softness=0.1"));
  const SearchPlot section = three.rows_at({2, 1}).worksheet->search.value();
  EXPECT_NEAR(section.curve.at(0).y, three.kept(1)->report.objective.value(), 1e-9);
  EXPECT_NEAR(std::ranges::min(section.curve, {}, &Vec2::y).y,
              three.kept(2)->report.objective.value(), 1e-9);
}

TEST(RecordViews, HaveInspectorsOfTheirOwnForFfdAndIpc) {
  EXPECT_THAT(inspector_text("slope", "solver.method=ffd", {5, 0, {1, 1}}),
              HasSubstr("half a step of motion"));
  EXPECT_THAT(inspector_text("soft-block", "", {5, 0, {1, 1}}),
              testing::AllOf(HasSubstr("THE LINE SEARCH"), HasSubstr("THE TERMS OF E")));
}

class RecordViewOf : public testing::TestWithParam<std::string> {};

// A working names its values. One that is misspelt would be left in the formula.
TEST_P(RecordViewOf, FillsInEveryValueOfEveryMove) {
  int moves = 0;
  for (const char* scene : {"tall-column", "slope", "hanging-chain", "car", "soft-block"})
    for (const char* correction : {"baumgarte", "split", "ngs"}) {
      const std::string settings = fmt::format(
          "solver.method={} solver.sweeps=2 solver.correction={}", GetParam(), correction);
      if (!refusal_of(scene, settings).empty()) continue;
      const auto lane = std::make_shared<const Lane>(lane_of(scene, settings));
      const auto kept = record_step({lane, state_at(*lane, 3), 3, 0, Depth::thorough});
      const Record& record = *kept;
      for (int k = 1; k <= record.iterations(); ++k)
        for (int move = 1; move <= std::min(record.moves_in(k), 40); ++move, ++moves)
          ASSERT_THAT(formula_at(record, {k, move}), Not(testing::ContainsRegex("#|\\?|nan")))
              << scene << " " << settings << " at " << k << ", " << move;
    }
  EXPECT_GT(moves, 0);
}

INSTANTIATE_TEST_SUITE_P(Registered, RecordViewOf, testing::ValuesIn(method_names()), test_name);

}  // namespace
}  // namespace sweeplab
