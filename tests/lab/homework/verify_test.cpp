#include "lab/homework/verify.hpp"

#include <sstream>

#include "lab/homework/your_turn.hpp"
#include "lab/report/trace.hpp"
#include "physics/methods/registry.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

// A system on which each slip shows: row 1 would pull, and row 0 must take some force back.
const std::vector<Numbers> a{{4, 1, 1}, {1, 3, 1}, {1, 1, 2}};
const Numbers b{7, 1, 6};
const std::string scene = R"({"matrix": {"A": [[4, 1, 1], [1, 3, 1], [1, 1, 2]], "b": [7, 1, 6]}})";

/// A student's own PGS for A and b, with the named slips in it.
std::vector<Numbers> students_sweeps(const std::string& slips,
                                     const std::vector<Numbers>& matrix = a, const Numbers& rhs = b,
                                     double omega = 1) {
  const auto has = [&](const char* slip) { return slips.find(slip) != std::string::npos; };
  const int n = count(rhs);
  std::vector<Numbers> sweeps;
  Numbers c(n);
  for (int sweep = 1; sweep <= 6; ++sweep) {
    const Numbers old = c;
    for (int k = 0; k < (has("skipped row") ? n - 1 : n); ++k) {
      const int i = has("reversed order") ? n - 1 - k : k;
      double change = has("flipped sign of b") ? -rhs[i] : rhs[i];
      for (int j = 0; j < n; ++j) change -= matrix[i][j] * (has("stale values") ? old : c)[j];
      change *= has("forgotten diagonal") ? omega : omega / matrix[i][i];
      if (has("the change alone")) c[i] = 0;
      c[i] += has("clamped increments") ? std::max(0.0, change) : change;
      if (!has("no projection"))
        c[i] = has("min for max") ? std::min(0.0, c[i]) : std::max(0.0, c[i]);
      if (has("integer arrays")) c[i] = std::trunc(c[i]);
    }
    sweeps.push_back(c);
    if (has("impulses for forces"))
      for (double& force : sweeps.back()) force /= 60;
  }
  if (has("aliased lists")) sweeps.assign(sweeps.size(), c);
  return sweeps;
}

/// Each sweep in this pattern, where {0} is its number, and {1} to {3} are the forces.
std::string printed_as(std::string_view pattern,
                       const std::vector<Numbers>& sweeps = students_sweeps("")) {
  std::string text;
  for (int k = 0; k < count(sweeps); ++k)
    text += fmt::format(fmt::runtime(pattern), k + 1, sweeps[k][0], sweeps[k][1], sweeps[k][2],
                        1.0 / (k + 2));
  return text;
}

std::string students_trace(const std::string& slips) {
  return "sweep,c0,c1,c2\n" + printed_as("{},{:.3f},{:.3f},{:.3f}\n", students_sweeps(slips));
}

Verdict verdict_on(const std::string& text, const std::string& given = "",
                   Extent extent = Extent::whole, const std::string& of = scene) {
  const Lane lane = lane_of(of, given);
  return verify_sweeps({lane}, text, "t.csv", extent);
}

TEST(Verify, DiagnosesEachClassicSlip) {
  EXPECT_TRUE(verdict_on(students_trace("")).passes());
  for (const char* slip : {"stale values", "reversed order", "no projection", "clamped increments",
                           "impulses for forces", "forgotten diagonal", "aliased lists",
                           "integer arrays", "skipped row", "the change alone"})
    EXPECT_THAT(verdict_on(students_trace(slip)).slips, ElementsAre(slip));
  EXPECT_THAT(verdict_on(students_trace("skipped row")).explanation,
              HasSubstr("never updates row 2"));
  EXPECT_THAT(verdict_on(students_trace("stale values, no projection")).slips,
              ElementsAre("stale values", "no projection"));
  EXPECT_FALSE(verdict_on("0,0,0").passes());
  EXPECT_THAT(verdict_on("1.75,0,2.125\nnan,0,inf").explanation, HasSubstr("sweep 2, row 0"));
  const Verdict wrong = verdict_on(replaced(students_trace(""), "2,1.219", "2,1.221"));
  EXPECT_EQ(wrong.first_wrong_sweep, 2);
  EXPECT_THAT(wrong.explanation,
              testing::AllOf(HasSubstr("sweep 2, row 0 (line 3)"), HasSubstr("No classic slip")));
}

TEST(Verify, NamesNoSlipForForcesThatNeverMove) {
  const Verdict zeros = verdict_on(students_trace("min for max"));
  EXPECT_EQ(zeros.kind, Verdict::Kind::wrong);
  EXPECT_THAT(zeros.slips, ElementsAre("not begun"));
  EXPECT_THAT(zeros.explanation, HasSubstr("max, not min"));
}

TEST(Verify, ListsEverySlipThatGivesTheSameValues) {
  EXPECT_THAT(verdict_on(students_trace(""), "solver.method=jacobi").slips,
              ElementsAre("newest values", "aliased lists"));
}

TEST(Verify, FitsAnotherOmegaOrGravityAndKnowsTheMassFromItsInverse) {
  const std::string column = R"({"column": {"masses": [2, 4, 5]}})";
  const auto matrix_for = [](double x, double y, double z) {
    return std::vector<Numbers>{{x, -x, 0}, {-x, x + y, -y}, {0, -y, y + z}};
  };
  const auto said = [&](const std::vector<Numbers>& matrix, double g, double omega) {
    return verdict_on(printed_as("{1:.5g} {2:.5g} {3:.5g}\n",
                                 students_sweeps("", matrix, {g, 0, 0}, omega)),
                      "", Extent::whole, column)
        .explanation;
  };
  const auto right = matrix_for(0.5, 0.25, 0.2);
  EXPECT_THAT(said(right, 10, 1), HasSubstr("Correct"));
  Random random(5);
  for (int trial = 0; trial < 20; ++trial) {
    const double omega = (20 + random.below(79) + trial % 2 * 90) / 100.0;
    const double g = (100 + random.below(890)) / 100.0;
    EXPECT_THAT(said(right, 10, omega),
                HasSubstr(fmt::format("relaxed by ω = {},", all_digits(omega))));
    EXPECT_THAT(said(right, g, 1), HasSubstr(fmt::format("gravity g = {},", all_digits(g))));
  }
  EXPECT_THAT(said(matrix_for(2, 4, 5), 10, 1), HasSubstr("M for M⁻¹"));
}

TEST(Verify, NamesASlipInTheBias) {
  // A disc of 1 kg lies 1 cm deep in the ground, so c = g + β · 0.01 / h², with h = 0.1.
  const std::string sunk =
      R"({"dt": 0.1, "solver": {"sweeps": 1}, "objects": [{"type": "ground", "friction": 0},
      {"type": "disc", "position": [0, 0.49], "friction": 0}]})";
  const auto verdict = [&](const char* text) { return verdict_on(text, "", Extent::whole, sunk); };
  EXPECT_TRUE(verdict("10.2000").passes());
  EXPECT_THAT(verdict("10.0000").slips, testing::Contains("missing bias"));
  EXPECT_THAT(verdict("9.8000").slips, testing::Contains("flipped bias"));
  EXPECT_THAT(verdict("10.0200").slips, testing::Contains("undivided bias"));
}

TEST(Verify, PassesTheBlackboardsUnscaledImpulsesAndSaysHowToConvertThem) {
  // Three links of 2 m hang straight down. With rows (−e, e), A = 4 [1 −1 0; −1 2 −1; 0 −1 2],
  // and the right-hand side is −J h g.
  const std::string chain =
      R"({"dt": 0.1, "objects": [{"type": "chain", "links": 3, "link_length": 2, "angle": -90}]})";
  const auto sweeps =
      students_sweeps("no projection", {{4, -4, 0}, {-4, 8, -4}, {0, -4, 8}}, {-2, 0, 0});
  const Verdict verdict =
      verdict_on(printed_as("{1:.6f},{2:.6f},{3:.6f}\n", sweeps), "", Extent::whole, chain);
  EXPECT_TRUE(verdict.passes());
  EXPECT_THAT(verdict.explanation, HasSubstr("c = −|e| λ / h"));
  EXPECT_EQ(verdict_on(printed_as("{1:.6f},{2:.6f},{3:.6f}\n", sweeps), "solver.sweeps=7",
                       Extent::whole, chain)
                .kind,
            Verdict::Kind::unfinished);
}

TEST(Verify, FailsUnfinishedWorkUnlessItIsAllowed) {
  const std::string six = students_trace("");
  const Verdict short_of_k = verdict_on(six, "solver.sweeps=7");
  EXPECT_EQ(short_of_k.kind, Verdict::Kind::unfinished);
  EXPECT_THAT(short_of_k.explanation, HasSubstr("right as far as sweep 6"));
  EXPECT_TRUE(verdict_on(six, "solver.sweeps=7", Extent::partial).passes());
  EXPECT_TRUE(verdict_on(six).passes()) << "the scene states no K";

  const std::string last = printed_as("c = [{1}, {2}, {3}]", {students_sweeps("").back()});
  EXPECT_EQ(verdict_on(last, "solver.sweeps=6").kind, Verdict::Kind::unfinished);
  EXPECT_TRUE(verdict_on(last, "solver.sweeps=6", Extent::partial).passes());
  EXPECT_FALSE(verdict_on(last, "solver.sweeps=3", Extent::partial).passes());
  EXPECT_FALSE(verdict_on(students_trace("stale values") + last, "solver.sweeps=6", Extent::partial)
                   .passes());
  EXPECT_FALSE(verdict_on("0 0 0", "matrix.b=[0.7,0.1,0.6]").passes())
      << "too few digits prove nothing";
}

TEST(Verify, NeedsEverySweep) {
  const std::vector<Numbers> all = students_sweeps("");
  const auto only = [&](const char* pattern, const std::set<int>& kept,
                        const std::string& otherwise = "") {
    std::string text;
    for (int k = 1; k <= count(all); ++k)
      text += kept.contains(k) ? fmt::format(fmt::runtime(pattern), k, all[k - 1][0], all[k - 1][1],
                                             all[k - 1][2])
                               : otherwise;
    return text;
  };
  const char* numbered = "{0},{1},{2},{3}\n";
  const char* bare = "{1} {2} {3}\n";
  for (const auto& [text, missing] : {std::pair{"0,0,0,0\n" + only(numbered, {6}), 1},
                                      {"0 0 0\n" + only(bare, {6}), 1},
                                      {only(numbered, {1, 2, 6}, "and so on\n"), 3},
                                      {only(bare, {1, 2, 6}, "and so on\n"), 3},
                                      {only(numbered, {1, 2, 3, 5, 6}), 4},
                                      {only(numbered, {2, 4, 6}), 1}}) {
    const Verdict verdict = verdict_on(text, "solver.sweeps=6");
    EXPECT_EQ(verdict.kind, Verdict::Kind::unfinished) << text << verdict.explanation;
    EXPECT_EQ(verdict.first_wrong_sweep, missing) << text;
    EXPECT_TRUE(verdict_on(text, "solver.sweeps=6", Extent::partial).passes()) << text;
  }
  EXPECT_FALSE(verdict_on(only(numbered, {1, 6})).passes()) << "even if the scene states no K";
}

TEST(Verify, AsksForMoreDigitsIfRoundingWouldHideASlip) {
  const Lane lane =
      lane_of("homework-column", "column.boxes=6 column.mass=0.013 column.top_mass=12");
  const Record solve = solve_of(lane);
  const auto with_decimals = [&](int decimals) {
    std::string text;
    for (int k = 1; k <= 10; ++k) {
      for (const double force : forces_after(solve, k))
        text += fmt::format("{:.{}f} ", force, decimals);
      text += "\n";
    }
    return verify_sweeps({lane}, text, "t");
  };
  EXPECT_THAT(with_decimals(0).explanation, HasSubstr("four significant digits"));
  EXPECT_TRUE(with_decimals(4).passes());
}

TEST(Verify, NamesTheRuleOfTheFirstLesson) {
  // c_i = c_{i+1} + m_i g, from the ground up.
  const Numbers masses{1, 1, 1, 1, 3};
  Numbers c(6);
  std::string text;
  for (int k = 0; k < 10; ++k) {
    for (int i = 0; i < 5; ++i) text += fmt::format("{} ", c[i] = c[i + 1] + 10 * masses[i]);
    text += "\n";
  }
  for (const char* set : {"", "column.shelf=null"})
    EXPECT_THAT(verdict_on(text, set, Extent::whole, "homework-column").slips,
                ElementsAre("the load rule"));
}

TEST(Verify, ReadsNumbersHoweverTheyArePrinted) {
  std::vector<Numbers> wrong = students_sweeps("");
  wrong[4][2] += 0.01;
  for (const auto& [before, pattern, after] : std::initializer_list<std::array<std::string, 3>>{
           {"", "[{1:.8f} {2:.0f}.   {3:.8f}]\n", "Done after 6 sweeps, error 0.01\n"},
           {"Homework 2, 2026-03-14\nb = [7 1 6]\n", "Sweep {0}: ({1}, {2}, {3})\n", ""},
           {"", "iteration {0} of 6\n[{1}\n {2} {3}]\nresidual: {4}\n", ""},
           {"[", "array([{1}, {2}, {3}]), ", "]"},
           {"", "[np.float64({1}), np.float64({2}), np.float64({3})]\n", ""},
           {"{\"n\": 3, \"sweeps\": [", "{{\"c\": [{1}, {2}, {3}], \"error\": {4}, \"k\": {0}}}, ",
            "]}"},
           {"", "k={0} c[2]={3} c[0]={1} c[1]={2}\n", ""},
           {"", "c =\n\n   {1:.4f}\n        {2}\n   {3:.4f}\n\n", ""},
           {"", "c =\n\n  Columns 1 through 2\n\n  {1:.4f}  {2}\n\n  Column 3\n\n  {3:.4f}\n\n",
            ""},
           {"c =\n\n  1.0e-03 *\n\n", "  {1:.4f}e3  {2}  {3:.4f}e3\n", ""},
           {"0,1,2\n", "{1},{2},{3}\n", ""},
           {"", "Sweep {0}\ncontact 0: {1:.5f}\ncontact 1: {2:.5f}\ncontact 2: {3:.5f}\n", ""},
           {"       0    1    2\n", "{0}  {1:.6f}  {2:.1f}  {3:.6f}\n", "\n[6 rows x 3 columns]\n"},
           {"", "0    {1:.6f}\n1    {2:.6f}\n2    {3:.6f}\ndtype: float64\n", ""},
           {"", "[1] {1:.5f} {2:.5f} {3:.5f}\n", ""},
           {"| k | c₀ | c₁ | c₂ |\n|---|---|---|---|\n",
            "| {0} | {1:.4f} N | {2} N | {3:.4f} N |\n", ""}}) {
    EXPECT_TRUE(
        verdict_on(fmt::format("{}{}{}", before, printed_as(pattern), after), "solver.sweeps=6")
            .passes())
        << pattern;
    EXPECT_THAT(verdict_on(fmt::format("{}{}{}", before, printed_as(pattern, wrong), after),
                           "solver.sweeps=6")
                    .explanation,
                HasSubstr("sweep 5, row 2"))
        << pattern;
  }
  const std::string turned =
      printed_as("{1} ") + "\n" + printed_as("{2} ") + "\n" + printed_as("{3} ");
  EXPECT_TRUE(verdict_on(turned, "solver.sweeps=6").passes());
  const auto three = students_sweeps("");
  const Verdict square =
      verdict_on(printed_as("{1} {2} {3}\n", {three.begin(), three.begin() + 3}));
  EXPECT_TRUE(square.passes());
  EXPECT_THAT(square.explanation, HasSubstr("Two readings fit"));
  EXPECT_THAT(verdict_on(students_trace("")).explanation, Not(HasSubstr("Two readings")));
}

TEST(Verify, PassesOurOwnTracesUnderEveryMethodThatHasRows) {
  for (const auto& method : all_methods())
    for (const TraceDetail detail : {TraceDetail::sweeps, TraceDetail::rows}) {
      if (with_rows(*method) == nullptr) continue;
      const auto lane = std::make_shared<const Lane>(
          lane_of("hanging-chain", "objects.0.links=4 solver.method=" + method->name));
      std::ostringstream text;
      write_trace(text, lane, lane->start, {detail});
      const Verdict verdict = verify_sweeps({*lane}, text.str(), "ours");
      EXPECT_TRUE(verdict.passes()) << method->name << ": " << verdict.explanation;
    }
  const std::string by_row = "sweep,row,c0,c1,c2\n1,0,1.75,0,0\n1,1,1.75,0,0\n1,2,1.75,0,2.125\n";
  EXPECT_TRUE(verdict_on(by_row).passes());
  EXPECT_FALSE(verdict_on(replaced(by_row, "1,1,1.75,0,", "1,1,1.75,0.5,")).passes());
}

/// The chain solver of the course's ten lines, with none of the code in src/. It prints the sweeps
/// that follow `steps` whole steps.
std::string students_chain(int steps, double beta, bool keeps_forces) {
  constexpr double h = 0.02;
  std::array<Vec2, 4> x{{{0, 0}, {0.3, -0.4}, {0.6, -0.8}, {0.9, -1.2}}};
  std::array<Vec2, 4> v{};
  std::array<double, 3> c{};
  std::string printed;
  const auto pull = [&](int i, double force) {
    const Vec2 kick = h * force * unit(x[i + 1] - x[i]);
    v[i + 1] -= kick;
    if (i > 0) v[i] += kick;
  };
  for (int step = 0; step <= steps; ++step) {
    printed.clear();
    if (!keeps_forces) c = {};
    for (int i = 0; i < 3; ++i) {
      v[i + 1].y -= 10 * h;
      pull(i, c[i]);
    }
    for (int sweep = 0; sweep < 5; ++sweep) {
      for (int i = 0; i < 3; ++i) {
        const Vec2 e = x[i + 1] - x[i];
        const double error = (0.25 - dot(e, e)) / (2 * length(e));
        const double w = dot(unit(e), v[i] - v[i + 1]) / h + beta * error / (h * h);
        const double change = -w / (i > 0 ? 2 : 1);
        pull(i, change);
        c[i] += change;
      }
      printed += fmt::format("{:.6f},{:.6f},{:.6f}\n", c[0], c[1], c[2]);
    }
    for (int i = 1; i < 4; ++i) x[i] += h * v[i];
  }
  return printed;
}

TEST(Verify, PassesTheCoursesChainSolverAndNamesSlipsInItsEarlierSteps) {
  const Lane lane = lane_of("lesson-write-a-solver");
  const auto verdict = [&](int frame, const std::string& text) {
    return verify_sweeps({lane, frame}, text, "mine.csv");
  };
  EXPECT_TRUE(verdict(0, students_chain(0, 0.2, false)).passes());
  EXPECT_TRUE(verdict(30, students_chain(30, 0.2, false)).passes());
  EXPECT_THAT(verdict(0, students_chain(30, 0.2, false)).explanation, HasSubstr("--frame 30"));
  EXPECT_THAT(verdict(30, students_chain(29, 0.2, false)).explanation, HasSubstr("--frame 29"));
  EXPECT_THAT(verdict(30, students_chain(30, 0, false)).slips, ElementsAre("missing bias"));
  EXPECT_THAT(verdict(30, students_chain(30, -0.2, false)).slips, ElementsAre("flipped bias"));
  EXPECT_THAT(verdict(30, students_chain(30, 0.004, false)).slips, ElementsAre("undivided bias"));
  EXPECT_THAT(verdict(30, students_chain(30, 0.2, true)).slips, ElementsAre("kept forces"));
  EXPECT_THAT(verdict(30, students_chain(30, 0.3, false)).slips, testing::IsEmpty());
}

TEST(Verify, ReadsFilesAsSpreadsheetsSaveThem) {
  const std::string plain = students_trace("");
  const std::string semicolons = replaced(replaced(plain, ",", ";"), ".", ",");
  for (const std::string& text :
       {"Homework 2;;;\r\n\r\n" + replaced(semicolons, "\n", "\r\n") + ";;;\r\n",
        plain.substr(plain.find('\n') + 1), replaced(plain, ",", "\t"), replaced(plain, ",", ", "),
        std::string("1.75 0 2.125\n1.21875 0 2.390625"), std::string("0,0,0\n1.75e0,0,2.125e+00"),
        std::string("\"1,75\",\"0\",\"2,125\""), std::string(",0,1,2\n0,1.75,0,2.125"),
        std::string("k,c0,c1,c2\n0,1.75,0,2.125"), std::string("λ3,λ2,λ1\n2.125,0,1.75")})
    EXPECT_TRUE(verdict_on(text).passes()) << text;
  for (const char* text :
       {"", "1,2\n3,4", "sweep,c0,c1\n1,1.75,0\n2,1.22,0", "1.75,0,2.125\n1.2,x,3", "1.75;0;2,125"})
    EXPECT_THROW(verdict_on(text), InputError) << text;
}

TEST(YourTurn, NamesTheLikelySlip) {
  const Record solve = solve_of(lane_of(scene));
  const auto slips = [&](int row, const char* typed) {
    return judge_update(solve, {1, row + 1}, typed).slips;
  };
  EXPECT_TRUE(judge_update(solve, {1, 3}, "17/8").passes());
  EXPECT_THAT(slips(1, "-0,25"), ElementsAre("no projection", "min for max"));
  EXPECT_THAT(slips(2, "3"), ElementsAre("stale values"));
  EXPECT_THAT(slips(2, "4.25"), ElementsAre("forgotten diagonal"));
  EXPECT_THAT(slips(0, "1"), ElementsAre("integer arrays"));
  EXPECT_FALSE(judge_update(solve, {1, 3}, "2.2").passes());
}

TEST(YourTurn, AsksForMoreDigitsAndHintsInTheLanesOwnTerms) {
  const Record solve = solve_of(lane_of(scene));
  for (const char* typed : {"2.1", "2,1"})
    EXPECT_THAT(judge_update(solve, {1, 3}, typed).explanation, HasSubstr("more digits")) << typed;
  const Record by_hand = solve_of(lane_of("stack"));
  for (const char* typed : {"30", "0", "-10"})
    EXPECT_THAT(judge_update(by_hand, {1, 1}, typed).explanation,
                testing::AllOf(HasSubstr("c₀ = c₁ + m g"), Not(HasSubstr("diagonal"))));
  EXPECT_THAT(judge_update(by_hand, {1, 3}, "5").explanation, HasSubstr("c₂ = m g"));
}

}  // namespace
}  // namespace sweeplab
