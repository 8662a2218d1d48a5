#include "physics/methods/meter.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/world/measures.hpp"
#include "support/space.hpp"

namespace sweeplab {
namespace {

struct PlanarAndRebuilt {
  const char* planar;
  const char* rebuilt;
};

// A short capsule cannot stand in for a disc, so each has only boxes, particles and joints. A box
// as deep as it likes has the plane's moment of inertia.
constexpr std::array rebuilt_scenes{
    PlanarAndRebuilt{R"({"type": "chain", "links": 6, "angle": -20, "end_mass": 3})",
                     R"({"type": "chain", "links": 6, "angle": -20, "end_mass": 3})"},
    PlanarAndRebuilt{
        R"({"type": "chain", "links": 3, "link_length": 1, "bar_width": 0.1, "angle": -50})",
        R"({"type": "chain", "links": 3, "link_length": 1, "bar_width": 0.1, "angle": -50})"},
    PlanarAndRebuilt{
        R"({"type": "box", "name": "a", "size": [2, 0.3], "position": [1, 0]}, {"type": "box", "name": "b", "position": [2, -1], "size": [0.5, 0.5]},
                        {"type": "hinge", "b": "a", "at": [0, 0], "motor_speed": 20, "motor_limit": 12}, {"type": "prismatic", "a": "a", "b": "b", "stiffness": 30})",
        R"({"type": "box", "name": "a", "size": [2, 0.3, 1], "position": [1, 0, 0]}, {"type": "box", "name": "b", "position": [2, -1, 0], "size": [0.5, 0.5, 2]},
                        {"type": "hinge", "b": "a", "at": [0, 0, 0], "motor_speed": 20, "motor_limit": 12}, {"type": "prismatic", "a": "a", "b": "b", "stiffness": 30})"},
    PlanarAndRebuilt{
        R"({"type": "ground", "angle": -35}, {"type": "box", "size": [2, 0.5], "angle": -35, "position": [0.1433941, 0.2047881], "velocity": [-1.638304, 1.147153]})",
        R"({"type": "ground", "rotation": [0, 0, -35]}, {"type": "box", "size": [2, 0.5, 1], "rotation": [0, 0, -35], "position": [0.1433941, 0.2047881, 0], "velocity": [-1.638304, 1.147153, 0]})"},
    PlanarAndRebuilt{
        R"({"type": "ground", "friction": 0}, {"type": "box", "angle": 20, "position": [0, 2], "restitution": 0.4, "spin": 30})",
        R"({"type": "ground", "friction": 0}, {"type": "box", "rotation": [0, 0, 20], "position": [0, 2, 0], "restitution": 0.4, "spin": [0, 0, 30]})"},
    PlanarAndRebuilt{R"({"type": "ground"}, {"type": "stack", "boxes": 3, "offset": 0.1})",
                     R"({"type": "ground"}, {"type": "stack", "boxes": 3, "offset": 0.1})"}};

TEST(PlanarScene, MovesAlikeWhenItIsRebuiltInSpace) {
  for (const auto& [planar, rebuilt] : rebuilt_scenes)
    for (const char* method : {"direct", "newton", "pgs solver.sweeps=2000"}) {
      const std::string set = fmt::format("solver.method={}", method);
      const State flat = state_at(lane_of(fmt::format(R"({{"objects": [{}]}})", planar), set), 60);
      const State deep = state_at(lane_of(in_3d(rebuilt), set), 60);
      for (int i = 0; i < count(flat.bodies); ++i) {
        EXPECT_THAT(deep.position_of(i), is_about(flat.position_of(i), 1e-5))
            << planar << method << i;
        EXPECT_THAT(deep.turned(i, world_axes[0]), is_about(flat.turned(i, world_axes[0]), 1e-5))
            << planar << method << i;
      }
    }
}

TEST(PlanarChain, MovesAlikeInSpaceUnderEveryMethodThatHasBoth) {
  for (const auto& method : all_methods()) {
    const std::string set = "solver.method=" + method->name;
    if (!refusal_of(in_3d(rebuilt_scenes[0].rebuilt), set).empty()) continue;
    const State flat =
        state_at(lane_of(fmt::format(R"({{"objects": [{}]}})", rebuilt_scenes[0].planar), set), 40);
    EXPECT_THAT(state_at(lane_of(in_3d(rebuilt_scenes[0].rebuilt), set), 40).position_of(6),
                is_about(flat.position_of(6), 1e-6))
        << set;
  }
}

/// A sphere and a capsule slide and roll, a tripod spins, and a box swings.
std::string scene_turned_by(const Vec3& degrees) {
  const Quaternion q = turn_by(to_radians(1) * degrees);
  const auto body = [&](const char* form, const Vec3& at, const Vec3& own_turn,
                        const Vec3& velocity, const Vec3& spin) {
    return fmt::format(R"({{{}, "position": {}, "rotation": {}, "velocity": {}, "spin": {}}})",
                       form, json_of(q * at),
                       json_of(to_degrees(1) * rotation_vector_of(q * turn_by(own_turn))),
                       json_of(q * velocity), json_of(q * spin));
  };
  return in_3d(
      fmt::format(
          R"({{"type": "ground", "rotation": {}}}, {}, {}, {}, {}, {{"type": "hinge", "b": "arm", "at": {}, "axis": {}}})",
          json_of(degrees), body(R"("type": "sphere")", {0, 0.5, 0}, {}, {4, 0, 3}, {100, 200, 0}),
          body(R"("type": "capsule")", {0, 1, 9}, {0.3, 0, 0.6}, {1, 0, 2}, {0, 50, 0}),
          body(R"("type": "hull", "points": [[0.6,0,0], [-0.3,0,0.5], [-0.3,0,-0.5], [0,0.3,0]])",
               {-9, 0, 0}, {}, {3, 0, 1}, {0, 400, 0}),
          body(R"("type": "box", "name": "arm", "size": [2, 0.2, 0.5])", {1, 9, 0}, {0.2, 0.1, 0},
               {}, {}),
          json_of(q * Vec3{0, 9, 0}), json_of(q * Vec3{0, 1, 2})),
      fmt::format(R"(, "gravity": {})", json_of(q * Vec3{0, -10, 0})));
}

TEST(WholeScene, TurnsItsResultWhenItIsTurned) {
  Random random(1);
  for (const char* method : {"solver.method=direct", "solver.method=pgs solver.sweeps=1000"}) {
    const State plain = state_at(lane_of(scene_turned_by({}), method), 40);
    for (int trial = 0; trial < 4; ++trial) {
      const Vec3 degrees = any_vector(random, 170);
      const Quaternion q = turn_by(to_radians(1) * degrees);
      const State turned = state_at(lane_of(scene_turned_by(degrees), method), 40);
      for (int i = 1; i <= 4; ++i) {
        EXPECT_THAT(turned.position_of(i), is_about(q * plain.position_of(i), 1e-5))
            << method << trial << i;
        EXPECT_THAT(turned.velocity_of(i).angular, is_about(q * plain.velocity_of(i).angular, 1e-4))
            << method << trial << i;
      }
    }
  }
}

std::string pile_in_space(
    int bodies, int seed,
    const char* shapes = R"(["box", "sphere", "capsule", "L", "U", "star"])") {
  return in_3d(fmt::format(R"({{"type": "pile", "count": {}, "seed": {}, "shapes": {}}})", bodies,
                           seed, shapes));
}

class PileInSpace : public testing::TestWithParam<std::string> {};

TEST_P(PileInSpace, StaysInItsBinAndGainsNoEnergy) {
  const bool is_exact = !method_named(GetParam()).goes_by_rows() && GetParam() != "ffd";
  for (int seed = 0; seed < from_environment("SWEEPLAB_PILES_IN_SPACE", is_exact ? 1 : 3); ++seed) {
    const Lane lane =
        lane_of(pile_in_space(is_exact ? 8 : 27, seed), "solver.method=" + GetParam());
    const double first_energy = mechanical_energy(lane.start, lane.settings.gravity3());
    const Bounds3 bin = lane.world().objects[0].bin.value_or(Bounds3{});
    std::vector<std::string> troubles;
    run_frames(
        lane, is_exact ? 80 : 180, 1,
        [&](const State& state, const Metrics& metrics, const FrameReport&) {
          ASSERT_LT(metrics.energy.value(), first_energy * (1 + 1e-9))
              << seed << " frame " << metrics.frame;
          for (int i = 0; !state.world->bodies[i].fixed(); ++i) {
            const Vec3 at = state.position_of(i);
            ASSERT_TRUE(at.y > 0 && std::max(std::abs(at.x), std::abs(at.z)) < bin.high.x)
                << seed << " frame " << metrics.frame;
          }
        },
        [&](const Trouble& trouble) {
          if (trouble.kind == TroubleKind::gains_energy ||
              trouble.kind == TroubleKind::falls_through)
            troubles.push_back(trouble.headline());
        });
    EXPECT_THAT(troubles, testing::IsEmpty()) << seed;
  }
}

INSTANTIATE_TEST_SUITE_P(Methods, PileInSpace,
                         testing::Values("pgs", "block-pgs", "tgs", "soft-step", "ffd", "direct",
                                         "newton", "nncg", "apgd", "admm", "staggered",
                                         "convex-newton"),
                         test_name);

TEST(EveryMethod, HoldsABoxUpInSpaceOrSaysThatItIsPlanar) {
  const std::string box =
      on_ground(R"({"type": "box", "position": [0, 0.5, 0], "rotation": [0, 25, 0]})");
  for (const auto& method : all_methods())
    for (const char* cone : {"exact", "box", "polygon"}) {
      const std::string set =
          fmt::format("solver.method={} solver.friction_cone={}{}", method->name, cone,
                      method->name == "jacobi" ? " solver.omega=0.3" : "");
      if (!method->works_in_space) {
        EXPECT_THAT(refusal_of(box, set), HasSubstr("it is planar"));
      } else if (method->name != "lemke" || cone != std::string("exact")) {
        EXPECT_THAT(state_at(lane_of(box, set), 60).position_of(1), is_about({0, 0.5, 0}, 5e-3))
            << set;
        // Stepping by hand takes the same step.
        const Lane lane = lane_of(box, set + " solver.substeps=1 objects.1.velocity=[1,0,2]");
        EXPECT_EQ(solve_of(lane, 2).after.out_of_plane, state_at(lane, 3).out_of_plane) << set;
      }
    }
  EXPECT_EQ(std::ranges::count_if(all_methods(),
                                  [](const auto& method) { return !method->works_in_space; }),
            5);
}

TEST(ExactAnswerInSpace, IsThereWithItsErrorForNearlyEverySmallSolve) {
  const std::array scenes{on_ground(R"({"type": "stack", "boxes": 6, "top_mass": 1000})"),
                          on_ground(R"({"type": "stack", "boxes": 10, "offset": 0.1})"),
                          on_ground(R"({"type": "pyramid", "base": 3})"),
                          on_ground(R"({"type": "pyramid", "base": 4})"),
                          on_ground(R"({"type": "pyramid", "base": 2, "square": true})"),
                          pile_in_space(16, 1, R"(["box", "sphere"])"),
                          pile_in_space(12, 2)};
  int solves = 0;
  int answered = 0;
  for (const std::string& scene : scenes)
    for (const char* set : {"solver.method=pgs", "solver.method=soft-step",
                            "solver.friction_cone=polygon", "solver.friction_cone=box"}) {
      const auto lane = std::make_shared<const Lane>(lane_of(scene, set));
      Simulation simulation;
      State state = lane->start;
      for (int frame = 0; frame <= 120; simulation.advance(*lane, state, frame++)) {
        if (frame % from_environment("SWEEPLAB_ANSWER_STRIDE", 60) != 0) continue;
        const std::unique_ptr<Record> record = record_step({lane, state, frame, 0, Depth::glance});
        if (record->solves[0].problem.size() == 0 || record->solves[0].problem.size() > 300)
          continue;
        const bool has_error =
            record->samples[0].error && record->samples[record->solving_iterations()].error;
        ++solves;
        answered += has_error ? 1 : 0;
        if (!has_error && from_environment("SWEEPLAB_ANSWER_STRIDE", 0) > 0)
          std::cerr << scene << set << " frame " << frame << " "
                    << record->solves[0].reference.has_answer() << "\n";
      }
    }
  std::cerr << answered << " of " << solves << " solves have an error curve\n";
  EXPECT_GT(solves, 60);
  EXPECT_GE(answered, 0.95 * solves);
}

TEST(BounceInSpace, ReturnsToTheHeightThatEpsilonGives) {
  for (const char* model : {"limited", "newton", "poisson"})
    for (const char* method : {"pgs", "direct", "newton", "apgd"}) {
      const Lane lane = lane_of(
          on_ground(
              R"({"type": "sphere", "position": [0, 2.5, 0], "restitution": 0.8, "velocity": [20, 0, 15]})"),
          fmt::format("solver.method={} solver.restitution_model={}", method, model));
      double highest = 0;
      run_frames(lane, 80, 1, [&](const State& state, const Metrics& metrics, const FrameReport&) {
        if (metrics.frame > 45) highest = std::max(highest, state.position_of(1).y - 0.5);
        // Friction is along the sliding, and so never turns the path.
        ASSERT_NEAR(state.velocity_of(1).linear.z / state.velocity_of(1).linear.x, 0.75, 1e-6)
            << model << method;
      });
      EXPECT_NEAR(highest, 2 * 0.64, 0.03) << model << method;
    }
}

}  // namespace
}  // namespace sweeplab
