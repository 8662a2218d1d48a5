#pragma once

#include "app/files/draft_shelf.hpp"
#include "lab/session/session.hpp"
#include "ui/widgets/widgets.hpp"
#include "view/figure/camera.hpp"

namespace sweeplab::ui {

/// What the window keeps from one picture to the next that means nothing without a screen.
struct Shell {
  Widgets ui;
  std::array<Theme, 2> themes{theme_named("light"), theme_named("dark")};
  bool had_popup = false;
  double top_bar_height = 0;
  bool status_in_top_bar = true;
  std::vector<DraftShelf::Entry> drafts;  ///< As they were when the picker was opened.
  Bounds stage_area;
  std::optional<Viewport> viewport;  ///< Of the lane with the focus.

  /// How far a slide's text and its sheet may be zoomed, and what that was found for.
  struct Fit {
    using Key = std::tuple<int, Vec2, double, bool, std::map<std::string, double>>;
    Key key;
    double text = 1.1;
    double sheet = infinity;
    double sheet_height = 0;  ///< The most that it has needed, margins included.
  };
  Fit fit;
  bool unsettled = false;  ///< Whether the last picture should be drawn again, to fit better.

  /// Where the mouse went down in the picture, and on what.
  struct Press {
    const Session* session = nullptr;  ///< To tell if another scene has been opened since.
    int lane = 0;
    std::optional<Grab> grab;
    bool moved = false;
    bool builds = false;  ///< Whether the tool in hand has taken it.
  };
  std::optional<Press> press;
};

}  // namespace sweeplab::ui
