#include "app/desk.hpp"

#include <algorithm>
#include <cmath>

namespace sweeplab {

Desk::Desk(const Host& host, Messages& messages) : host_(host), messages_(messages) {
  preferences = saved_ = stored_preferences();
}

Preferences Desk::stored_preferences() {
  try {
    return host_.store ? Preferences::load(*host_.store) : Preferences{};
  } catch (const InputError& error) {
    messages_.notice = error.what();
    return {};
  }
}

void Desk::catch_up() {
  Preferences progress;
  progress.finished = stored_preferences().finished;
  preferences.take_changes({}, progress);
}

// Another window may have written since this one started, so only what was changed here is written.
void Desk::save_preferences() {
  if (!host_.store) return;
  Preferences merged = stored_preferences();
  merged.take_changes(saved_, preferences);
  preferences.finished = merged.finished;
  try {
    merged.save(*host_.store);
    saved_ = preferences;
  } catch (const InputError& error) {
    // A course site may well block a frame's storage, and the student cannot put that right.
    if (host_.browser == nullptr) messages_.error = error;
  }
}

void Desk::enlarge_next() {
  if (enlarged == Pane::sheet)
    enlarged.reset();
  else
    enlarged = !enlarged ? Pane::picture : enlarged == Pane::picture ? Pane::plot : Pane::sheet;
}

void Desk::scale_text(int direction) {
  const double step = (text_scale >= 1.5 ? 0.25 : 0.1) * direction;
  preferences.text_scale =
      std::clamp(std::round(20 * (text_scale + step)) / 20, least_text_scale, greatest_text_scale);
  if (direction == 0) preferences.text_scale.reset();
  save_preferences();
}

}  // namespace sweeplab
