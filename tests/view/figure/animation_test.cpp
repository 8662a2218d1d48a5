#include <gif_lib.h>

#include <numeric>

#include "platform/files.hpp"
#include "platform/system.hpp"
#include "support/support.hpp"
#include "view/plot/canvas.hpp"

namespace sweeplab {
namespace {

struct Played {
  std::vector<int> centiseconds;
  Image last;
};

Played play_gif(const std::string& path) {
  GifFileType* file = DGifOpenFileName(path.c_str(), nullptr);
  if (file == nullptr || DGifSlurp(file) != GIF_OK) throw std::runtime_error("not a GIF");
  Played played{{}, {file->SWidth, file->SHeight, {}}};
  played.last.rgb.resize(std::size_t{3} * file->SWidth * file->SHeight);
  for (int i = 0; i < file->ImageCount; ++i) {
    GraphicsControlBlock control{};
    DGifSavedExtensionToGCB(file, i, &control);
    played.centiseconds.push_back(control.DelayTime);
    const GifImageDesc& area = file->SavedImages[i].ImageDesc;
    for (int pixel = 0; pixel < area.Width * area.Height; ++pixel) {
      const int entry = file->SavedImages[i].RasterBits[pixel];
      const auto [red, green, blue] = area.ColorMap->Colors[entry];
      const int at =
          (area.Top + pixel / area.Width) * file->SWidth + area.Left + pixel % area.Width;
      if (entry != control.TransparentColor)
        std::ranges::copy(std::array{red, green, blue}, &played.last.rgb[3 * at]);
    }
  }
  DGifCloseFile(file, nullptr);
  return played;
}

std::string export_chain(const Scratch& scratch, const std::string& name, const char* option,
                         const char* frames) {
  EXPECT_EQ(sweeplab({"export", "sequential-simultaneous", option, frames, "--width", "401",
                      "--height", "301", "-o", scratch.path(name)})
                .err,
            "");
  return scratch.path(name);
}

TEST(Export, AGifKeepsTimeAndEndsOnTheLastPicture) {
  const Scratch scratch;
  const Played played = play_gif(export_chain(scratch, "long.gif", "--frames", "89"));
  EXPECT_THAT(played.centiseconds, testing::Each(testing::Ge(2)));
  EXPECT_NEAR(std::reduce(played.centiseconds.begin(), played.centiseconds.end()), 150, 2);

  const Image picture = read_png(export_chain(scratch, "last.png", "--frame", "89"));
  ASSERT_EQ(picture.rgb.size(), played.last.rgb.size());
  EXPECT_EQ(picture.rgb[0], played.last.rgb[0]);  // The paper is exact.
  int worst_error = 0;
  for (int i = 0; i < count(picture.rgb); ++i)
    worst_error = std::max(worst_error, std::abs(picture.rgb[i] - played.last.rgb[i]));
  EXPECT_LE(worst_error, 16);

  EXPECT_THAT(play_gif(export_chain(scratch, "short.gif", "--frames", "3")).centiseconds,
              ElementsAre(2, 2, 2, 2));
}

TEST(Film, WithNoLengthIsRefusedAndWritesNothing) {
  const Scratch scratch;
  for (const char* name : {"a.gif", "a.mp4"}) {
    EXPECT_THAT(sweeplab({"export", "stack", "-o", scratch.path(name)}).err,
                HasSubstr("an animation needs a length; add --frames"));
    EXPECT_FALSE(std::filesystem::exists(scratch.path(name)));
  }
}

TEST(Film, HasNoBlackEdgesAndTakesAnyTemporaryFolder) {
  const Scratch scratch;
  scratch.write("100%d/empty", "");
  ASSERT_EQ(platform::run_program({"env", "TMPDIR=" + scratch.path("100%d"), SWEEPLAB_PROGRAM,
                                   "export", "stack", "--frames", "2", "--width", "401", "--height",
                                   "301", "-o", scratch.path("a.mp4")}),
            0);
  ASSERT_EQ(platform::run_program({"ffmpeg", "-loglevel", "error", "-i", scratch.path("a.mp4"),
                                   scratch.path("%d.png")}),
            0);
  const Image frame = read_png(scratch.path("3.png"));
  ASSERT_EQ(std::pair(frame.width, frame.height), std::pair(402, 302));
  EXPECT_GT(frame.rgb[3 * 401], 240);
  EXPECT_GT(frame.rgb[3 * 402 * 301], 240);
}

}  // namespace
}  // namespace sweeplab
