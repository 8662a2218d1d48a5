#include "view/plot/gif.hpp"

#include <gif_lib.h>

#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "base/cancel.hpp"

namespace sweeplab {
namespace {

constexpr int unchanged = 255;  // The transparent entry of each palette.

void check(int status) {
  if (status == GIF_ERROR) throw std::runtime_error("the GIF could not be encoded");
}

/// The pixels that differ from the last frame's.
struct Changes {
  struct Shade {
    GifColorType colour;
    double pixels = 0;
    int entry = 0;  // The nearest in the palette, and its squared distance.
    double error = 1e6;
  };
  std::vector<Shade> shades;
  std::vector<int> shade_of_pixel;  // Or −1.
  Bounds box;
};

Changes changes_between(const Image& before, const Image& after) {
  Changes changes;
  changes.shade_of_pixel.assign(after.rgb.size() / 3, -1);
  std::unordered_map<int, int> shade_of_colour;
  for (int y = 0, pixel = 0; y < after.height; ++y) {
    give_way(after.width);
    for (int x = 0; x < after.width; ++x, ++pixel) {
      const unsigned char* rgb = &after.rgb[3 * pixel];
      if (!before.rgb.empty() && std::equal(rgb, rgb + 3, &before.rgb[3 * pixel])) continue;
      const auto [found, is_new] =
          shade_of_colour.try_emplace(rgb[0] << 16 | rgb[1] << 8 | rgb[2], count(changes.shades));
      if (is_new) changes.shades.push_back({{rgb[0], rgb[1], rgb[2]}});
      ++changes.shades[found->second].pixels;
      changes.shade_of_pixel[pixel] = found->second;
      changes.box.include(Vec2{1.0 * x, 1.0 * y});
    }
  }
  if (changes.box.empty()) changes.box.include(Vec2{});  // A frame needs one pixel.
  return changes;
}

/// Each entry is the shade that is worst served so far, so the large flat areas come out exact.
std::array<GifColorType, 256> choose_palette(std::vector<Changes::Shade>& shades) {
  std::array<GifColorType, 256> palette{};
  for (int entry = 0; entry < std::min(unchanged, count(shades)); ++entry) {
    give_way(count(shades));
    const GifColorType chosen = std::ranges::max(shades, {}, [](const Changes::Shade& shade) {
                                  return shade.pixels * shade.error;
                                }).colour;
    palette[entry] = chosen;
    for (Changes::Shade& shade : shades) {
      const auto [red, green, blue] = shade.colour;
      const double error =
          square(red - chosen.Red) + square(green - chosen.Green) + square(blue - chosen.Blue);
      if (error < shade.error) std::tie(shade.entry, shade.error) = std::pair(entry, error);
    }
  }
  return palette;
}

int append_bytes(GifFileType* file, const GifByteType* data, int size) {
  static_cast<std::string*>(file->UserData)->append(data, data + size);
  return size;
}

}  // namespace

GifEncoder::GifEncoder() : file_(EGifOpen(&bytes_, append_bytes, nullptr)) {
  if (file_ == nullptr) throw std::bad_alloc();
}

GifEncoder::~GifEncoder() {
  if (file_ != nullptr) EGifCloseFile(file_, nullptr);
}

void GifEncoder::begin(const Image& first) {
  EGifSetGifVersion(file_, true);
  check(EGifPutScreenDesc(file_, first.width, first.height, 8, 0, nullptr));
  constexpr std::string_view application = "NETSCAPE2.0";
  constexpr std::array<GifByteType, 3> loop_for_ever{1, 0, 0};
  check(EGifPutExtensionLeader(file_, APPLICATION_EXT_FUNC_CODE));
  check(EGifPutExtensionBlock(file_, count(application), application.data()));
  check(EGifPutExtensionBlock(file_, count(loop_for_ever), loop_for_ever.data()));
  check(EGifPutExtensionTrailer(file_));
}

std::string GifEncoder::add(Image image, int centiseconds) {
  if (last_.rgb.empty()) begin(image);
  Changes changes = changes_between(last_, image);
  std::array<GifColorType, 256> palette = choose_palette(changes.shades);

  const GraphicsControlBlock control{DISPOSE_DO_NOT, false,
                                     std::max(centiseconds, least_centiseconds), unchanged};
  std::array<GifByteType, 4> extension{};
  EGifGCBToExtension(&control, extension.data());
  check(EGifPutExtension(file_, GRAPHICS_EXT_FUNC_CODE, count(extension), extension.data()));

  const int left = static_cast<int>(changes.box.low.x);
  const int top = static_cast<int>(changes.box.low.y);
  const int height = static_cast<int>(changes.box.size().y) + 1;
  std::vector<GifPixelType> line(static_cast<int>(changes.box.size().x) + 1);
  const ColorMapObject colours{count(palette), 8, false, palette.data()};
  check(EGifPutImageDesc(file_, left, top, count(line), height, false, &colours));
  for (int y = top; y < top + height; ++y) {
    give_way(count(line));
    for (int x = 0; x < count(line); ++x) {
      const int shade = changes.shade_of_pixel[y * image.width + left + x];
      line[x] = static_cast<GifPixelType>(shade < 0 ? unchanged : changes.shades[shade].entry);
    }
    check(EGifPutLine(file_, line.data(), count(line)));
  }
  last_ = std::move(image);
  return std::exchange(bytes_, {});
}

std::string GifEncoder::finish() {
  check(EGifCloseFile(std::exchange(file_, nullptr), nullptr));
  return std::exchange(bytes_, {});
}

}  // namespace sweeplab
