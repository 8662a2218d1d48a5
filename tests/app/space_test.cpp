#include "support/space.hpp"

#include "support/app_driver.hpp"

namespace sweeplab {
namespace {

TEST(AppInSpace, CopiesALinkThatHoldsTheViewAndTheHullOfAFile) {
  const Scratch scratch;
  scratch.write("rock.obj", "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\n");
  std::string clipboard;
  App app(OpenScene(scratch.write("s.json", in_3d(R"({"type": "hull", "file": "rock.obj"})"))), 0,
          {.set_clipboard = [&](const std::string& text) { clipboard = text; }});
  settle(app);
  app.stage.orbit_by(to_radians(15), to_radians(8));
  app.sharing.copy_link();
  app.dialogs.question_box.value_or(QuestionBox{}).accept("https://example.edu/s.html");
  settle(app);

  App other{OpenScene(clipboard), 0};
  settle(other);
  EXPECT_THAT(other.stage.lane().start.position_of(0), is_about({0.25, 0.5, 0.75}));
  EXPECT_NEAR(to_degrees(other.stage.view.camera.orbit.yaw), 45, 1e-9);
  EXPECT_NEAR(to_degrees(other.stage.view.camera.orbit.pitch), 30, 1e-9);
  EXPECT_THAT(other.stage.view.camera.centre, is_about(app.stage.view.camera.centre, 1e-5));
}

TEST(AppInSpace, KeepsItsViewWhenASettingChangesButNotForAPlanarScene) {
  App app(OpenScene("rolling-sphere"), 0);
  settle(app);
  app.stage.look_from_next_side();
  app.stage.look_from_next_side();
  type_value(app, "solver.sweeps", "3");
  EXPECT_EQ(app.stage.view.camera.orbit.pitch, pi / 2);

  type_text(app, R"({"objects": [{"type": "box"}]})");
  app.stage.orbit_by(1, 1);
  EXPECT_EQ(app.stage.view.camera.orbit.pitch, 0);
  EXPECT_EQ(app.stage.view.camera.orbit.yaw, 0);
}

}  // namespace
}  // namespace sweeplab
