#include "view/slides/slide.hpp"

#include "lab/course/lesson.hpp"
#include "support/support.hpp"
#include "view/figure/stage.hpp"
#include "view/slides/slide_layout.hpp"

namespace sweeplab {
namespace {

Bounds shapes_in(const Viewport& viewport, const State& state) {
  Bounds pixels;
  for (int i = 0; i < count(state.bodies); ++i)
    if (const auto& shape = state.world->bodies[i].shape3)
      for (const Part& part : shape->parts)
        for (const Vec3& point : part.points())
          for (const double side : {-1, 1})
            pixels.include(viewport.pixel(state.to_world(i, point)) +
                           side * viewport.scale * part.rounding * Vec2{1, 1});
  return pixels;
}

/// The box round the bodies, and down to any ground under them, in pixels. A lone node has no size
/// of its own, and is drawn as the disc that its barrier reaches.
Bounds bodies_in(const Viewport& viewport, const State& state, const Lane& lane) {
  if (state.is_in_space()) return shapes_in(viewport, state);
  Bounds world = state.bounds();
  if (world.size() == Vec2{})
    world = world.grown(lane.number_at(parse_path("solver.d_hat")).value());
  const Vec2 middle = world.centre();
  for (int i = 0; i < count(state.bodies); ++i)
    if (const HalfPlane plane = state.half_plane_of(i); state.world->bodies[i].form == Form::ground)
      world.include(middle - plane.height_of(middle) * plane.normal);
  return bounds_of(std::array{viewport.pixel(world.low), viewport.pixel(world.high)});
}

/// Of the lane that they fill least: the larger of the shares of its width and its height.
double share_filled(const Session& session, const Section& step, Vec2 window, bool presenting) {
  const Look look{theme_named("light"), std::max(0.85, window.x / 1600) * (presenting ? 1.3 : 1)};
  const Bounds below{{0, look.px(55)}, window};
  const Bounds panes{below.low,
                     {window.x * (1 - usual_text_share(below, look, !presenting)), window.y}};
  const Slide slide(session.scene(), step);
  const Bounds picture =
      lay_out_slide(slide, panes, usual_part_share(slide, panes, window, !presenting),
                    has_tall_picture(session.scene()))
          .picture;
  StageView view = view_at_step(session.scene(), step);
  view.camera = following_motion(view.opening, session);
  if (step.integer("play") == 0) view.camera = close_up(session).value_or(view.opening);
  Canvas canvas(look, picture);
  double least = 1;
  int lane = 0;
  for (const DrawnLane& drawn : draw_stage(canvas, picture, session, view)) {
    const Bounds& area = drawn.viewport.area;
    const Bounds seen =
        bodies_in(drawn.viewport, session.frame().lanes[lane].state, *session.scene().lanes[lane])
            .within(area);
    ++lane;
    least = std::min(
        least,
        seen.empty() ? 0 : std::max(seen.size().x / area.size().x, seen.size().y / area.size().y));
  }
  return least;
}

class LessonSlides : public testing::TestWithParam<std::string> {};

TEST_P(LessonSlides, HaveBodiesThatFillAThirdOfThePictureOneWayOrTheOther) {
  const Document document = document_of(GetParam());
  const Scene scene = load_scene(document);
  int index = 0;
  for (const Section& step : scene.section().sections("lesson")) {
    Session session(std::make_shared<const Scene>(load_scene(at_lesson_step(document, index++))));
    if (session.scene().lanes[0]->world().content == Content::matrix) continue;
    for (const Cursor& cursor : {cursor_of(step), end_of_step(step)}) {
      session.go_to(cursor);
      session.settle();
      double least = 1;
      for (const Vec2 window : {Vec2{1024, 768}, Vec2{1600, 900}})
        for (const bool presenting : {false, true})
          least = std::min(least, share_filled(session, step, window, presenting));
      EXPECT_GE(least, 1.0 / 3) << "step " << index << ", frame " << cursor.frame;
    }
  }
}
INSTANTIATE_TEST_SUITE_P(Course, LessonSlides, testing::ValuesIn(scene_names(Scenes::lessons)),
                         test_name);

TEST(Slide, WithASmallBodyInAWideViewIsCaught) {
  const Document document = document_of(
      R"({"objects": [{"type": "box"}], "camera": {"size": [4, 4]}, "lesson": [{"text": "", "watch": "picture"}]})");
  Session session(std::make_shared<const Scene>(load_scene(document)));
  session.settle();
  EXPECT_NEAR(
      share_filled(session, session.scene().section().sections("lesson")[0], {1024, 768}, true),
      0.25, 1e-9);
}

}  // namespace
}  // namespace sweeplab
