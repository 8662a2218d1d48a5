#include "ui/shell/frame_pacer.hpp"

#include <algorithm>

namespace sweeplab::ui {
namespace {

constexpr double frame_time = 1.0 / 60;
constexpr double tooltip_delay = 0.6;
constexpr double disk_interval = 0.2;

}  // namespace

void FramePacer::note_input() {
  frames_owed_ = 3;
  answer_owed_ = tooltip_owed_ = true;
  last_input_ = clock_.seconds();
}

void FramePacer::note_change() { frames_owed_ = std::max(frames_owed_, 2); }

double FramePacer::spare_seconds(bool playing) const {
  if (frames_owed_ > 0) return next_frame_ - clock_.seconds();
  return playing ? frame_time / 2 : disk_interval;
}

bool FramePacer::take_frame() {
  const double now = clock_.seconds();
  if (tooltip_owed_ && now > last_input_ + tooltip_delay) {
    tooltip_owed_ = false;
    note_change();
  }
  if (frames_owed_ == 0 || (now < next_frame_ && !answer_owed_)) return false;
  --frames_owed_;
  answer_owed_ = false;
  // Frames keep to a beat, so that one which is late does not delay all the rest.
  next_frame_ = std::clamp(next_frame_ + frame_time, now, now + frame_time);
  return true;
}

}  // namespace sweeplab::ui
