#include "support/app_driver.hpp"

namespace sweeplab {
namespace {

class Building : public testing::Test {
 protected:
  void SetUp() override {
    app.start_new(templates[0]);
    settle(app);
  }

  /// A drag, or a click if it ends where it starts.
  void use(Tool tool, Vec2 from, std::optional<Vec2> to = {}, bool shift = false) {
    app.bench.choose_tool(tool);
    settle(app);
    if (app.hand.press({from, reach, shift})) {
      if (to) app.hand.drag({*to, reach});
      static_cast<void>(app.hand.preview(to, reach));
      app.hand.release({to.value_or(from), reach}, to.has_value());
    } else {
      app.hand.click({from, reach},
                     body_at(app.stage.session().frame().lanes[0].state, from, reach));
    }
    settle(app);
  }

  void drag_handle(Handle::Kind kind, Vec2 to) {
    const std::vector<Handle> all = app.hand.preview({}, reach).handles->all;
    use(Tool::select, std::ranges::find(all, kind, &Handle::kind)->at, to);
  }

  void go_to(int frame) {
    app.stage.session().go_to({frame});
    settle(app);
  }

  std::string object(int index) const {
    return to_json(app.stage.scene().section()["objects"].items.at(index));
  }
  std::string text() const { return app.editor.open().authored().text(); }
  int objects() const { return count(app.stage.lane().world().objects); }

  static constexpr double reach = 0.1;  // So the grid is 0.2 m.
  App app{OpenScene("stack"), 0};
};

TEST_F(Building, EachToolWritesItsObject) {
  use(Tool::ground, {0.03, 0.02});
  use(Tool::box, {0.02, 0.03}, Vec2{1, 0.62});
  use(Tool::disc, {3, 2}, Vec2{3.41, 2});
  for (const Vec2 corner : {Vec2{-3, 1}, {-2, 1}, {-2, 2}, {-3, 1}}) use(Tool::polygon, corner);
  for (const Vec2 point : {Vec2{5, 1}, {6, 0.4}, {7, 1}, {7, 1}}) use(Tool::polyline, point);
  use(Tool::spring, {3, 4}, Vec2{3.02, 2.01});
  use(Tool::link, {1, 0.6}, Vec2{3, 2});
  use(Tool::prismatic, {0.5, 0.3}, Vec2{2, 0.3});
  use(Tool::chain, {-2, 4}, Vec2{-2, 2});
  use(Tool::weld, {-2.4, 1.2});
  use(Tool::lattice, {-6, 1}, Vec2{-4, 2});
  use(Tool::pin, {-6, 2});
  ASSERT_EQ(error_of(app), "");
  std::vector<std::string> all(objects());
  for (int i = 0; i < objects(); ++i) all[i] = object(i);
  EXPECT_THAT(
      all,
      ElementsAre(
          R"({"type": "ground", "position": [0, 0]})",
          R"({"type": "box", "size": [1, 0.6], "position": [0.5, 0.3], "name": "box1"})",
          R"({"type": "disc", "radius": 0.4, "position": [3, 2], "name": "disc1"})",
          HasSubstr(
              R"("position": [-2.5, 1.5], "points": [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5]])"),
          HasSubstr("polyline"), R"({"type": "link", "a": [3, 4], "b": "disc1", "stiffness": 40})",
          R"({"type": "link", "a": "box1", "anchor_a": [0.5, 0.3], "b": "disc1"})",
          HasSubstr(R"("prismatic", "b": "box1", "at": [0.5, 0.3])"),
          HasSubstr(R"("hook": [-2, 4], "angle": -90, "links": 9)"),
          R"({"type": "link", "a": "chain1", "b": "polygon1", "anchor_b": [0.5, 0.5]})",
          HasSubstr("weld"), HasSubstr(R"("cells": [4, 2], "mass": 0.1, "pinned": [10])")));

  // No method takes a solid with joints, so the last good scene stays.
  use(Tool::solid, {9, 2});
  EXPECT_THAT(error_of(app), HasSubstr("remove one or the other"));
  EXPECT_EQ(objects(), 12);
}

TEST_F(Building, ChangesToAMethodThatSuits) {
  use(Tool::solid, {0, 2});
  EXPECT_EQ(app.stage.lane().method->name, "ipc");
  EXPECT_THAT(app.messages.notice, HasSubstr("now ipc"));
}

TEST_F(Building, SelectsAndUsesTheHandles) {
  use(Tool::box, {0, 0}, Vec2{2, 1});
  use(Tool::disc, {5, 5});
  use(Tool::select, {1, 0.5}, Vec2{2.03, 1.5});
  drag_handle(Handle::Kind::corner, {0, 0});
  EXPECT_EQ(object(0), R"({"type": "box", "size": [3, 2], "position": [1.5, 1]})");
  drag_handle(Handle::Kind::velocity, {2.5, 1});
  drag_handle(Handle::Kind::turn, {-3, 1.02});
  EXPECT_THAT(object(0), HasSubstr(R"("position": [1.5, 1], "velocity": [4, 0], "angle": 90)"));

  use(Tool::select, {5, 5}, {}, true);
  EXPECT_THAT(app.bench.selection(), ElementsAre(0, 1));
  use(Tool::select, {4, 4}, Vec2{6, 6});
  EXPECT_THAT(app.bench.selection(), testing::Contains(1));
  use(Tool::select, {9, 9}, Vec2{4, 4});
  app.bench.duplicate_selection();
  settle(app);
  EXPECT_THAT(app.bench.selection(), ElementsAre(2));
  app.bench.delete_selection();
  use(Tool::remove, {5, 5});
  EXPECT_EQ(objects(), 1);
}

TEST_F(Building, TurnsAPendulumAboutItsHingeAndTakesWhatHangsFromIt) {
  use(Tool::box, {0, 4}, Vec2{2, 4});
  use(Tool::disc, {2, 4});
  use(Tool::hinge, {0, 4});
  use(Tool::hinge, {2, 4});
  use(Tool::select, {0.6, 4});
  const Vec2 arm = app.hand.preview({}, reach).handles->all[4].at - Vec2{0, 4};
  drag_handle(Handle::Kind::turn, Vec2{0, 4} - perp(arm));
  EXPECT_THAT(object(1), HasSubstr(R"("position": [0, 2])"));
  EXPECT_THAT(object(2), HasSubstr(R"("at": [0, 4])"));
  EXPECT_THAT(object(3), HasSubstr(R"("at": [0, 2])"));
}

TEST_F(Building, DeletesOnlyWhatWasPointedAt) {
  for (const double x : {0, 2, 4}) use(Tool::box, {x, 0});
  for (int clicks = 0; clicks < 2;
       ++clicks) {  // The second comes before the first has been applied.
    app.bench.choose_tool(Tool::remove);
    app.hand.click({{0, 0}, reach}, {});
  }
  settle(app);
  EXPECT_EQ(objects(), 2);

  app.editor.edit(assigning("compare", R"([{"set": {"objects": [{"type": "disc"}]}}])"));
  settle(app);
  app.stage.focus_on(1);
  use(Tool::remove, {0, 0});
  EXPECT_THAT(error_of(app), HasSubstr("objects of its own"));
  EXPECT_EQ(app.stage.scene().lanes[0]->world().objects.size(), 2);
}

TEST_F(Building, APokeStaysAPokeAndSaveAsksAboutIt) {
  const Scratch scratch;
  use(Tool::box, {0, 0});
  const std::string built = text();
  go_to(10);
  use(Tool::disc, {3, 3});
  EXPECT_EQ(text(), built);
  app.saver.save();
  settle(app);
  answer_prompt(app, "Keep this state, and save");
  ASSERT_TRUE(app.dialogs.file_dialog);
  app.dialogs.file_dialog->chosen(path_from_utf8(scratch.path("kept.json")));
  settle(app);
  const Lane saved = lane_of(bytes_of(scratch.path("kept.json")));
  ASSERT_EQ(saved.start.bodies.size(), 2);
  EXPECT_NEAR(saved.start.bodies[0].velocity.linear.y, -10.0 / 6, 1e-9);

  go_to(5);
  app.saver.save();
  settle(app);
  EXPECT_THAT(app.messages.notice, HasSubstr("not as it is now"));
  app.bench.choose_tool(Tool::hinge);
  answer_prompt(app, "Go back to the start");
  EXPECT_TRUE(app.stage.session().shows_start());
}

TEST_F(Building, OffersTheProbesOfWhatIsClicked) {
  use(Tool::ground, {0, 0});
  use(Tool::box, {0, 0}, Vec2{2, 1});
  use(Tool::hinge, {2, 1});
  const auto titles_at = [&](Vec2 point) {
    use(Tool::probe, point);
    std::vector<std::string> titles;
    std::ranges::transform(app.hand.found, std::back_inserter(titles), &Measurable::title);
    return joined(titles, "; ");
  };
  EXPECT_EQ(titles_at({1, 0.02}), "Contact of body 0 and the ground; Body 0");
  EXPECT_EQ(titles_at({2, 1}), "Joint 0; Body 0");
  app.bench.plot_probe("joint_spin0", "joint_angle0");
  settle(app);
  EXPECT_EQ(opening_plot(app.stage.scene()).key(), "probes:joint_spin0:joint_angle0");
  app.bench.remove_probe("joint_angle0");
  settle(app);
  EXPECT_EQ(error_of(app), "");
  EXPECT_EQ(app.stage.lane().probes.size(), 1);
}

TEST_F(Building, AnyGesturesAreUndoneByteForByte) {
  const std::string empty = text();
  Random random(from_environment("SWEEPLAB_GESTURE_SEED", 1));
  int most_objects = 0;
  for (int k = 0; k < from_environment("SWEEPLAB_GESTURES", 300); ++k) {
    const auto anywhere = [&] { return Vec2{random.uniform(-3, 3), random.uniform(0, 4)}; };
    const Tool tool = random.below(3) == 0 ? Tool::select : tools[random.below(count(tools))].tool;
    const Vec2 from = anywhere();
    const bool modified = random.below(5) == 0;
    use(tool, from,
        random.below(3) == 0 ? std::nullopt : std::optional(from + 0.4 * (anywhere() - from)),
        modified);
    for (const Measurable& thing : std::exchange(app.hand.found, {}))
      app.bench.plot_probe(thing.probes[0].text());
    const int extra = random.below(25);
    if (extra == 0) app.bench.duplicate_selection();
    if (extra == 1 || objects() > 25) app.bench.delete_selection();
    if (extra == 2) {
      go_to(3);
      app.bench.keep_state();
      settle(app);
      app.stage.session().reset();
    }
    settle(app);
    // A fault of ours would come out as the message of one of these.
    ASSERT_THAT(
        error_of(app),
        Not(testing::ContainsRegex("no field is called|probes\\.|view\\.|unknown|vector|repeated")))
        << text();
    most_objects = std::max(most_objects, objects());
  }
  EXPECT_GT(most_objects, 10);
  for (int k = 0; k < 500 && app.editor.open().can_undo(); ++k) {
    app.editor.undo();
    settle(app);
  }
  EXPECT_EQ(text(), empty);
}

}  // namespace
}  // namespace sweeplab
