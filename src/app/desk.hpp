#pragma once

#include <map>

#include "app/host.hpp"
#include "app/messages.hpp"
#include "app/preferences.hpp"
#include "view/slides/slide.hpp"

namespace sweeplab {

enum class Side { slide, inspector, settings, editor, script, study, race, build };

/// How the window is arranged, and what is remembered of that.
class Desk {
 public:
  /// Loads the preferences.
  Desk(const Host& host, Messages& messages);

  void save_preferences();
  /// Takes in the lessons that other windows have finished.
  void catch_up();
  /// A step larger or smaller than the text is now, or for 0, automatic.
  void scale_text(int direction);
  void toggle_side(Side chosen) { show(side == chosen ? Side::slide : chosen); }
  void show(Side chosen) {
    side = chosen;
    enlarged.reset();
  }
  /// The picture, the plot, the matrix, and then none.
  void enlarge_next();
  /// Where a divider has been dragged to, or else where it usually is.
  double share(const std::string& divider, double usual) const {
    return dividers.contains(divider) ? dividers.at(divider) : usual;
  }

  Preferences preferences;
  double text_scale = 1;    ///< In the last picture.
  Side side = Side::slide;  ///< Which is as the inspector, if the step has no slide.
  std::optional<Pane> enlarged;
  std::map<std::string, double> dividers;
  bool presenting = false;
  bool shows_notes = false;  ///< The speaker's.
  bool blanked = false;      ///< These two have effect only while presenting.
  bool spotlight = false;

 private:
  Preferences stored_preferences();

  const Host& host_;
  Messages& messages_;
  Preferences saved_;  // As this window last had them when it read or wrote.
};

}  // namespace sweeplab
