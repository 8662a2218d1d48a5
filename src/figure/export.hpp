#pragma once

#include "figure/charts.hpp"
#include "figure/stage.hpp"

namespace sweeplab {

enum class Subject { scene, plot };

struct FigureSpec {
  Subject subject = Subject::scene;
  Vec2 size{1200, 675};
  Look look;
  StageView view;
  PlotChoice plot;
};

Canvas draw_figure(const Session& session, const FigureSpec& spec);

/// Every point of every curve, a line each.
std::string chart_csv(const Chart& chart);

/// ".png" from "Figure.PNG".
std::string extension_of(const std::filesystem::path& path);
/// Throws InputError unless it ends in .svg or .png.
void check_figure_name(const std::filesystem::path& path);
/// As SVG or PNG, by the path's extension. Throws InputError.
void save_figure(const Canvas& canvas, const std::filesystem::path& path);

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
