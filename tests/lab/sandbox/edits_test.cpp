#include "lab/document/templates.hpp"
#include "lab/sandbox/instruments.hpp"
#include "lab/sandbox/keep_state.hpp"
#include "lab/sandbox/measurables.hpp"
#include "lab/sandbox/placement.hpp"
#include "lab/sandbox/sketches.hpp"
#include "lab/sandbox/snapping.hpp"
#include "physics/world/alter.hpp"
#include "physics/world/measures.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

constexpr const char* crane = R"({
  "solver": {"method": "direct"},
  "probes": ["y0", "angle1", "joint_force0", "y2"],
  "sliders": [{"path": "objects.0.mass"}, {"path": "objects.3.radius"}],
  "compare": [{"set": {"objects.0.mass": 5, "objects.3.mass": 2}}],
  "objects": [
    {"type": "box", "position": [9, 9]}, // spare
    {"type": "box", "name": "arm", "size": [2, /* thin */ 0.2], "position": [1, 0]},
    {"type": "hinge", "b": "arm", "at": [0, 0], "limits": [-60, 10]},
    {"type": "disc", "name": "load", "radius": 0.2, "position": [2, -1]}, // swings
    {"type": "link", "a": "arm", "anchor_a": [1, 0], "b": "load"}
  ]
})";

State start_of(const Document& document) { return load_lane(document, 0).start; }

std::string json_at(const Document& document, const char* path) {
  return to_json(*follow(document.root(), scene_format(), parse_path(path), 0).value);
}

TEST(Edits, MoveTurnAndResizeWithTheJointsAndKeepComments) {
  const Placement placement{.shift = {3, 1}, .pivot = {0.5, 0}, .turn = pi / 2, .scale = {2, 2}};
  const Document placed = with_placement(document_of(crane), {1, 3}, placement);
  EXPECT_THAT(placed.text(), testing::AllOf(HasSubstr("[4, /* thin */ 0.4]"), HasSubstr("// spare"),
                                            HasSubstr("// swings")));
  EXPECT_EQ(json_at(placed, "objects.2.at"), "[3.5, 0]");
  const State start = start_of(placed);
  const Link& link = start.world->links[0];
  EXPECT_LT(length(start.to_world(link.a, link.anchor_a) - Vec2{3.5, 4}), 1e-12);
  EXPECT_NEAR(link.length, 2, 1e-12);
  EXPECT_EQ(with_placement(document_of(crane), {0, 1, 2, 3, 4, 99}, {}).text(), crane);
}

TEST(Edits, DeleteTiesAndRenumberWhatRefersToTheRest) {
  const Document fewer = without_objects(document_of(crane), {0});
  EXPECT_EQ(json_at(fewer, "probes"), R"(["angle0", "joint_force0", "y1"])");
  EXPECT_EQ(json_at(fewer, "sliders"), R"([{"path": "objects.2.radius"}])");
  EXPECT_EQ(json_at(fewer, "compare.0.set"), R"({"objects.2.mass": 2})");
  const Document armless = without_objects(fewer, {0});
  EXPECT_EQ(start_of(armless).world->objects.size(), 1);
  EXPECT_EQ(json_at(armless, "probes"), R"(["y0"])");
}

TEST(Edits, DuplicateAMechanismThatThenMovesAlike) {
  const Document twice =
      with_placement(with_copies(document_of(crane), {1, 3}), {5, 6, 7, 8}, {{0, -16}});
  const State end = state_at(load_lane(twice, 0), 60);
  ASSERT_EQ(end.world->joints.size(), 2);
  EXPECT_LT(length(end.bodies[4].position - end.bodies[2].position - Vec2{0, -16}), 1e-6);
  EXPECT_EQ(start_of(with_copies(document_of(crane), {3})).world->links.size(), 1);
}

TEST(Edits, TieABoxOfAStackWithoutMovingAnything) {
  const Document stack = document_of(
      R"({"probes": ["y2"], "sliders": [{"path": "objects.1.angle"}, {"path": "objects.0.top_mass"}],
      "objects": [{"type": "stack", "top_mass": 4, "friction": 0.3}, {"type": "ground"}]})");
  const Document tied = with_link(stack, {{0, 5}, {0, 2.5}, 0.01}, true);
  const State start = start_of(tied);
  EXPECT_EQ(start.world->links[0].b, 2);
  EXPECT_EQ(start.world->bodies[2].mass, 4);
  EXPECT_EQ(start.world->bodies[2].friction, 0.3);
  for (int i = 0; i < 3; ++i) EXPECT_EQ(start.bodies[i], start_of(stack).bodies[i]);
  EXPECT_EQ(json_at(tied, "sliders.0.path"), R"("objects.3.angle")");
  EXPECT_EQ(json_at(tied, "sliders.1.path"), R"("objects.2.mass")");
}

TEST(Edits, MakeASpringOfNoLengthWithAClick) {
  const Document tied =
      with_link(document_of(crane), {{9.2, 9}, {9.2, 9}, 0.05}, /*is_spring=*/true);
  const Link link = start_of(tied).world->links.back();
  EXPECT_EQ(link.length, 0);
  EXPECT_EQ(link.elasticity.value_or(Link::Elasticity{}).stiffness, 40);
}

TEST(Edits, SnapToTheGridAndToTouching) {
  const State start = start_of(document_of(R"({"objects": [{"type": "ground", "angle": -10},
      {"type": "box", "position": [4.03, 3.07]}, {"type": "disc", "radius": 0.33, "position": [0, 5]}]})"));
  const Snapper snap{start, 0.1};
  EXPECT_LT(length(snap.shift_to_touch({2}, {1.07, 0.95}) - Vec2{1, 1}), 1e-12);
  EXPECT_NEAR(start.half_plane_of(0).height_of(Vec2{0, 5} + snap.shift_to_touch({2}, {0, -4.6})),
              0.33, 1e-12);
  EXPECT_NEAR(5 + snap.shift_to_touch({2}, {4, -1.2}).y, 3.57 + 0.33, 1e-12);
  EXPECT_LT(length(snap.to_feature({4.5, 3.1}) - Vec2{4.53, 3.07}), 1e-12);
  EXPECT_LT(length(Snapper{start, 0.1, false}.to_feature({4.504, 3.1}) - Vec2{4.5, 3.1}), 1e-12);
}

TEST(Edits, SnapQuicklyInACrowdSeenFromFarAway) {
  const State start = start_of(document_of(R"({"objects": [{"type": "pile", "count": 4000}]})"));
  const Snapper snap{start, 200};
  EXPECT_EQ(snap.centre_to_touch(Form::disc, disc_shape(100), {1, 1}), Vec2{});
  EXPECT_FALSE(measurables_at(start, *start.world, {1, 1}, 200).empty());
}

TEST(Edits, MakeASliderOfTheNumberUnderTheCaret) {
  const Document document = document_of(crane);
  const auto path_before = [&](const char* text) {
    return slider_path_at(document, static_cast<int>(document.text().find(text)));
  };
  EXPECT_EQ(path_before("60, 10"), "objects.2.limits.0");
  EXPECT_EQ(path_before("load"), std::nullopt);
  EXPECT_EQ(path_before("5, \"obj"), std::nullopt);
  const Document with = with_slider_toggled(document, "objects.0.position.1", 90);
  EXPECT_EQ(
      json_at(with, "sliders.2"),
      R"({"label": "box 0 position y", "path": "objects.0.position.1", "min": 0, "max": 180})");
  EXPECT_EQ(with_slider_toggled(with, "objects.0.position.1", 90).text(), crane);
}

TEST(Templates, AllRunWithNoTrouble) {
  for (const Template& start : templates)
    run_frames(
        load_lane(start.document(), 0), 60, 60,
        [](const State&, const Metrics&, const FrameReport&) {},
        [&](const Trouble& trouble) {
          EXPECT_FALSE(trouble.is_failure()) << start.name << ": " << trouble.headline();
        });
}

Document kept_after(const Document& document, int frames) {
  const Lane lane = load_lane(document, 0);
  return with_state_kept(document, lane, state_at(lane, frames), frames * lane.dt);
}

TEST(KeptState, CarriesOnAsTheRunWouldHave) {
  for (const auto& [scene, settings, tolerance] :
       {std::tuple{crane, "solver.method=position-newton", 1e-4},
        {"slider-crank", "solver.method=position-newton", 1e-4},
        {"robot-arm", "solver.method=position-newton", 1e-4},
        {"hanging-chain", "objects.0.angle=0", 1e-6},
        {"cloth", "", 1e-6},
        {"load-taken-off", "solver.warm_start=false", 1e-6},
        {"hinged-bridge", "solver.method=xpbd", 1e-2},
        {R"({"objects": [{"type": "solid", "pinned": "left"}]})", "solver.tolerance=1e-8", 1e-6},
        {R"({"objects": [{"type": "polygon", "points": [[0, 0], [2, 0], [0, 1]], "spin": 500},
            {"type": "box", "kinematic": true, "position": [9, 0], "velocity": [1, 1]}, {"type": "pyramid", "position": [-9, 0]}]})",
         "", 1e-6}}) {
    SCOPED_TRACE(scene);
    const Document document = document_of(scene, settings);
    const State whole = state_at(load_lane(document, 0), 50);
    const State resumed = state_at(load_lane(kept_after(kept_after(document, 20), 20), 0), 10);
    ASSERT_EQ(resumed.bodies.size(), whole.bodies.size());
    for (const int i : counted_bodies(*whole.world))
      EXPECT_LT(length(resumed.bodies[i].position - whole.bodies[i].position), tolerance) << i;
  }
}

TEST(KeptState, OpensUnderIpcAfterBodiesHaveSettled) {
  for (const char* scene : {"affine-stack", "soft-under-heavy", "funnel"}) {
    const Outcomes run = run_for(load_lane(kept_after(document_of(scene), 90), 0), 5);
    EXPECT_TRUE(is_untangled(run.state)) << scene;
  }
}

TEST(KeptState, HasTheBodiesThatWerePokedInAndOut) {
  const Document document = document_of(
      R"({"probes": ["y0", "y2"], "objects": [{"type": "ground"}, {"type": "stack"}]})");
  const Lane lane = load_lane(document, 0);
  State now = lane.start;
  remove_bodies(now, {false, true, false, false});
  add_body(now, Form::disc, disc_shape(0.25), 1, {3, 3});
  const Document kept = with_state_kept(document, lane, now, 0);
  EXPECT_EQ(start_of(kept).bodies, now.bodies);
  EXPECT_EQ(json_at(kept, "probes"), R"(["y1"])");
  EXPECT_EQ(start_of(kept_after(kept, 0)).bodies, now.bodies);
  remove_bodies(now, {false, false, false, true});
  remove_bodies(now, {false, false, true});
  add_body(now, Form::disc, disc_shape(0.25), 1, {3, 3});
  EXPECT_EQ(lane.probes[1].read({now, {}}), std::nullopt);
  EXPECT_THAT(refusal_of(kept.text(), "objects.1.boxes=5"), HasSubstr(R"(remove "state")"));
}

}  // namespace
}  // namespace sweeplab
