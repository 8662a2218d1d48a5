#include <locale>

#include "platform/files.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

using testing::StartsWith;

// Scripts rely on these columns and exit statuses, which may be added to but never changed.
TEST(Commands, TracePrintsEverySweep) {
  EXPECT_EQ(
      sweeplab({"trace", "stack", "--lane", "1", "--set", "solver.sweeps=2"}).out,
      "sweep,error,residual,c0,c1,c2\n0,30,10,0,0,0\n1,20,5,10,5,2.5\n2,15,3.75,15,8.75,4.375\n");
  EXPECT_THAT(sweeplab({"trace", "stack", "--rows"}).out,
              StartsWith("sweep,row,error,residual,c0,c1,c2\n0,,30,10,0,0,0\n1,0,20,10,10,0,0\n"));
  EXPECT_THAT(sweeplab({"trace", "redundant-rows"}).out, HasSubstr("\n0,0.5,1,0,0\n1,0,0,1,0\n"));
  EXPECT_THAT(sweeplab({"trace", "soft-block", "--frame", "45"}).out,
              StartsWith("iteration,error,energy,step_norm,ccd_bound,step,min_gap\n0,"));
}

TEST(Commands, SystemPrintsTheMatrices) {
  const Value system = parse_json(sweeplab({"system", "stack", "--lane", "1"}).out);
  for (const auto& [key, json] : {std::pair{"A", "[[1, -1, 0], [-1, 2, -1], [0, -1, 2]]"},
                                  {"b", "[10, 0, 0]"},
                                  {"J", "[[1, 0, 0], [-1, 1, 0], [0, -1, 1]]"},
                                  {"M", "[[1, 0, 0], [0, 1, 0], [0, 0, 1]]"},
                                  {"exact", "[30, 20, 10]"},
                                  {"status", "\"unique\""}})
    EXPECT_EQ(to_json(*system.child(key)), json);
}

TEST(Commands, SimulatePrintsMeasuresAndStates) {
  const Scratch scratch;
  const Printed run = sweeplab({"simulate", "wrecking-ball", "--frames", "5", "--every", "2",
                                "--state", scratch.path("states")});
  EXPECT_THAT(run.out, StartsWith("frame,time,energy,overlap,stretch,sag,iterations\n0,0,"));
  EXPECT_EQ(run.out, sweeplab({"simulate", "wrecking-ball", "--frames", "5", "--every", "2"}).out);
  const std::string states = read_text_file(path_from_utf8(scratch.path("states")));
  const auto lines = split(trimmed(states), '\n');
  ASSERT_EQ(lines.size(), 4);
  const Value last = parse_json(lines.back());
  EXPECT_EQ(last.child("frame")->number, 5);
  EXPECT_EQ(last.child("particles")->items.size(), 10);
  EXPECT_EQ(last.child("bodies")->items.at(1).child("outline")->items.size(), 4);
  EXPECT_THAT(sweeplab({"simulate", "soft-block", "--frames", "1"}).out,
              HasSubstr("iterations,min_gap\n"));
}

TEST(Commands, StudyCountsSweepsAndFitsTheSlope) {
  const Scratch scratch;
  EXPECT_EQ(sweeplab({"study", "tall-column", "--vary", "column.boxes=3,5,10,20", "--plot",
                      scratch.path("n.svg")})
                .out,
            "column.boxes,sweeps_needed\n3,16\n5,45\n10,178\n20,713\n");
  EXPECT_THAT(read_text_file(path_from_utf8(scratch.path("n.svg"))), HasSubstr("slope 2.00"));
  EXPECT_THAT(sweeplab({"study", "hanging-chain", "--vary", "solver.sweeps=4", "--vary",
                        "objects.0.hook=[0,0],[1,0]", "--frames", "2"})
                  .out,
              StartsWith("solver.sweeps,objects.0.hook,sweeps_needed,energy,overlap,stretch,sag,"
                         "iterations\n4,\"[0,0]\","));
}

TEST(Commands, IgnoreADecimalCommaLocale) {
  struct German : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\1"; }
  };
  const auto run_all = [] {
    return sweeplab({"trace", "stack", "--lane", "1", "--set", "column.mass=1234.5", "--set",
                     "column.boxes=12"})
               .out +
           sweeplab({"system", "slope"}).out +
           sweeplab({"simulate", "slope", "--frames", "12"}).out +
           sweeplab(
               {"study", "tall-column", "--vary", "solver.omega=0.5,1.5", "--tolerance", "0.5"})
               .out;
  };
  const std::string usual = run_all();
  const std::locale old = std::locale::global(std::locale(std::locale::classic(), new German));
  std::cout.imbue({});
  const std::string german = run_all();
  std::locale::global(old);
  std::cout.imbue(old);
  EXPECT_THAT(usual, HasSubstr("12345"));
  EXPECT_EQ(german, usual);
}

TEST(Commands, ExitWithTheDocumentedStatus) {
  const Scratch scratch;
  const std::string ours = scratch.write("ours.csv", sweeplab({"trace", "stack"}).out);
  for (const auto& [status, arguments] : std::vector<std::pair<int, std::vector<std::string>>>{
           {0, {"list"}},
           {0, {"--version"}},
           {0, {"trace", "--help"}},
           {0, {"check", "stack"}},
           {0, {"verify", "stack", ours}},
           {1, {"verify", "stack", ours, "--lane", "1"}},
           {1, {"simulate", "fault-explicit-euler", "--lane", "1", "--frames", "600"}},
           {2, {"check", "stak"}},
           {2, {"trace"}},
           {2, {"simulate", "stack", "--frames", "-1"}},
           {2, {"trace", "stack", "--lane", "2"}},
           {2, {"system", "soft-block"}},
           {2, {"export", "stack", "-o", scratch.path("x.bmp")}}}) {
    const Printed printed = sweeplab(arguments);
    EXPECT_EQ(printed.status, status) << joined(arguments, " ");
    EXPECT_NE(status == 2 ? printed.err : printed.out, "");
  }
}

TEST(Export, DrawsFiguresAndAnimationsWithNoDisplay) {
  const Scratch scratch;
  const auto exported = [&](const std::string& name, std::vector<std::string> arguments,
                            const std::string& result = "") {
    arguments.insert(arguments.begin(), {"export", "stack", "-o", scratch.path(name)});
    EXPECT_EQ(sweeplab(arguments).err, "");
    return bytes_of(scratch.path(result.empty() ? name : result));
  };
  EXPECT_THAT(exported("a.svg", {"--sweep", "2"}), HasSubstr("= 8.75 of 20 N"));
  EXPECT_THAT(exported("b.svg", {"--what", "plot"}), HasSubstr("In an engine: 16 sweeps to 1%"));
  EXPECT_THAT(exported("c.csv", {"--what", "plot"}), HasSubstr("In an engine,3,11.25\n"));
  exported("d.png", {"--frames", "2"});
  EXPECT_EQ(read_png(scratch.path("d-0002.png")).width, 1200);
  EXPECT_THAT(exported("e.gif", {"--frames", "2"}), StartsWith("GIF8"));

  const std::string label = R"(label==%s ## <script> "x")";
  EXPECT_THAT(exported("g.svg", {"--set", label}),
              HasSubstr(">=%s ## &lt;script&gt; &quot;x&quot;<"));
  EXPECT_THAT(exported("h.csv", {"--set", label}), HasSubstr(R"("'=%s ## <script> ""x""",0,30)"));
}

TEST(Commands, NeverWriteOverAFileThatTheSceneIsReadFrom) {
  const Scratch scratch;
  const std::string script = scratch.write("lua/mine.lua", "c[0] = 1");
  const std::string scene = scratch.write(
      "s.json", R"({"column": {}, "solver": {"method": "script", "script_file": "lua/mine.lua"}})");
  const std::string square = bytes_of(SWEEPLAB_SOURCE "/scenes/import/square.spr");
  const std::string listed = scratch.write("square.spr", square);
  const std::string list = scratch.write("list.txt", "!springs square.spr\n");
  for (const auto& [source, output] :
       {std::pair{scene, scene}, {scene, scratch.path("lua/../lua/mine.lua")}, {list, listed}}) {
    const Printed refused = sweeplab({"simulate", source, "--frames", "1", "--state", output});
    EXPECT_EQ(refused.status, 2);
    EXPECT_THAT(refused.err, HasSubstr("choose another file"));
  }
  const std::string broken = scratch.write("broken.json", "{ half");
  EXPECT_THAT(sweeplab({broken, "--report", broken}).err, HasSubstr("choose another file"));
  EXPECT_EQ(bytes_of(script), "c[0] = 1");
  EXPECT_EQ(bytes_of(listed), square);
}

// These run on the Windows and Arm programs too, whose Lua is built from its source.
TEST(Commands, GiveScriptsTheSameLuaEverywhere) {
  const Scratch scratch;
  scratch.write("mine.lua", bytes_of(SWEEPLAB_SOURCE "/tests/data/same-lua.lua"));
  const Printed traced = sweeplab(
      {"trace",
       scratch.write(
           "s.json",
           R"({"column": {}, "solver": {"method": "script", "sweeps": 1, "script_file": "mine.lua"}})")});
  EXPECT_EQ(traced.err, "");
  EXPECT_THAT(traced.out, testing::EndsWith(",10,1,2\n"));
}

}  // namespace
}  // namespace sweeplab
