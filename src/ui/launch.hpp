#pragma once

#include <functional>

#include "lab/session/session.hpp"
#include "view/plot/canvas.hpp"

namespace sweeplab::ui {

struct Launch {
  std::string scene;  ///< Empty if none was asked for.
  std::vector<std::string> assignments;
  int lane = 0;
  std::string report_file;
  bool present = false;
};

/// Opens the window, and returns when it is closed. Throws InputError.
void run(const Launch& launch);

struct Photograph {
  Vec2 size;
  bool dark = false;
  double scale = 1;
  std::optional<int> lesson_step;
};

/// Sets the window up without showing it, and lets `direct` move the session and take pictures.
void photograph(const Launch& launch, const Photograph& settings,
                const std::function<void(Session&, const std::function<Image()>&)>& direct);

}  // namespace sweeplab::ui
