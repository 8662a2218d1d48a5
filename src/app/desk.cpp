#include "app/desk.hpp"

#include <algorithm>
#include <cmath>

namespace sweeplab {

Desk::Desk(const Host& host, Messages& messages) : host_(host), messages_(messages) {
  try {
    preferences = Preferences::load(host.preferences_file);
  } catch (const InputError& error) {
    messages.notice = error.what();
  }
}

void Desk::save_preferences() {
  messages_.guarded([&] {
    preferences.save(host_.preferences_file);
    if (host_.browser != nullptr) host_.browser->keep_configuration(host_.preferences_file);
  });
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
