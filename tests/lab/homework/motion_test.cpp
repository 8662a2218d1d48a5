#include "lab/homework/motion.hpp"

#include "lab/homework/work.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

Printed verified(const std::string& scene, const std::string& text,
                 const std::vector<std::string>& flags = {}) {
  const Scratch scratch;
  std::vector<std::string> command{"verify", scene, scratch.write("mine.txt", text)};
  command.insert(command.end(), flags.begin(), flags.end());
  return sweeplab(command);
}

TEST(Commands, VerifyTakesWhatSimulateGives) {
  const Scratch scratch;
  const std::string states = scratch.path("states");
  for (const std::string scene : {"hanging-chain", "thrown-box", "ffd-stack",
                                  "lesson-09-implicit-euler", "double-pendulum"}) {
    const Printed run =
        sweeplab({"simulate", scene, "--frames", "12", "--every", "3", "--state", states});
    EXPECT_THAT(verified(scene, run.out).out, HasSubstr("Correct: 5 lines")) << scene;
    EXPECT_THAT(verified(scene, bytes_of(states)).out, HasSubstr("Correct: 5 lines")) << scene;
    const Printed other =
        sweeplab({"simulate", scene, "--frames", "12", "--set", "gravity=9", "--state", states});
    for (const std::string& text : {other.out, bytes_of(states)}) {
      const Printed verdict = verified(scene, text);
      EXPECT_EQ(verdict.status, 1) << scene;
      EXPECT_THAT(verdict.out, HasSubstr("First difference at frame")) << scene;
    }
  }
  const auto chain = [](const char* frames, const char* set) {
    return sweeplab({"simulate", "homework-chain", "--frames", frames, "--set", set}).out;
  };
  EXPECT_EQ(verified("homework-chain", chain("70", "dt=0.02")).status, 0);
  EXPECT_THAT(verified("homework-chain", chain("59", "dt=0.02")).out,
              HasSubstr("frame 60 is missing"));
  EXPECT_THAT(verified("homework-chain", chain("60", "solver.beta=0")).out,
              HasSubstr("missing bias"));
  EXPECT_THAT(
      verified("homework-column", sweeplab({"simulate", "homework-column", "--frames", "2"}).out)
          .err,
      HasSubstr("asks for the sweeps"));
  EXPECT_EQ(verified("homework-chain", "frame,time,overlap\n0,0,0\n1,0.02,0\n").status, 2);
}

TEST(Commands, VerifyTakesTheIteratesOfIpc) {
  for (const std::string scene : {"homework-implicit-euler", "soft-block"}) {
    EXPECT_THAT(
        verified(scene, sweeplab({"trace", scene, "--frame", "3"}).out, {"--frame", "3"}).out,
        HasSubstr("Correct"))
        << scene;
    EXPECT_THAT(verified(scene, sweeplab({"trace", scene, "--set", "gravity=5"}).out).out,
                HasSubstr("First difference at iteration"))
        << scene;
  }
  EXPECT_THAT(
      verified("homework-implicit-euler",
               sweeplab({"trace", "homework-implicit-euler", "--set", "solver.sweeps=1"}).out)
          .out,
      HasSubstr("iteration 2 is missing"));
  const std::string ours = sweeplab({"trace", "homework-implicit-euler"}).out;
  EXPECT_THAT(verified("homework-implicit-euler",
                       replaced(replaced(ours, "step_norm", "Min Gap"), "min_gap", "Step Norm"))
                  .out,
              HasSubstr("First difference at iteration"));
}

// A mass that only falls along its spring has a quadratic energy, so Newton's first step is exact:
// (m + h² k) δ = m (h v + h² g).
TEST(Motion, AgreesWithTheClosedFormOfOneSpring) {
  const HomeworkTask task(
      lane_of(R"({"dt": 0.1, "objects": [{"type": "springs", "nodes": [[0, 0], [0, -1]],
      "springs": [[0, 1]], "pinned": [0], "stiffness": 300, "mass": 2, "velocity": [[0, 0], [0, -4]]}]})"));
  EXPECT_TRUE(judge(task, {"t", "0.000000 -1.200000"}).passes());
  EXPECT_TRUE(judge(task, {"t", "iteration,x,y\n1,0,-1.20000\n2,0,-1.20000"}).passes());
  EXPECT_TRUE(judge(task, {"t", "iteration,x,y\n1,0,－１．２００００"}).passes());
  EXPECT_THAT(judge(task, {"t", "iteration,x,y\n1,#DIV/0!,-1.20000"}).explanation,
              HasSubstr("you have no number for x of point"));
  EXPECT_THAT(judge(task, {"t", "0.000000 -1.040000"}).slips, ElementsAre("missing velocity"));
}

TEST(Motion, ReadsPositionsHoweverTheyArePrinted) {
  const Lane lane = lane_of("homework-chain", "objects.0.links=2");
  const auto printed = [&](const std::string& heading, const char* pattern, int first,
                           int nudged = -1) {
    std::string text = heading;
    run_frames(lane, 60, 1, [&](const State& state, const Metrics& metrics, const FrameReport&) {
      const Vec2 a = state.bodies[1].position;
      const Vec2 b = state.bodies[2].position + Vec2{0, metrics.frame == nudged ? 0.001 : 0};
      if (metrics.frame >= first)
        text += fmt::format(fmt::runtime(pattern), metrics.frame, metrics.time, a.x, a.y, b.x, b.y);
    });
    return judge({lane}, {"mine.txt", text});
  };
  for (const auto& [heading, pattern] : std::initializer_list<std::pair<std::string, const char*>>{
           {"", "{2} {3} {4} {5}\n"},
           {"", "frame {0}\n[[0. 0.]\n [{2:.8f} {3:.8f}]\n [{4:.8f} {5:.8f}]]\n"},
           {"", "[[0. 0.]\n [{2:.8f} {3:.8f}]\n [{4:.8f} {5:.8f}]]\n"},
           {"", "{0},{1},{2:.5f},{3:.5f},{4:.5f},{5:.5f}\n"},
           {"My chain\nFrame;x0;x1;y0;y1\n", "{0};{2};{4};{3};{5}\r\n"},
           {"y2,x2,y1,x1,frame\n", "{5},{4},{3},{2},{0}\n"},
           {"frame,time,x0,y0,x1,y1,x2,y2,energy\n", "{0},{1},0,0,{2},{3},{4},{5},7\n"},
           {"", "frame {0}: [[0. 0.]\n [{2:.8f} {3:.8f}]\n [{4:.8f} {5:.8f}]]\n"},
           {"",
            "{{\"frame\": {0}, \"particles\": [{{\"position\": [{2}, {3}]}}, {{\"position\": [{4}, "
            "{5}]}}]}}\n"}})
    for (const int first : {0, 1}) {
      const Verdict right = printed(heading, pattern, first);
      EXPECT_TRUE(right.passes()) << pattern << right.explanation;
      EXPECT_EQ(printed(heading, pattern, first, 17).first_wrong_sweep, 17) << pattern;
    }
  EXPECT_THAT(printed("", "{0} {2:.1f} {3:.1f} {4:.1f} {5:.1f}\n", 1).explanation,
              HasSubstr("so few digits"));
  EXPECT_THAT(printed("", "{0} {2} {3} {4} {5}\n", 60).explanation,
              HasSubstr("frame 1 is missing"));
  EXPECT_THROW(judge({lane}, {"mine.lua", "c[0] = 1"}), InputError);
}

}  // namespace
}  // namespace sweeplab
