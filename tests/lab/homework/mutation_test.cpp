// Each built-in assignment and exercise is given right sweeps written in several ways, and then the
// same with one slip in them. The sweeps here are Lua, and share no code with the list of slips.
#include <numeric>
#include <sstream>

#include "lab/homework/slips.hpp"
#include "lab/homework/starter.hpp"
#include "lab/homework/work.hpp"
#include "lab/report/trace.hpp"
#include "scene/scripts.hpp"
#include "scene/vary.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

/// A slip, and the text that it puts in place of some right text.
struct Mutation {
  std::string slip;
  std::string right;
  std::string wrong;
};

struct MutatedHomework {
  std::string scene;
  std::vector<std::string> honest;  ///< The first is the one that is mutated.
  std::vector<Mutation> mutations;
};

constexpr const char* projection = "math.max(0, free)";

std::string sweep_with(const char* omega, const char* read) {
  return fmt::format(R"(local old = {{}}
for i = 0, n - 1 do old[i] = c[i] end
local read = {}
for i = 0, n - 1 do
  local sum = -b[i]
  for j = 0, n - 1 do sum = sum + A(i, j) * read[j] end
  local free = c[i] - {} * sum / A(i, i)
  c[i] = math.max(0, free)
end
-- done)",
                     read, omega);
}

/// Those that can be made in any projected sweep.
std::vector<Mutation> mutations_of_a_sweep(const std::string& omega, std::vector<Mutation> own) {
  const std::string update = "c[i] - " + omega + " * sum / A(i, i)";
  own.insert(own.end(), {{"min for max", projection, "math.min(0, free)"},
                         {"clamped increments", projection, "c[i] + math.max(0, free - c[i])"},
                         {"never released", projection, "free > 0 and free or c[i]"},
                         {"abs for max", projection, "math.abs(free)"},
                         {"no projection", projection, "free"},
                         {"flipped sign of b", "-b[i]", "b[i]"},
                         {"flipped update", "c[i] - " + omega, "c[i] + " + omega},
                         {"forgotten diagonal", " / A(i, i)", ""},
                         {"forgotten diagonal", update, "(" + update + ") * A(i, i)"},
                         {"the change alone", "c[i] - " + omega, "-" + omega},
                         {"integer arrays", projection, "math.floor(math.max(0, free) + 1e-10)"},
                         {"skipped row", "0, n - 1 do\n  local sum", "1, n - 1 do\n  local sum"},
                         {"skipped row", "n - 1 do\n  local sum", "n - 2 do\n  local sum"},
                         {"another ω", omega + " * sum", "1.3 * sum"},
                         {"not begun", projection, "c[i]"}});
  return own;
}

std::vector<Mutation> mutations_of_gauss_seidel(const std::string& omega,
                                                std::vector<Mutation> own = {}) {
  own.insert(own.end(), {{"stale values", "read = c", "read = old"},
                         {"reversed order", "for i = 0, n - 1 do\n  local sum",
                          "for i = n - 1, 0, -1 do\n  local sum"},
                         {"late projection", "math.max(0, free)\nend",
                          "free\nend\nfor i = 0, n - 1 do c[i] = math.max(0, c[i]) end"}});
  return mutations_of_a_sweep(omega, own);
}

std::vector<MutatedHomework> mutated_homework() {
  const std::vector<std::string> honest_pgs{
      sweep_with("1", "c"), "for i = 0, n - 1 do c[i] = math.max(0, c[i] - w(i) / A(i, i)) end",
      R"(for i = 0, n - 1 do
           local rest = b[i]
           for j = 0, n - 1 do if j ~= i then rest = rest - A(i, j) * c[j] end end
           if rest > 0 then c[i] = rest / A(i, i) else c[i] = 0 end
         end)",
      "for i = 0, n - 1 do c[i] = c[i] + math.max(-c[i], -w(i) / A(i, i)) end",
      R"(for i = 0, n - 1 do
           c[i] = c[i] - w(i) / A(i, i)
           if c[i] < lower(i) then c[i] = lower(i) end
         end)"};
  const std::string bounded = "math.min(math.max(free, lower(i)), upper(i))";
  const std::string with_friction = replaced(sweep_with("1", "c"), projection, bounded);
  const std::string gradients = R"(if k == 1 then p, last = {}, nil end
local rr, pAp = 0, 0
for i = 0, n - 1 do rr = rr + w(i) ^ 2 end
for i = 0, n - 1 do p[i] = -w(i) + (last and rr / last * p[i] or 0) end
for i = 0, n - 1 do for j = 0, n - 1 do pAp = pAp + p[i] * A(i, j) * p[j] end end
for i = 0, n - 1 do c[i] = c[i] + rr / pAp * p[i] end
last = rr)";
  std::vector<Mutation> of_friction = mutations_of_gauss_seidel("1");
  std::erase_if(of_friction, [](const Mutation& one) {
    return one.right.find("math.max(0") != std::string::npos;
  });
  of_friction.insert(
      of_friction.end(),
      {{"friction's bounds", bounded, projection},
       {"friction's bounds", bounded, "free"},
       {"friction's bounds", bounded, "math.min(free, upper(i))"},
       {"friction's bounds", bounded, "math.max(free, lower(i))"},
       {"friction's bounds", "free, lower(i)", "free, 0"},
       {"friction's bounds", bounded, "upper(i) == math.huge and math.max(0, free) or free"},
       {"never released", bounded, "(lower(i) <= free and free <= upper(i)) and free or c[i]"},
       {"clamped increments", bounded, "c[i] + " + replaced(bounded, "free", "free - c[i]")},
       {"stale bounds", with_friction,
        "local low, high = {}, {} for i = 0, n - 1 do low[i], high[i] = lower(i), upper(i) end\n" +
            replaced(replaced(with_friction, "lower(i)", "low[i]"), "upper(i)", "high[i]")},
       {"not begun", bounded, "c[i]"}});
  return {
      {"homework-column", honest_pgs, mutations_of_gauss_seidel("1")},
      {"exercise-2-pgs", honest_pgs, mutations_of_gauss_seidel("1")},
      {"exercise-1-jacobi",
       {sweep_with("1", "old"),
        "local r = {} for i = 0, n - 1 do r[i] = w(i) end for i = n - 1, 0, -1 do c[i] = "
        "math.max(0, c[i] - r[i] / A(i, i)) end"},
       mutations_of_a_sweep("1", {{"newest values", "read = old", "read = c"},
                                  {"aliased lists", "read = old", "read = c"}})},
      {"exercise-3-sor",
       {sweep_with("1.5", "c"),
        "for i = 0, n - 1 do c[i] = math.max(0, -0.5 * c[i] + 1.5 * (c[i] - w(i) / A(i, i))) end"},
       mutations_of_gauss_seidel("1.5",
                                 {{"early projection", projection,
                                   "c[i] + 1.5 * (math.max(0, c[i] - sum / A(i, i)) - c[i])"}})},
      {"exercise-4-friction",
       {with_friction,
        "for i = 0, n - 1 do c[i] = math.max(lower(i), math.min(upper(i), c[i] - w(i) / A(i, i))) "
        "end"},
       of_friction},
      {"exercise-5-conjugate-gradients",
       {gradients,
        R"(if k == 1 then r, p = {}, {} for i = 0, n - 1 do r[i], p[i] = b[i], b[i] end end
           local q, rr, pq, next_rr = {}, 0, 0, 0
           for i = 0, n - 1 do
             q[i] = 0
             for j = 0, n - 1 do q[i] = q[i] + A(i, j) * p[j] end
             rr, pq = rr + r[i] ^ 2, pq + p[i] * q[i]
           end
           for i = 0, n - 1 do
             c[i], r[i] = c[i] + rr / pq * p[i], r[i] - rr / pq * q[i]
             next_rr = next_rr + r[i] ^ 2
           end
           for i = 0, n - 1 do p[i] = r[i] + next_rr / rr * p[i] end)"},
       {{"steepest descent", "last = rr", ""},
        {"flipped sign of b", gradients, replaced(gradients, "w(i)", "(w(i) + 2 * b[i])")},
        {"not begun", "c[i] + rr / pAp * p[i]", "c[i]"}}}};
}

std::string mutant_of(const MutatedHomework& homework, const Mutation& mutation) {
  EXPECT_THAT(homework.honest[0], HasSubstr(mutation.right));
  return replaced(homework.honest[0], mutation.right, mutation.wrong);
}

/// Only slips that give the very same numbers are named together.
void expect_named(const Verdict& verdict, const std::string& slip,
                  const std::vector<std::string>& twins = {"newest values", "aliased lists"}) {
  EXPECT_EQ(verdict.kind, Verdict::Kind::wrong) << slip << ": " << verdict.explanation;
  EXPECT_THAT(verdict.slips, testing::Contains(slip)) << verdict.explanation;
  EXPECT_THAT(verdict.slips,
              testing::IsSubsetOf(std::ranges::count(twins, slip) > 0 ? twins : std::vector{slip}))
      << verdict.explanation;
}

std::string trace_by(const Document& scene, const std::string& script,
                     std::string_view set = "solver.method=script") {
  const Document own = with_setting(with_assignments(scene, 0, std::array{std::string(set)}), 0,
                                    "solver.script", script_as_json(script));
  const auto lane = std::make_shared<const Lane>(load_lane(own, 0));
  std::ostringstream text;
  write_trace(text, lane, lane->start, {});
  return text.str();
}

TEST(Mutation, EachSlipInAScriptFailsAsItselfAndEachHonestScriptPasses) {
  for (const MutatedHomework& homework : mutated_homework()) {
    SCOPED_TRACE(homework.scene);
    const HomeworkTask task(lane_of(homework.scene));
    for (const std::string& script : homework.honest) {
      EXPECT_TRUE(judge(task, {"mine.lua", script}).passes()) << script;
      const Verdict of_trace =
          judge(task, {"mine.csv", trace_by(document_of(homework.scene), script)});
      EXPECT_TRUE(of_trace.passes()) << script << of_trace.explanation;
    }
    EXPECT_TRUE(judge(task, {"key.csv", model_answer(task)}).passes());
    for (const Mutation& mutation : homework.mutations)
      expect_named(judge(task, {"mine.lua", mutant_of(homework, mutation)}), mutation.slip);
  }
}

TEST(Mutation, AnExercisesStarterAndItsTraceFail) {
  for (const auto& [scene, slip] : {std::pair{"exercise-1-jacobi", "not begun"},
                                    {"exercise-2-pgs", "not begun"},
                                    {"exercise-3-sor", "another ω"},
                                    {"exercise-4-friction", "friction's bounds"},
                                    {"exercise-5-conjugate-gradients", "steepest descent"}}) {
    const HomeworkTask task(lane_of(scene));
    expect_named(judge(task, {"saved.json", document_of(scene).text()}), slip);
    expect_named(judge(task, {"mine.csv", sweeplab({"trace", scene}).out}), slip,
                 {"friction's bounds", "never released"});
  }
}

TEST(Mutation, TheColumnsTraceShowsEachSlip) {
  const MutatedHomework homework = mutated_homework()[0];
  Random random(11);
  for (int draw = 0; draw < 6; ++draw) {
    Document scene = document_of(homework.scene);
    for (const Varied& varied : read_varied(check_structure(scene)))
      scene =
          with_setting(scene, 0, varied.path, varied.values[random.below(count(varied.values))]);
    const HomeworkTask task(load_lane(scene, 0));
    for (const Mutation& mutation : homework.mutations) {
      // From a start at zero, these three leave every force at zero.
      const bool stays_at_zero =
          mutation.slip == "min for max" || mutation.slip.starts_with("flipped");
      expect_named(judge(task, {"mine.csv", trace_by(scene, mutant_of(homework, mutation))}),
                   stays_at_zero ? "not begun" : mutation.slip,
                   {"clamped increments", "never released"});
    }
    const std::string& right = homework.honest[0];
    expect_named(judge(task, {"mine.csv", trace_by(scene, right, "gravity=9.81")}), "another g");
  }
}

TEST(Mutation, NoDrawOfABuiltInAssignmentHidesASlip) {
  for (const char* name : {"homework-column", "homework-chain", "homework-implicit-euler"}) {
    const Document scene = document_of(name);
    const std::vector<Varied> varied = read_varied(check_structure(scene));
    int combinations = 1;
    for (const Varied& one : varied) combinations *= count(one.values);
    for (int draw = 0; draw < combinations; draw += from_environment("SWEEPLAB_DRAW_STRIDE", 7)) {
      Document drawn = scene;
      int rest = draw;
      for (const Varied& one : varied) {
        drawn = with_setting(drawn, 0, one.path, one.values[rest % count(one.values)]);
        rest /= count(one.values);
      }
      const HomeworkTask task(load_lane(drawn, 0));
      EXPECT_TRUE(has_starter(task)) << drawn.text();
      EXPECT_THAT(undetected_slips(task), testing::IsEmpty()) << drawn.text();
    }
  }
}

TEST(Mutation, TheColumnsTraceShowsASlipInItsSystem) {
  // The boxes weigh 2, 4 and 5 kg, and the shelf's row is the last.
  const HomeworkTask task(
      lane_of("homework-column", "column={\"masses\":[2,4,5],\"shelf\":0.005}"));
  const auto trace_for = [](double x, double y, double z, double lift, double scale) {
    const std::vector<Numbers> a{
        {x, -x, 0, 0}, {-x, x + y, -y, 0}, {0, -y, y + z, z}, {0, 0, z, z}};
    const Numbers b{10, 0, 0, 10 + lift};
    Numbers c(4);
    std::string text;
    for (int k = 0; k < 10; ++k)
      for (int i = 0; i < 4; ++i) {
        c[i] = std::max(
            0.0,
            c[i] + (b[i] - std::inner_product(c.begin(), c.end(), a[i].begin(), 0.0)) / a[i][i]);
        text += fmt::format("{:.7g}{}", scale * c[i], i < 3 ? ',' : '\n');
      }
    return Work{"mine.csv", text};
  };
  EXPECT_TRUE(judge(task, trace_for(0.5, 0.25, 0.2, 3.6, 1)).passes());
  expect_named(judge(task, trace_for(2, 4, 5, 3.6, 1)), "M for M⁻¹");
  expect_named(judge(task, trace_for(0.5, 0.25, 0.2, 0, 1)), "missing bias");
  expect_named(judge(task, trace_for(0.5, 0.25, 0.2, -3.6, 1)), "flipped bias");
  expect_named(judge(task, trace_for(0.5, 0.25, 0.2, 0.06, 1)), "undivided bias");
  expect_named(judge(task, trace_for(0.5, 0.25, 0.2, 3.6, 1 / 60.0)), "impulses for forces");
}

TEST(Mutation, FrictionMustLetGoWithItsContact) {
  EXPECT_THAT(judge({lane_of("exercise-4-friction")}, {"mine.lua", R"(for i = 0, n - 1 do
      if upper(i) > 0 then c[i] = math.min(upper(i), math.max(lower(i), c[i] - w(i) / A(i, i))) end end)"})
                  .explanation,
              HasSubstr("tips over"));
}

TEST(Mutation, AScriptForLinksMayNotClampThem) {
  const HomeworkTask task(lane_of("hanging-chain"));
  const std::string clamped = sweep_with("1", "c");
  EXPECT_TRUE(judge(task, {"mine.lua", replaced(clamped, projection, "free")}).passes());
  expect_named(judge(task, {"mine.lua", clamped}), "clamped links");
}

// A puck of 1 kg slides at (4, 0, 3) on one point, which carries 10 N. Friction has 5 N for it.
TEST(Mutation, ASquareConeIsNamedInSpace) {
  const HomeworkTask task{lane_of(R"({"dimensions": 3, "solver": {"sweeps": 2}, "objects": [
      {"type": "ground", "friction": 0.5},
      {"type": "sphere", "position": [0, 0.5, 0], "velocity": [4, 0, 3], "friction": 0.5}]})")};
  EXPECT_TRUE(judge(task, {"mine.csv", "10,-4,-3\n10,-4,-3\n"}).passes());
  expect_named(judge(task, {"mine.csv", "10,-5,-5\n10,-5,-5\n"}), "square cone");
}

TEST(Mutation, LeavesNoSlipOnTheListUntried) {
  std::set<std::string, std::less<>> tried{"another g",     "M for M⁻¹",      "missing bias",
                                           "flipped bias",  "undivided bias", "impulses for forces",
                                           "clamped links", "square cone"};
  for (const MutatedHomework& homework : mutated_homework())
    for (const Mutation& mutation : homework.mutations) tried.insert(mutation.slip);
  for (const Slip& slip : classic_slips())
    EXPECT_TRUE(slip.kind == Slip::Kind::convention || tried.contains(slip.name)) << slip.name;
}

TEST(Mutation, AScriptIsTriedOnHiddenSystemsEvenOutsideAnAssignment) {
  const Verdict verdict = judge({lane_of("tall-column")},
                                {"mine.lua", replaced(sweep_with("1", "c"), projection, "free")});
  expect_named(verdict, "no projection");
  EXPECT_THAT(verdict.explanation, HasSubstr("A = [2 1; 1 2] and b = (1, 10)"));
}

}  // namespace
}  // namespace sweeplab
