#include "figure/animation.hpp"

#include <fstream>
#include <random>
#include <sstream>

#include "base/cancel.hpp"
#include "base/files.hpp"
#include "base/platform.hpp"
#include "base/text.hpp"
#include "figure/export.hpp"

namespace sweeplab {

namespace fs = std::filesystem;

Animation::Animation(fs::path path, double frames_a_second)
    : path_(std::move(path)), frames_a_second_(frames_a_second) {
  const std::string extension = extension_of(path_);
  if (extension == ".png" || extension == ".svg") return;
  if (extension != ".gif" && extension != ".mp4")
    throw InputError(fmt::format(
        "{}: this is not a format for an animation; end the name in .png, .svg, .gif or .mp4",
        to_utf8(path_)));
  // With no input ffmpeg fails, silently; all that matters is whether it is there.
  if (!run_program({"ffmpeg", "-nostdin", "-hide_banner", "-loglevel", "quiet", "-i", ""}))
    throw InputError(fmt::format(
        "{}: this format needs ffmpeg; install it, or end the name in .png for numbered pictures",
        to_utf8(path_)));
  std::error_code error;
  const fs::path folder =
      fs::temp_directory_path(error) / fmt::format("sweeplab-{:08x}", std::random_device{}());
  if (error || !fs::create_directory(folder, error))
    throw InputError(fmt::format(
        "cannot make a temporary folder ({}); free some space, or set TMPDIR", error.message()));
  scratch_ = folder;
}

Animation::~Animation() {
  std::error_code ignored;
  if (!scratch_.empty()) fs::remove_all(scratch_, ignored);
}

fs::path Animation::next_path() {
  if (!scratch_.empty()) return scratch_ / fmt::format("{:04}.png", frames_++);
  return path_.parent_path() / path_from_utf8(fmt::format("{}-{:04}{}", to_utf8(path_.stem()),
                                                          frames_++, to_utf8(path_.extension())));
}

void Animation::add(const Canvas& canvas) { save_figure(canvas, next_path()); }

void Animation::add(const Image& image) { write_file_atomically(next_path(), to_png(image)); }

void Animation::finish() {
  if (scratch_.empty()) return;
  // ffmpeg sees only names that we made, never the user's.
  const bool gif = extension_of(path_) == ".gif";
  const fs::path film = scratch_ / (gif ? "film.gif" : "film.mp4");
  const char* filter = gif ? "fps=25,split[a][b];[a]palettegen[p];[b][p]paletteuse=dither=none"
                           : "pad=ceil(iw/2)*2:ceil(ih/2)*2,format=yuv420p";
  const auto status = run_program(
      {"ffmpeg", "-nostdin", "-loglevel", "error", "-framerate", all_digits(frames_a_second_), "-i",
       to_utf8(scratch_ / "%04d.png"), "-vf",
       gif && frames_ < frames_a_second_ ? std::string(filter).substr(7) : filter, to_utf8(film)});
  std::ostringstream bytes;
  if (status != 0 || !(bytes << std::ifstream(film, std::ios::binary).rdbuf()))
    throw InputError(fmt::format(
        "{}: ffmpeg failed; end the name in .png for numbered pictures instead", to_utf8(path_)));
  write_file_atomically(path_, bytes.str());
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

double playing_rate(const Session& session) {
  const Lane& lane = *session.scene().lanes[session.focus];
  return lane.world().moves() ? std::clamp(1 / lane.dt, 1.0, 240.0) : 2;
}

}  // namespace sweeplab
