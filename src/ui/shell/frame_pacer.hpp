#pragma once

#include "base/stopwatch.hpp"

namespace sweeplab::ui {

/// Decides when to draw. ImGui takes a few frames to settle after anything happens. After that the
/// window only sleeps, apart from one late frame for a tooltip.
class FramePacer {
 public:
  void note_input();
  void note_change();

  /// How long the window may sleep, if nothing wakes it.
  double spare_seconds(bool playing) const;
  /// Whether to draw now. If so, the frame counts as drawn.
  bool take_frame();

 private:
  Stopwatch clock_;
  double next_frame_ = 0;
  double last_input_ = 0;
  int frames_owed_ = 0;
  bool answer_owed_ = false;
  bool tooltip_owed_ = false;
};

}  // namespace sweeplab::ui
