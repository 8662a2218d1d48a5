#include "physics/script/script.hpp"

#include "base/cancel.hpp"
#include "lab/document/open_scene.hpp"
#include "lab/homework/review.hpp"
#include "physics/methods/simulation.hpp"
#include "platform/files.hpp"
#include "scene/scripts.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

constexpr const char* lua_pgs =
    "for i = 0, n - 1 do\n  c[i] = math.max(0, c[i] - w(i) / A(i, i))\nend";

Lane lane_with_script(const std::string& text, const std::string& scene = R"({"column": {}})") {
  return load_lane(with_setting(document_of(scene, "solver.method=script"), 0, "solver.script",
                                script_as_json(text)),
                   0);
}

ScriptReview review_of(const std::string& text, const std::string& scene = R"({"column": {}})") {
  const Lane lane = lane_of(scene, "solver.method=script");
  return review_script(lane, lane.start, {text}, {lane});
}

std::string notes_at(const Record& record, Place place) {
  return replaced(joined(record.rows_at(place).working->notes, " "), "\u00a0", " ");
}

TEST(Script, GivesTheBlackboardsSweepsOneAssignmentAtATime) {
  const Record solve = solve_of(lane_with_script(lua_pgs));
  EXPECT_THAT(forces_after(solve, 1), near_each({10, 5, 2.5}));
  EXPECT_THAT(forces_after(solve, 3), near_each({18.75, 11.5625, 5.78125}));
  ASSERT_EQ(solve.moves_in(2), 3);
  EXPECT_EQ(solve.rows_at({2, 2}).working->line, 2);
  EXPECT_EQ(
      notes_at(solve, {2, 2}),
      "Line 2 set it. The script read c[1] = 5,  w(1) = −7.5,  A(1, 1) = 2. Its locals: i = 1.");
}

TEST(Script, ShowsTheLastEightValuesThatAMoveRead) {
  const Record solve = solve_of(lane_with_script(
      "for i = 0, 2 do for j = 0, 2 do x = A(i, j) + A(i, j) end end\nc[0] = 1\nc[1] = b[1]"));
  EXPECT_THAT(notes_at(solve, {1, 1}), HasSubstr("last read A(0, 1) = "));
  EXPECT_EQ(std::ranges::count(notes_at(solve, {1, 1}), 'A'), 8);
  EXPECT_EQ(notes_at(solve, {1, 2}), "Line 3 set it. The script read b[1] = 0.");
}

TEST(Script, LosesNothingWhenALongSweepYields) {
  const Record solve =
      solve_of(lane_with_script("local function same(...) return ... end\n"
                                "local function add(x, y) return x + y end\n"
                                "for i = 1, 20000 do sum = add(same(sum or 0, i)) end\nc[0] = sum",
                                R"({"column": {}, "solver": {"sweeps": 50}})"));
  EXPECT_EQ(forces_after(solve, 50)[0], 50 * 20000.0 * 20001 / 2);
}

TEST(Script, KeepsItsGlobalsForOneSolveAndRepeatsExactly) {
  const Lane lane =
      lane_with_script("sum = (sum or 0) + k\nc[0] = sum\nc[1] = b[0] + #c\nc[2] = math.random()");
  const Numbers last = forces_after(solve_of(lane), 8);
  EXPECT_THAT(last, ElementsAre(36, DoubleNear(13, 1e-12), testing::Gt(0)));
  EXPECT_EQ(forces_after(solve_of(lane), 8), last);
  EXPECT_EQ(forces_after(solve_of(lane, 1), 8)[0], 36);
}

TEST(Script, PlaysAsPgsDoesWithFrictionAndLinks) {
  for (const char* scene : {"slope", "hanging-chain"}) {
    const State theirs = state_at(lane_of(scene, "solver.method=script"), 60);
    const State ours = state_at(lane_of(scene), 60);
    for (int i = 0; i < count(ours.bodies); ++i)
      EXPECT_LT(length(theirs.bodies[i].position - ours.bodies[i].position), 1e-9) << scene;
  }
}

TEST(Script, NamesTheLineOfEachFault) {
  for (const auto& [line, reason] : std::initializer_list<std::pair<std::string, std::string>>{
           {"c[n] = 1", "there is no c[3]"},
           {"x = w(-1)", "there is no w(-1)"},
           {"x = A(0, 0.5)", "whole number from 0"},
           {"c[0] = 0 / 0", "NaN"},
           {"c[0] = 1 / 0", "infinity"},
           {"c[0] = '1'", "set it to a number"},
           {"c = {}", "cannot be replaced"},
           {"b[0] = 1", "cannot be changed"},
           {"x = A[0][0]", "round brackets"},
           {"x += 1", "no +="},
           {"for i = 0, 1 do", "'end' expected"},
           {"error('mine\\27')", "mine "},
           {"while true do end", "never ends"},
           {"while true do x = w(0) end", "never ends"},
           {"while true do c[0] = 1 end", "never ends"},
           {"while true do print(c) end", "never ends"},
           {"function f() return 1 + f() end f()", "never ends"},
           {"t = {} for i = 1, 1e9 do t[i] = {} end", "never ends"},
           {"t = {} while true do table.insert(t, 1, 0) end", "never ends"},
           {"x = table.concat({}, '', 1, 1e15)", "never ends"},
           {"s = 'x' while true do s = s .. s end", "too much memory"},
           {"x = string.format('%p', {})", "run to run"}}) {
    const std::optional<ScriptFault> fault =
        review_of("-- mine\nprint('so far')\n" + line + "\n\n").fault;
    ASSERT_TRUE(fault) << line;
    EXPECT_EQ(fault->script_line, 3) << line;
    EXPECT_THAT(fault->reason, HasSubstr(reason));
  }
  const auto hoarder = review_of("all = all or {} all[k] = {} for i = 1, 1e5 do all[k][i] = i end",
                                 R"({"column": {}, "solver": {"sweeps": 100}})");
  EXPECT_THAT(hoarder.fault.value().reason, HasSubstr("too much memory"));
}

TEST(Script, ReachesNothingOutsideItself) {
  for (const std::string_view name :
       words("os io package require load loadfile dofile debug coroutine pcall "
             "setmetatable getmetatable collectgarbage string.dump string.rep (\"\").find "
             "table.sort"))
    EXPECT_FALSE(review_of(fmt::format("assert({} == nil)", name)).fault) << name;
  EXPECT_THAT(review_of("\x1bLuaT").fault.value().reason, HasSubstr("binary chunk"));
  const ScriptReview printing = review_of(
      "print(k, c, {1, 2}, print, ('%.1f %s'):format(2, {}))\nif k == 2 then error() end");
  ASSERT_EQ(printing.console.size(), 2);
  EXPECT_EQ(printing.console[1].text, "2  {0, 0, 0}  {1, 2}  function  2.0 table");
}

TEST(Script, IsCancelledInsideASweep) {
  struct Canceller final : RowRecorder {
    std::atomic<bool> flag = false;
    void iteration_done(const Problem& /*problem*/, const IterationReport& /*report*/) override {}
    void printed(std::string_view /*line*/) override { flag = true; }
  } recorder;
  Problem problem = solve_of(lane_of("two-by-two")).solves[0].problem;
  Settings settings;
  settings.script = std::make_shared<const Script>(Script{"print() while true do end"});
  SparseSystem workspace;
  cancel_flag = &recorder.flag;
  EXPECT_THROW(solvers::script.solve({problem, settings, workspace, &recorder}), Cancelled);
  cancel_flag = nullptr;
}

TEST(Script, IsRefusedAtItsLineInTheScene) {
  EXPECT_THAT(
      refusal_of(R"({"column": {}, "solver": {"method": "script", "script": [
      "x = 1",
      "c[9] = x"]}})"),
      testing::AllOf(HasSubstr(":3:7: solver.script.1"), HasSubstr("line 2 of the script")));
}

TEST(ScriptFile, ReloadsAndLeavesTheLastGoodSceneUp) {
  const Scratch scratch;
  scratch.write("mine.lua", "c[0] = 1");
  OpenScene open(scratch.write(
      "s.json", R"({"column": {}, "solver": {"method": "script", "script_file": "mine.lua"}})"));
  const auto first_force = [](const OpenScene& scene) {
    return forces_after(solve_of(*scene.scene()->lanes[0]), 1)[0];
  };
  scratch.write("mine.lua", "\nc[0] = = 22");
  EXPECT_THAT([&] { open.check_disk(); },
              testing::ThrowsMessage<InputError>(HasSubstr("mine.lua:2:")));
  EXPECT_EQ(first_force(open), 1);
  scratch.write("mine.lua", "c[0] = 333");
  open.check_disk();
  EXPECT_EQ(first_force(open), 333);

  EXPECT_EQ(first_force(OpenScene(fragment_of(open.bookmark({})))), 333);
  const Scratch elsewhere;
  open.save_as(path_from_utf8(elsewhere.path("copy.json")));
  EXPECT_EQ(first_force(OpenScene(elsewhere.path("copy.json"))), 333);
}

TEST(ScriptFile, MustBeInTheScenesFolder) {
  const Scratch scratch;
  const std::string outside = scratch.write("outside.lua", "c[0] = 1");
  std::filesystem::create_directory(scratch.path("in"));
  std::filesystem::create_symlink(outside, scratch.path("in/link.lua"));
  scratch.write("in/notes.txt", "c[0] = 1");
  const auto naming = [](const std::string& file) {
    return fmt::format(R"({{"column": {{}}, "solver": {{"method": "script", "script_file": {}}}}})",
                       json_string(file));
  };
  for (const std::string& file : std::vector<std::string>{
           outside, "../outside.lua", "..\\outside.lua", "link.lua", "notes.txt"})
    EXPECT_THAT([&] { OpenScene(scratch.write("in/s.json", naming(file))); },
                testing::ThrowsMessage<InputError>(HasSubstr("in the scene's folder")))
        << file;
  EXPECT_THAT([&] { OpenScene(fragment_of({{"linked", naming("outside.lua")}})); },
              testing::ThrowsMessage<InputError>(HasSubstr("can name no file")));
}

TEST(Exercises, PassARightScriptAndNeitherTheirStarterNorEachOthers) {
  const std::vector<std::pair<std::string, std::string>> solutions{
      {"exercise-1-jacobi", R"(local new = {}
          for i = 0, n - 1 do new[i] = math.max(0, c[i] - w(i) / A(i, i)) end
          for i = 0, n - 1 do c[i] = new[i] end)"},
      {"exercise-2-pgs", lua_pgs},
      {"exercise-3-sor", replaced(lua_pgs, "w(i)", "1.5 * w(i)")},
      {"exercise-4-friction", script_of({}).text},
      {"exercise-5-conjugate-gradients", R"(if k == 1 then p, last = {}, nil end
          local rr, pAp = 0, 0
          for i = 0, n - 1 do rr = rr + w(i) ^ 2 end
          for i = 0, n - 1 do p[i] = -w(i) + (last and rr / last * p[i] or 0) end
          for i = 0, n - 1 do for j = 0, n - 1 do pAp = pAp + p[i] * A(i, j) * p[j] end end
          for i = 0, n - 1 do c[i] = c[i] + rr / pAp * p[i] end
          last = rr)"}};
  for (const auto& [scene, solution] : solutions) {
    const auto passes = [&, name = scene](const std::string& text) {
      const ScriptReview review = review_of(text, name);
      return review.result && review.result->verdict.passes();
    };
    EXPECT_TRUE(passes(solution)) << scene;
    EXPECT_FALSE(passes(script_of(lane_of(scene).settings.solver).text)) << scene;
    // Bounds in general include a contact's.
    for (const auto& [other, its_solution] : solutions)
      EXPECT_EQ(passes(its_solution),
                other == scene || (scene == "exercise-2-pgs" && other == "exercise-4-friction"))
          << scene << other;
  }
  EXPECT_LT(solve_of(lane_with_script(solutions[4].second, solutions[4].first))
                .samples.back()
                .error.value(),
            1e-9);
  const auto slips = [](const std::string& text, const char* scene) {
    return review_of(text, scene).result.value().verdict.slips;
  };
  EXPECT_THAT(slips(replaced(lua_pgs, "math.max(0, ", "("), "exercise-2-pgs"),
              ElementsAre("no projection"));
  EXPECT_THAT(slips(lua_pgs, "exercise-3-sor"), ElementsAre("another ω"));
  EXPECT_THAT(review_of(solutions[0].second).result.value().verdict.slips,
              ElementsAre("stale values"));
}

}  // namespace
}  // namespace sweeplab
