#include "support/space.hpp"

#include "physics/world/placed_parts.hpp"
#include "view/figure/painting_order.hpp"

namespace sweeplab {
namespace {

const Bounds pixels{{}, {400, 400}};

TEST(ViewInSpace, FromTheFrontTheTopAndTheSideIsAsOnADrawingBoard) {
  const Vec3 point{1, 2, 3};
  int side = 0;
  for (const Vec3& expected : {Vec3{1, -2, 3}, {1, 3, 2}, {-3, -2, 1}}) {
    const Viewport viewport({{}, {400, 400}, standard_views[side++].orbit}, pixels);
    const Vec2 seen = viewport.pixel(point) - pixels.centre();
    EXPECT_THAT(Vec3(seen.x, seen.y, viewport.nearness(point)), is_about(expected));
    EXPECT_THAT(viewport.point(viewport.pixel(point), point), is_about(point));
  }
}

// A ray through each pixel says which body is in front there.
TEST(PaintingOrder, PutsLastTheBodyThatARayMeetsFirst) {
  Random random(1);
  int rays_through_two = 0;
  for (const char* scene : {"crossed-tower", "four-legs", "swinging-chain"}) {
    const State state = lane_of(scene).start;
    PlacedParts placed;
    placed.place(state, std::vector<double>(state.bodies.size()));
    std::vector<Convex3> parts;
    std::vector<std::pair<int, int>> owners;
    for (int body = 0; body < count(state.bodies); ++body)
      for (int k = 0; k < placed.parts_in(body) && state.world->bodies[body].shape3; ++k) {
        parts.push_back(placed.part_of(body, k));
        owners.emplace_back(body, k);
      }
    for (int view = 0; view < 6; ++view) {
      const Orbit orbit{random.uniform(-pi, pi), random.uniform(-1.4, 1.4)};
      const Viewport viewport(fit_camera(std::array{&state}, orbit), pixels);
      const std::vector<int> order = painting_order(parts, viewport);
      for (int ray = 0; ray < 400; ++ray) {
        const Vec3 middle = viewport.point({random.uniform(0, 400), random.uniform(0, 400)}, {});
        std::vector<double> depths;
        for (const int k : order) {
          const auto [body, part] = owners[k];
          if (const auto depth = state.world->bodies[body].shape3->parts[part].entered_by(
                  state.to_local(body, middle + 20 * viewport.axes.z),
                  state.to_local(body, middle - 20 * viewport.axes.z)))
            depths.push_back(40 * *depth);
        }
        if (depths.size() < 2) continue;
        ++rays_through_two;
        // The chain's bars overlap at their joints.
        EXPECT_NEAR(depths.back(), std::ranges::min(depths), scene[0] == 's' ? 0.15 : 1e-3)
            << scene;
      }
    }
  }
  EXPECT_GT(rays_through_two, 500);
}

TEST(MassesInSpace, AreShownWithTheEntriesOffTheDiagonal) {
  const Scratch scratch;
  ASSERT_EQ(sweeplab({"export", "lesson-inertia-tensor", "--step", "2", "--what", "inspector", "-o",
                      scratch.path("m.svg")})
                .status,
            0);
  // Half of 13 + 10, and half of 13 − 10.
  EXPECT_THAT(bytes_of(scratch.path("m.svg")),
              testing::AllOf(HasSubstr(">11.5<"), HasSubstr(">1.5<")));
}

TEST(PictureInSpace, IsExportedAsSvgPngAndGif) {
  const Scratch scratch;
  const std::string scene = scratch.write(
      "s.json", on_ground(R"({"type": "box", "position": [0, 2, 0], "color": "#ff0000"})"));
  for (const char* file : {"a.svg", "a.png"})
    ASSERT_EQ(sweeplab({"export", scene, "-o", scratch.path(file)}).status, 0);
  ASSERT_EQ(sweeplab({"export", scene, "--frames", "3", "-o", scratch.path("a.gif")}).status, 0);
  EXPECT_THAT(bytes_of(scratch.path("a.svg")), HasSubstr("#ff0000"));
  EXPECT_THAT(bytes_of(scratch.path("a.gif")), testing::StartsWith("GIF89a"));

  // Three faces are in view, and each has a shade of its own.
  const Image image = read_png(scratch.path("a.png"));
  std::map<int, int> areas;
  for (std::size_t at = 0; at < image.rgb.size(); at += 3)
    if (image.rgb[at] > image.rgb[at + 1] + 20) ++areas[image.rgb[at + 1]];
  EXPECT_EQ(std::ranges::count_if(areas, [](const auto& one) { return one.second > 3000; }), 3);
}

}  // namespace
}  // namespace sweeplab
