#pragma once

#include <filesystem>

#include "lab/session/session.hpp"
#include "view/plot/canvas.hpp"

namespace sweeplab {

/// Takes an animation's frames, one at a time, and writes them out. Its members throw InputError.
class Animation {
 public:
  struct Length {
    int frames = 1;  ///< With the start.
    double frames_a_second = 60;
  };
  /// By the path's ending: a GIF, an MP4 made by ffmpeg, or numbered PNGs or SVGs beside it.
  static std::unique_ptr<Animation> at(const std::filesystem::path& path, Length length);
  virtual ~Animation() = default;

  virtual void add_drawing(const Canvas& canvas) { add_image(rasterise(canvas)); }
  virtual void add_image(Image image) = 0;
  /// Returns the files that were written.
  virtual std::vector<std::filesystem::path> finish() = 0;
};

/// Whether an animation of this name is a file for each frame.
bool is_numbered(const std::filesystem::path& path);
/// "fall-0003.png", from "fall.png".
std::filesystem::path numbered_picture(const std::filesystem::path& path, int number);

/// Plays a session on from its cursor for `frames` frames (sweeps, if nothing moves), and calls
/// `capture` at the start and after each.
void play_through(Session& session, int frames, const std::function<void()>& capture);

/// Of what `play_through` captures.
Animation::Length length_of(const Session& session, int frames);

}  // namespace sweeplab
