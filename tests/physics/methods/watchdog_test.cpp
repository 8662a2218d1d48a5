#include "lab/session/session.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

using testing::IsEmpty;

std::vector<Trouble> failures_of(const std::string& scene, const std::string& assignments,
                                 int frames) {
  std::vector<Trouble> troubles;
  run_frames(
      lane_of(scene, assignments), frames, frames, [](const auto&...) {},
      [&](const Trouble& trouble) {
        if (trouble.is_failure()) troubles.push_back(trouble);
      });
  return troubles;
}

const std::string boxes = R"({"objects": [{"type": "ground"}, {"type": "stack"}]})";
const std::string heavy_chain = R"({"objects": [{"type": "chain", "links": 60, "end_mass": 60}]})";

TEST(Watchdog, NamesASettingThatCuresEachTrouble) {
  struct Case {
    std::string scene;
    std::string fault;
    TroubleKind kind;
    std::string cure;
  };
  using enum TroubleKind;
  for (const Case& one : std::vector<Case>{
           {heavy_chain, "solver.method=tgs solver.warm_start=true", gains_energy,
            "solver.warm_start=false"},
           {heavy_chain, "solver.method=direct solver.beta=2.3 solver.substeps=16", gains_energy,
            "solver.beta=0.2"},
           {heavy_chain, "solver.method=direct solver.beta=1", gains_energy, "solver.substeps=32"},
           {boxes, "objects.1.top_mass=300", sinks, "solver.method=direct"},
           {boxes, "objects.1.top_mass=300", sinks, "solver.sweeps=5000"},
           {boxes, "solver.method=convex-newton solver.softness=10", sinks, "solver.softness=1e-6"},
           {boxes, "objects.1.boxes=5", topples, "solver.sweeps=20"},
           {"bullet", "solver.method=pgs solver.speculative=false", falls_through,
            "solver.speculative=true"},
           {"bullet", "solver.no_ccd=true", falls_through, "solver.no_ccd=false"},
           {"bullet", "solver.method=ffd", falls_through, "solver.substeps=200"}}) {
    SCOPED_TRACE(one.fault);
    std::vector<Trouble> found;
    try {
      run_frames(
          lane_of(one.scene, one.fault), 700, 700, [](const auto&...) {},
          [&](const Trouble& trouble) { found.push_back(trouble); });
    } catch (const Diverged&) {
      EXPECT_EQ(one.kind, gains_energy);
    }
    ASSERT_EQ(std::ranges::count(found, one.kind, &Trouble::kind), 1);
    const Trouble& trouble = *std::ranges::find(found, one.kind, &Trouble::kind);
    EXPECT_THAT(trouble.headline(), HasSubstr(fmt::format("at frame {}:", trouble.frame)));
    EXPECT_THAT(trouble.advice, HasSubstr(one.cure.substr(0, one.cure.find('='))));
    EXPECT_THAT(failures_of(one.scene, one.fault + " " + one.cure, 700), IsEmpty());
  }
}

TEST(Watchdog, IsSilentAboutSoundRuns) {
  for (const char* scene :
       {"dominoes", "tower", "seesaw", "wrecking-ball", "loop", "sequential-simultaneous", "cradle",
        "soft-collision", "affine-stack", "tall-column", "slope"})
    EXPECT_THAT(failures_of(scene, "", 400), IsEmpty()) << scene;
  EXPECT_THAT(
      failures_of(boxes, R"(objects.1={"type":"disc","position":[0,3],"restitution":1})", 1800),
      IsEmpty());
}

TEST(Watchdog, TheWindowAndSimulateReportTheSameFrameOnce) {
  const Scratch scratch;
  const Printed printed = sweeplab({"simulate", scratch.write("s.json", boxes), "--set",
                                    "objects.1.top_mass=300", "--frames", "40", "--every", "40"});
  Session session(scene_of(boxes, "objects.1.top_mass=300"));
  session.go_to({40});
  session.settle();
  const auto troubles = session.frame().lanes[0].watchdog.troubles();
  ASSERT_EQ(troubles.size(), 1);
  EXPECT_EQ(printed.status, 0);
  EXPECT_EQ(printed.err, fmt::format("warning: {}. Likely cause: {}\n", troubles[0].headline(),
                                     troubles[0].advice));

  session.go_to({troubles[0].frame - 1});
  session.settle();
  EXPECT_THAT(session.frame().lanes[0].watchdog.troubles(), IsEmpty());
}

TEST(Watchdog, DoesNotBlameTheMethodForWhatTheMouseDoes) {
  Session session(scene_of(boxes));
  session.set_grab(Grab{3, {}, {0, 9, 0}});
  session.set_playing(true);
  for (int turn = 0; turn < 2'000'000 && session.cursor().frame < 60; ++turn) {
    session.dispatch();
    session.update(1e-3);
  }
  session.set_grab({});
  session.go_to({session.cursor().frame + 10});
  session.settle();
  EXPECT_GT(session.frame().lanes[0].state.bodies[3].position.y, 6);
  EXPECT_THAT(session.frame().lanes[0].watchdog.troubles(), IsEmpty());
}

}  // namespace
}  // namespace sweeplab
