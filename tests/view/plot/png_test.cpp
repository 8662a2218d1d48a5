#include "support/support.hpp"

namespace sweeplab {
namespace {

using Pixel = std::array<int, 3>;

Pixel pixel_at(const Image& image, int x, int y) {
  const auto at = image.rgb.begin() + 3 * (y * image.width + x);
  return {at[0], at[1], at[2]};
}

/// The box round the pixels of exactly this colour, and how many there are.
std::pair<Bounds, int> patch_of(const Image& image, const Pixel& colour) {
  std::pair<Bounds, int> patch;
  for (int y = 0; y < image.height; ++y)
    for (int x = 0; x < image.width; ++x) {
      if (pixel_at(image, x, y) != colour) continue;
      patch.first.include(Vec2{x + 0.5, y + 0.5});
      ++patch.second;
    }
  return patch;
}

TEST(Png, HoldsEachMarkWhereItWasDrawn) {
  const Scratch scratch;
  Canvas canvas({theme_named("light")}, {{}, {301, 200}});
  canvas.fill(Bounds{{10, 20}, {50, 30}}, {1, 0, 0});
  canvas.dot({200, 100}, 40, {0, 0, 1});
  canvas.fill(Bounds{{190, 90}, {210, 110}}, {0, 1, 0, 0.5});
  canvas.clip_to({{0, 150}, {100, 200}});
  canvas.line({-50, 180}, {500, 180}, {0, 0, 0}, 4);
  const Image image = read_png(scratch.write("marks.png", to_png(rasterise(canvas))));

  ASSERT_EQ(std::pair(image.width, image.height), std::pair(301, 200));
  const auto [red, reds] = patch_of(image, {255, 0, 0});
  EXPECT_EQ(reds, 400);
  EXPECT_EQ(red.centre(), (Vec2{30, 25}));
  EXPECT_NEAR(patch_of(image, {0, 0, 255}).second + 400, pi * 40 * 40,
              pi * 80);  // Less its soft rim.
  EXPECT_NEAR(pixel_at(image, 200, 100)[1], 127.5, 1);
  EXPECT_NEAR(pixel_at(image, 200, 100)[2], 127.5, 1);
  EXPECT_EQ(patch_of(image, {0, 0, 0}).second, 400);
}

TEST(Export, APngShowsTheSceneToScaleAndItsLabel) {
  const Scratch scratch;
  const std::string scene =
      scratch.write("s.json", R"({"label": "HHH", "camera": {"size": [8, 4]}, "objects": [
      {"type": "box", "size": [2, 1], "position": [-2, 1], "color": "#ff0000"}, {"type": "disc", "position": [2, -1], "color": "#00ff00"}]})");
  ASSERT_EQ(
      sweeplab({"export", scene, "-o", scratch.path("s.png"), "--width", "900", "--height", "600"})
          .err,
      "");
  const Image image = read_png(scratch.path("s.png"));
  ASSERT_EQ(std::pair(image.width, image.height), std::pair(900, 600));

  const Bounds box = patch_of(image, {255, 0, 0}).first;
  const Bounds disc = patch_of(image, {0, 255, 0}).first;
  const double metre = disc.size().x;
  EXPECT_THAT(metre, testing::AllOf(testing::Gt(90), testing::Lt(900.0 / 8)));
  EXPECT_LT(length(box.size() - metre * Vec2{2, 1}), 4);
  EXPECT_LT(length(disc.centre() - box.centre() - metre * Vec2{4, 2}), 10);

  const Colour ink = theme_named("light").lanes[0];
  const auto byte = [](double channel) { return static_cast<int>(std::lround(255 * channel)); };
  const auto [label, strokes] = patch_of(image, {byte(ink.r), byte(ink.g), byte(ink.b)});
  EXPECT_GT(strokes, 100);
  EXPECT_TRUE((Bounds{{}, {100, 50}}.contains(label.high)));
}

}  // namespace

}  // namespace sweeplab
