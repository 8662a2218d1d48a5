#pragma once

#include "app/host.hpp"
#include "app/messages.hpp"
#include "app/preferences.hpp"

namespace sweeplab {

enum class Side { inspector, settings, editor, study };

/// How the window is arranged, and what is remembered of that.
class Desk {
 public:
  /// Loads the preferences.
  Desk(const Host& host, Messages& messages);

  void save_preferences();
  /// A step larger or smaller than the text is now, or for 0, automatic.
  void scale_text(int direction);
  void toggle_side(Side chosen) { side = side == chosen ? Side::inspector : chosen; }

  Preferences preferences;
  double text_scale = 1;  ///< In the last picture.
  Side side = Side::inspector;
  bool presenting = false;
  bool blanked = false;  ///< These two have effect only while presenting.
  bool spotlight = false;

 private:
  const Host& host_;
  Messages& messages_;
};

}  // namespace sweeplab
