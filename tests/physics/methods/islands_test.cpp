#include "base/random.hpp"
#include "support/probed_run.hpp"

namespace sweeplab {
namespace {

/// A few bodies that are thrown about on a floor of the given width, with the far objects after
/// them.
std::string tumble(std::uint64_t seed, double width, const std::string& far) {
  Random random(seed);
  const std::array floors{
      fmt::format(R"({{"type": "box", "size": [{}, 1], "position": [0, -0.5], "static": true}})",
                  width),
      fmt::format(R"({{"type": "polyline", "points": [[{}, 0], [{}, 0]]}})", -width / 2,
                  width / 2)};
  std::string bodies;
  for (int i = 0; i < 3; ++i)
    bodies +=
        fmt::format(R"(, {{"type": {}, "position": [{}, {}], "velocity": [{}, {}], "mass": {}}})",
                    i == 1 ? R"("disc", "radius": 0.3)" : R"("box", "size": [0.8, 0.5])",
                    random.uniform(-0.2, 0.2), 0.3 + 0.7 * i, random.uniform(-1, 1),
                    random.uniform(-6, 0), i == 2 && seed % 3 == 0 ? 200 : 1);
  return fmt::format(R"({{"objects": [{}{}{}], "probes": ["x1", "y1", "x2", "y2", "x3", "y3"]}})",
                     floors[seed % 2], bodies, far);
}

TEST(FarThings, ChangeNeitherAResultNorAReport) {
  // Each is one of the things that a tolerance or a watch could be thrown by.
  const auto far_things = std::to_array<std::string>(
      {"", R"(, {"type": "disc", "position": [300, 50], "force": [0.001, 0]})",
       R"(, {"type": "box", "position": [300, 0], "static": true}, {"type": "box", "position": [300, 0.6], "mass": 1e4})",
       R"(, {"type": "box", "name": "fan", "position": [-300, 9]}, {"type": "hinge", "b": "fan", "motor_speed": 900})",
       R"(, {"type": "disc", "radius": 0.01, "position": [200, 9], "velocity": [80, 0]})"});
  const auto reports_of = [](const ProbedRun& run) {
    std::vector<std::string> reports;
    for (const Trouble& trouble : run.troubles)
      if (trouble.what.find("objects.4") == std::string::npos &&
          trouble.what.find("objects.5") == std::string::npos)
        reports.push_back(trouble.in_full());
    return reports;
  };

  int reported = 0;
  for (int seed = 0; seed < from_environment("SWEEPLAB_FAR_THINGS", 6); ++seed)
    for (const std::string method : {"pgs", "direct", "tgs", "soft-step", "xpbd", "avbd"}) {
      const ProbedRun alone(tumble(seed, 30, ""), "solver.method=" + method, 40);
      reported += count(alone.troubles);
      for (const std::string& far : far_things) {
        SCOPED_TRACE(fmt::format("seed {}, {}{}", seed, method, far));
        const ProbedRun other(tumble(seed, far.empty() ? 30'000 : 30, far),
                              "solver.method=" + method, 40);
        for (const auto& [probe, values] : alone.probes)
          EXPECT_THAT(other[probe], near_each(values, 1e-6)) << probe;
        // Only the first of each kind is reported, and a far body's own may come first.
        if (count(reports_of(other)) == count(other.troubles)) {
          EXPECT_EQ(reports_of(other), reports_of(alone));
        }
      }
    }
  EXPECT_GT(reported, 0);
}

TEST(Watchdog, WatchesEachIslandApart) {
  const std::string stack = R"({"type": "ground"}, {"type": "stack", "boxes": 5, "mass": 3})";
  const auto first_report = [](const std::string& objects) {
    return ProbedRun(fmt::format(R"({{"objects": [{}]}})", objects), "", 900).troubles.at(0);
  };
  const Trouble alone = first_report(stack);
  EXPECT_EQ(alone.kind, TroubleKind::topples);
  for (const char* far : {R"({"type": "disc", "position": [30, 2], "velocity": [1, 0]})",
                          R"({"type": "box", "position": [30, 1], "angle": 30})",
                          R"({"type": "box", "position": [30, 3], "spin": 90, "kinematic": true})"})
    EXPECT_EQ(first_report(stack + ", " + far).in_full(), alone.in_full()) << far;
}

TEST(Watchdog, CountsTheWorkOfMotorsLoadsAndKinematicBodies) {
  const auto drives = std::to_array<std::string>(
      {R"({"type": "box", "name": "b", "size": [2, 0.2], "position": [0, 3]}, {"type": "hinge", "b": "b", "motor_speed": 2000, "motor_limit": 5})",
       R"({"type": "disc", "position": [0, 0.5], "force": [40, 0], "torque": -3})",
       R"({"type": "disc", "position": [0, 0.5]}, {"type": "box", "position": [-2, 0.6], "velocity": [6, 0], "kinematic": true})"});
  for (const std::string& drive : drives) {
    const std::string scene = fmt::format(R"({{"objects": [{{"type": "ground"}}, {}]}})", drive);
    for (const char* method : {"pgs", "direct", "soft-step", "xpbd"})
      EXPECT_THAT(ProbedRun(scene, fmt::format("solver.method={}", method), 240).failures(),
                  testing::IsEmpty())
          << method << drive;
  }
  // A motor in the same island explains only the work that it does.
  EXPECT_TRUE(
      ProbedRun(
          R"({"objects": [{"type": "ground"}, {"type": "box", "name": "b", "position": [0, 0.1]},
      {"type": "disc", "name": "w", "radius": 0.05, "position": [0, 0.4], "mass": 0.01, "force": [0.01, 0]},
      {"type": "hinge", "a": "b", "b": "w", "motor_speed": 90}]})",
          "", 30)
          .has(TroubleKind::gains_energy));
}

/// Every "solver.key to value" in a piece of advice, as assignments.
std::string cure_in(const std::string& advice) {
  const std::vector<std::string_view> parts = words(advice);
  std::vector<std::string> cure;
  for (int i = 0; i + 2 < count(parts); ++i)
    if (parts[i].starts_with("solver.") && parts[i + 1] == "to")
      cure.push_back(fmt::format("{}={}", parts[i], replaced(std::string(parts[i + 2]), ",", "")));
  return joined(cure, " ");
}

TEST(Watchdog, ReportsTiesThatGiveWayAndDampingWithACureThatWorks) {
  struct Case {
    std::string objects;
    std::vector<std::string> methods;
    TroubleKind kind;
    std::string culprit;
  };
  using enum TroubleKind;
  const std::string spinning_pair =
      R"({"type": "box", "name": "left", "position": [-0.5, 0], "velocity": [0, -4], "spin": 458.3662},
         {"type": "box", "name": "right", "position": [0.5, 0], "velocity": [0, 4], "spin": 458.3662},
         {"type": "weld", "a": "left", "b": "right", "at": [0, 0]}], "gravity": [0, 0)";
  for (
      const Case& one : std::vector<Case>{
          {R"({"type": "chain", "name": "tow", "links": 30, "link_length": 0.3, "bar_width": 0.05, "end_mass": 30})",
           {"pgs", "block-pgs", "tgs", "direct"},
           opens,
           "\"tow\""},
          {R"({"type": "box", "name": "arm", "size": [0.6, 0.05], "position": [0.3, 0], "mass": 0.02},
               {"type": "disc", "name": "ball", "radius": 0.2, "position": [0.8, 0], "mass": 400},
               {"type": "hinge", "b": "arm", "at": [0, 0]}, {"type": "weld", "a": "arm", "b": "ball", "at": [0.6, 0]})",
           {"pgs", "tgs", "soft-step", "xpbd", "pbd"},
           opens,
           "objects."},
          {R"({"type": "chain", "links": 12, "end_mass": 2000})",
           {"pgs", "tgs", "xpbd"},
           tears,
           "the chain (objects.0)"},
          {R"({"type": "disc", "name": "bob", "radius": 0.1, "position": [1, 0]},
               {"type": "hinge", "name": "stop", "b": "bob", "at": [0, 0], "limits": [-40, 40]})",
           {"pgs"},
           overruns,
           "\"stop\""},
          {spinning_pair,
           {"pgs", "direct", "position-newton", "xpbd", "avbd"},
           loses_energy,
           "\"left\""},
          {R"({"type": "box", "spin": 400}], "gravity": [0, 0)",
           {"ipc"},
           loses_energy,
           "the box (objects.0)"},
          {R"({"type": "chain", "links": 1, "link_length": 1, "angle": -90, "stiffness": 20})",
           {"xpbd", "soft-step", "avbd", "position-newton"},
           loses_energy,
           "the chain (objects.0)"}})
    for (const std::string& method : one.methods) {
      SCOPED_TRACE(method + one.objects);
      const std::string scene = fmt::format(R"({{"objects": [{}]}})", one.objects);
      const std::string settings = "solver.method=" + method;
      const ProbedRun run(scene, settings, one.kind == loses_energy ? 600 : 150);
      const auto found = std::ranges::find(run.troubles, one.kind, &Trouble::kind);
      ASSERT_NE(found, run.troubles.end());
      EXPECT_THAT(found->what, HasSubstr(one.culprit));
      EXPECT_EQ(found->is_failure(), one.kind != loses_energy);
      ASSERT_NE(cure_in(found->advice), "") << found->advice;

      // Damping can only be put off, so the cure must hold for five times as long as the run did.
      const ProbedRun cured(scene, settings + " " + cure_in(found->advice),
                            found->is_failure() ? 300 : 5 * found->frame);
      EXPECT_FALSE(cured.has(one.kind)) << found->advice;
      EXPECT_THAT(cured.failures(), testing::IsEmpty()) << found->advice;
    }
}

TEST(Watchdog, BlamesWhatIsInTheScene) {
  const auto advice_for = [](const char* objects, const char* settings) {
    return ProbedRun(fmt::format(R"({{"objects": [{}]}})", objects), settings, 400)
        .troubles.at(0)
        .advice;
  };
  EXPECT_THAT(advice_for(R"({"type": "disc", "name": "d", "radius": 0.1, "position": [0, -1]},
      {"type": "link", "name": "rod", "a": [0, 0], "b": "d", "length": 0.6})",
                         ""),
              HasSubstr(R"("rod" does not start at its length)"));
  EXPECT_THAT(
      advice_for(
          R"({"type": "box", "name": "b"}, {"type": "prismatic", "b": "b", "axis": [0, 1], "stiffness": 40})",
          "solver.method=avbd"),
      HasSubstr("implicit Euler"));
  EXPECT_THAT(advice_for(R"({"type": "ground"}, {"type": "box", "name": "b", "position": [0, 0.5]},
      {"type": "prismatic", "b": "b", "axis": [0, 1], "limits": [-3, -2]})",
                         ""),
              HasSubstr("starts outside its limits"));
}

TEST(Study, KeepsOneMethodThoughTheDefaultWouldChange) {
  const Scratch scratch;
  const std::string file =
      scratch.write("s.json", R"({"objects": [{"type": "ground"}, {"type": "stack"}]})");
  const std::vector<std::string> study{"study",    file, "--vary", "solver.contact_hertz=30,5",
                                       "--frames", "9"};
  std::vector<std::string> named = study;
  named.insert(named.end(), {"--set", "solver.method=soft-step"});
  EXPECT_EQ(sweeplab(study).out, sweeplab(named).out);
  EXPECT_THAT(sweeplab(study).err, HasSubstr("Every run uses the method soft-step"));
}

TEST(Watchdog, DoesNotTakeRealLossesForNumericalDamping) {
  for (
      const char* objects :
      {R"({"type": "ground"}, {"type": "disc", "position": [0, 3], "restitution": 0.7})",
       R"({"type": "ground"}, {"type": "box", "position": [0, 0.5], "velocity": [5, 0]})",
       R"({"type": "chain", "links": 1, "angle": -90, "stiffness": 30, "damping": 1})",
       R"({"type": "chain", "links": 40, "angle": -90})",
       R"({"type": "disc", "name": "d", "spin": 900}, {"type": "hinge", "b": "d", "motor_limit": 0.5})",
       R"({"type": "disc", "name": "d", "position": [0, -0.1]}, {"type": "link", "a": [0, 0], "b": "d", "slack": true, "length": 2})",
       R"({"type": "box", "velocity": [0, 9], "spin": 300})"})
    EXPECT_THAT(ProbedRun(fmt::format(R"({{"objects": [{}]}})", objects), "", 400).troubles,
                testing::IsEmpty())
        << objects;
}

TEST(Study, ReportsTheTroublesOfEachCaseAndTheKeysThatAreIgnored) {
  const Scratch scratch;
  const std::string file = scratch.write(
      "s.json",
      R"({"objects": [{"type": "ground"}, {"type": "stack"}], "solver": {"omega": 0.9}})");
  const Printed printed = sweeplab({"study", file, "--vary", "objects.1.top_mass=1,300", "--vary",
                                    "solver.method=pgs,direct", "--frames", "60"});
  EXPECT_EQ(printed.status, 0);
  EXPECT_THAT(printed.err, HasSubstr("warning: With 300, pgs: sank at frame"));
  EXPECT_THAT(printed.err, HasSubstr("note: The method direct ignores solver.omega."));
  EXPECT_THAT(printed.err, Not(HasSubstr("With 1,")));
  EXPECT_THAT(printed.err, Not(HasSubstr("With 300, direct")));
}

}  // namespace
}  // namespace sweeplab
