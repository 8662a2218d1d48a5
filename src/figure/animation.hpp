#pragma once

#include <filesystem>

#include "lab/session.hpp"
#include "plot/canvas.hpp"

namespace sweeplab {

/// Frames for an animation: numbered PNGs or SVGs beside `path`, or a GIF or MP4 made by ffmpeg.
class Animation {
 public:
  /// Throws InputError if the format is unknown, or needs an ffmpeg that is not installed.
  Animation(std::filesystem::path path, double frames_a_second);
  ~Animation();
  Animation(const Animation&) = delete;
  Animation& operator=(const Animation&) = delete;

  void add(const Canvas& canvas);
  void add(const Image& image);
  void finish();

 private:
  std::filesystem::path next_path();

  std::filesystem::path path_;
  std::filesystem::path scratch_;  // Holds the frames that ffmpeg will read.
  double frames_a_second_;
  int frames_ = 0;
};

/// Plays a session on from its cursor for `frames` frames (sweeps, if nothing moves), and calls
/// `capture` at the start and after each.
void play_through(Session& session, int frames, const std::function<void()>& capture);

double playing_rate(const Session& session);

}  // namespace sweeplab
