#include "lab/course/homework.hpp"

#include "lab/course/your_turn.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

// A system on which each slip shows: row 1 would pull, and row 0 must take some force back.
const std::vector<Numbers> a{{4, 1, 1}, {1, 3, 1}, {1, 1, 2}};
const Numbers b{7, 1, 6};
const std::string scene = R"({"matrix": {"A": [[4, 1, 1], [1, 3, 1], [1, 1, 2]], "b": [7, 1, 6]}})";

/// A student's own PGS, with the named slip in it.
std::string students_trace(const std::string& slip) {
  std::string text = "sweep,c0,c1,c2\n";
  Numbers c(3);
  for (int sweep = 1; sweep <= 6; ++sweep) {
    const Numbers old = c;
    for (int k = 0; k < 3; ++k) {
      const int i = slip == "reversed order" ? 2 - k : k;
      double change = slip == "flipped sign of b" ? -b[i] : b[i];
      for (int j = 0; j < 3; ++j) change -= a[i][j] * (slip == "stale values" ? old : c)[j];
      c[i] += slip == "clamped increments" ? std::max(0.0, change / a[i][i]) : change / a[i][i];
      if (slip != "no projection") c[i] = std::max(0.0, c[i]);
    }
    const double scale = slip == "impulses for forces" ? 1.0 / 60 : 1;
    text +=
        fmt::format("{},{:.3f},{:.3f},{:.3f}\n", sweep, scale * c[0], scale * c[1], scale * c[2]);
  }
  return text;
}

Verdict verdict_on(const std::string& text) {
  const Lane lane = lane_of(scene);
  return verify_trace(lane, lane.start, read_student_trace(text, "t.csv", 3));
}

TEST(Verify, DiagnosesEachClassicSlip) {
  EXPECT_TRUE(verdict_on(students_trace("")).agrees);
  for (const char* slip : {"stale values", "reversed order", "no projection", "clamped increments",
                           "flipped sign of b", "impulses for forces"})
    EXPECT_THAT(verdict_on(students_trace(slip)).slips, ElementsAre(slip));
  EXPECT_FALSE(verdict_on("0,0,0").agrees);
  EXPECT_THAT(verdict_on("1.75,0,2.125\nnan,0,inf").explanation, HasSubstr("sweep 2, row 0"));
  const Verdict wrong = verdict_on(replaced(students_trace(""), "2,1.219", "2,1.221"));
  EXPECT_THAT(wrong.explanation,
              testing::AllOf(HasSubstr("sweep 2, row 0 (line 3)"), HasSubstr("No classic slip")));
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
    return verify_trace(lane, state_at(lane, frame), read_student_trace(text, "mine.csv", 3));
  };
  EXPECT_TRUE(verdict(0, students_chain(0, 0.2, false)).agrees);
  EXPECT_TRUE(verdict(30, students_chain(30, 0.2, false)).agrees);
  EXPECT_THAT(verdict(0, students_chain(30, 0.2, false)).explanation, HasSubstr("--frame 30"));
  EXPECT_THAT(verdict(30, students_chain(29, 0.2, false)).explanation, HasSubstr("--frame 29"));
  EXPECT_THAT(verdict(30, students_chain(30, 0, false)).slips, ElementsAre("no β term"));
  EXPECT_THAT(verdict(30, students_chain(30, -0.2, false)).slips, ElementsAre("flipped β term"));
  EXPECT_THAT(verdict(30, students_chain(30, 0.004, false)).slips, ElementsAre("β term over h"));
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
    EXPECT_TRUE(verdict_on(text).agrees) << text;
  for (const char* text : {"", "1,2\n3,4", "1.75,0,2.125\n1.2,x,3", "1.75;0;2,125"})
    EXPECT_THROW(verdict_on(text), InputError) << text;
}

TEST(YourTurn, NamesTheLikelySlip) {
  const RowsRecord solve = solve_of(lane_of(scene));
  const auto slips = [&](int row, const char* typed) {
    return judge_update(solve, {1, row + 1}, typed).slips;
  };
  EXPECT_TRUE(judge_update(solve, {1, 3}, "17/8").agrees);
  EXPECT_THAT(slips(1, "-0,25"), ElementsAre("no projection"));
  EXPECT_THAT(slips(2, "3"), ElementsAre("stale values"));
  EXPECT_THAT(slips(2, "4.25"), ElementsAre("no division"));
  EXPECT_FALSE(judge_update(solve, {1, 3}, "2.2").agrees);
}

}  // namespace
}  // namespace sweeplab
