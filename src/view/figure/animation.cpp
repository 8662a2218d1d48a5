#include "view/figure/animation.hpp"

#include <fstream>
#include <random>
#include <sstream>

#include "base/cancel.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "view/figure/export.hpp"
#include "view/plot/gif.hpp"

namespace sweeplab {

namespace fs = std::filesystem;

namespace {

class NumberedPictures final : public Animation {
 public:
  explicit NumberedPictures(fs::path path) : path_(std::move(path)) {}

  void add_drawing(const Canvas& canvas) override { save_figure(canvas, next_path()); }
  void add_image(Image image) override { write_file_atomically(next_path(), to_png(image)); }
  /// What is left of a longer sequence would be played as part of this one.
  std::vector<fs::path> finish() override {
    std::error_code ignored;
    for (int stale = count(written_); fs::remove(numbered_picture(path_, stale), ignored);) ++stale;
    return written_;
  }

 private:
  fs::path next_path() { return written_.emplace_back(numbered_picture(path_, count(written_))); }

  fs::path path_;
  std::vector<fs::path> written_;
};

/// A GIF cannot play over 50 frames a second. A long one skips frames to keep time, and one of
/// under a second keeps them all.
class GifAnimation final : public Animation {
 public:
  GifAnimation(const fs::path& path, Length length) : path_(path), file_(path), length_(length) {
    if (length.frames >= length.frames_a_second)
      stride_ = static_cast<int>(
          std::ceil(length.frames_a_second * GifEncoder::least_centiseconds / 100 - 1e-9));
  }

  void add_drawing(const Canvas& canvas) override {
    add_image(keeps_frame() ? rasterise(canvas) : Image{});
  }
  void add_image(Image image) override {
    if (keeps_frame()) {
      const int next = std::max(frame_ + 1, std::min(frame_ + stride_, length_.frames - 1));
      file_.write(encoder_.add(std::move(image), centiseconds_at(next) - centiseconds_at(frame_)));
    }
    ++frame_;
  }
  std::vector<fs::path> finish() override {
    file_.write(encoder_.finish());
    file_.commit();
    return {path_};
  }

 private:
  bool keeps_frame() const { return frame_ % stride_ == 0 || frame_ == length_.frames - 1; }
  int centiseconds_at(int frame) const {
    return static_cast<int>(std::lround(100.0 * frame / length_.frames_a_second));
  }

  fs::path path_;
  AtomicFile file_;
  GifEncoder encoder_;
  Length length_;
  int stride_ = 1;
  int frame_ = 0;
};

/// Video needs an even width and height, so the last column and row may be repeated.
Image with_even_size(const Image& image) {
  Image even{image.width + image.width % 2, image.height + image.height % 2, {}};
  for (int y = 0; y < even.height; ++y) {
    const auto row = image.rgb.begin() + 3 * std::min(y, image.height - 1) * image.width;
    even.rgb.insert(even.rgb.end(), row, row + 3 * image.width);
    if (even.width > image.width)
      even.rgb.insert(even.rgb.end(), row + 3 * (image.width - 1), row + 3 * image.width);
  }
  return even;
}

/// The frames go end to end in one temporary file, so ffmpeg reads no pattern into its name.
class Mp4Animation final : public Animation {
 public:
  Mp4Animation(fs::path path, Length length) : path_(std::move(path)), length_(length) {
    // With no input ffmpeg fails, silently; all that matters is whether it is there.
    if (!platform::run_program(
            {"ffmpeg", "-nostdin", "-hide_banner", "-loglevel", "quiet", "-i", ""}))
      throw InputError(fmt::format(
          "{}: this format needs ffmpeg; install it, or end the name in .gif", to_utf8(path_)));
    std::error_code error;
    scratch_ =
        fs::temp_directory_path(error) / fmt::format("sweeplab-{:08x}", std::random_device{}());
    if (error || !fs::create_directory(scratch_, error))
      throw InputError(fmt::format(
          "cannot make a temporary folder ({}); free some space, or set TMPDIR", error.message()));
    frames_ = std::make_unique<AtomicFile>(scratch_ / "frames");
  }
  ~Mp4Animation() override {
    frames_.reset();
    std::error_code ignored;
    fs::remove_all(scratch_, ignored);
  }

  void add_image(Image image) override { frames_->write(to_png(with_even_size(image))); }
  std::vector<fs::path> finish() override {
    frames_->commit(Durability::none);
    const fs::path film = scratch_ / "film.mp4";
    const auto status = platform::run_program(
        {"ffmpeg", "-nostdin", "-loglevel", "error", "-f", "png_pipe", "-framerate",
         all_digits(length_.frames_a_second), "-i", "file:" + to_utf8(scratch_ / "frames"),
         "-pix_fmt", "yuv420p", "file:" + to_utf8(film)});
    std::ostringstream bytes;
    if (status != 0 || !(bytes << std::ifstream(film, std::ios::binary).rdbuf()))
      throw InputError(
          fmt::format("{}: ffmpeg failed; end the name in .gif instead", to_utf8(path_)));
    write_file_atomically(path_, bytes.str());
    return {path_};
  }

 private:
  fs::path path_;
  Length length_;
  fs::path scratch_;
  std::unique_ptr<AtomicFile> frames_;
};

}  // namespace

bool is_numbered(const fs::path& path) {
  return extension_of(path) == ".png" || extension_of(path) == ".svg";
}

fs::path numbered_picture(const fs::path& path, int number) {
  return path.parent_path() / path_from_utf8(fmt::format("{}-{:04}{}", to_utf8(path.stem()), number,
                                                         to_utf8(path.extension())));
}

std::unique_ptr<Animation> Animation::at(const fs::path& path, Length length) {
  const std::string extension = extension_of(path);
  if (is_numbered(path)) return std::make_unique<NumberedPictures>(path);
  if (extension == ".gif") return std::make_unique<GifAnimation>(path, length);
  if (extension == ".mp4") return std::make_unique<Mp4Animation>(path, length);
  throw InputError(fmt::format(
      "{}: this is not a format for an animation; end the name in .png, .svg, .gif or .mp4",
      to_utf8(path)));
}

void play_through(Session& session, int frames, const std::function<void()>& capture) {
  capture();
  for (int i = 0; i < frames && session.stopped_because.empty(); ++i) {
    throw_if_cancelled();
    session.step(
        session.scene().lanes[session.focus]->world().moves() ? Stride::frame : Stride::sweep,
        true);
    session.settle();
    capture();
  }
}

Animation::Length length_of(const Session& session, int frames) {
  const Lane& lane = *session.scene().lanes[session.focus];
  return {frames + 1, lane.world().moves() ? std::clamp(1 / lane.dt, 1.0, 240.0) : 2};
}

}  // namespace sweeplab
