#include "support/probed_run.hpp"

namespace sweeplab {
namespace {

const std::string ball_and_lattice =
    R"({"objects": [{"type": "ground"}, {"type": "disc", "position": [0, 2]},
    {"type": "lattice", "position": [8, 0.6]}], "probes": ["y0"]})";
const std::string plain_stack = R"({"objects": [{"type": "ground"}, {"type": "stack"}]})";

TEST(DefaultMethod, HonoursEveryKeyOfTheScene) {
  const auto chosen = [](const std::string& scene, const std::string& keys) {
    const Lane lane = lane_of(scene, keys);
    EXPECT_EQ(lane.ignored, "") << keys;
    return lane.method->name;
  };
  EXPECT_EQ(chosen(plain_stack, ""), "pgs");
  EXPECT_EQ(chosen(plain_stack, "solver.omega=1.2 solver.contact_hertz=30"), "pgs");
  EXPECT_EQ(chosen(plain_stack, "solver.geometric_stiffness=true"), "direct");
  EXPECT_EQ(chosen(plain_stack, "solver.contact_hertz=10"), "soft-step");
  EXPECT_EQ(chosen(plain_stack, "objects.1.affine_stiffness=500"), "ipc");
  EXPECT_EQ(chosen(ball_and_lattice, ""), "ipc");

  const ProbedRun run(ball_and_lattice, "objects.1.restitution=1", 90);
  EXPECT_NEAR(std::ranges::max(std::span(run["y0"]).last(40)), 2, 2e-3);
}

TEST(IgnoredKeys, AreNamed) {
  EXPECT_EQ(lane_of(ball_and_lattice, "objects.1.restitution=1 solver.method=ipc").ignored,
            R"(The method ipc ignores "restitution".)");
  EXPECT_EQ(
      lane_of(ball_and_lattice, "solver.method=pbd solver.beta=0.5 solver.warm_start=true").ignored,
      R"(The method pbd ignores "stiffness", solver.beta and solver.warm_start.)");
  // No method takes both a solid and a bounce.
  EXPECT_THAT(
      lane_of(replaced(ball_and_lattice, "lattice", "solid"), "objects.1.restitution=1").notice,
      HasSubstr("ignores \"restitution\""));

  const Scratch scratch;
  EXPECT_EQ(sweeplab({"simulate", scratch.write("s.json", plain_stack), "--frames", "1", "--set",
                      "solver.method=xpbd", "--set", "solver.slop=0.01"})
                .err,
            "note: The method xpbd ignores solver.slop.\n");
}

TEST(IgnoredKeys, LeaveOutThoseThatAreThereForAnotherLane) {
  const std::string scene =
      R"({"column": {}, "solver": {"omega": 1.3, "contact_hertz": 9}, "compare": [
      {"set": {"solver.method": "soft-step"}}, {"set": {"solver.method": "direct", "solver.clamp": "increment"}}]})";
  EXPECT_EQ(lane_of(scene).method->name, "pgs");
  EXPECT_EQ(lane_of(scene).ignored, "");
  EXPECT_EQ(lane_of(scene, "", 1).ignored, "");
  EXPECT_EQ(lane_of(scene, "", 2).ignored, "The method direct ignores solver.clamp.");
}

}  // namespace
}  // namespace sweeplab
