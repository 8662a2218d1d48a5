#pragma once

#include "figure/camera.hpp"
#include "lab/session.hpp"
#include "plot/look.hpp"

namespace sweeplab {

struct Overlays {
  bool contacts = false;
  bool forces = false;
  bool cones = false;
  bool penetration = false;
};

/// How the lanes are pictured.
struct StageView {
  Camera camera;
  bool overlaid = false;
  Overlays overlays;
  int hovered_row = -1;  ///< In the lane with the focus.
  int chosen_body = -1;
  bool hide_exact = false;   ///< While a lesson's question is open.
  bool hide_update = false;  ///< In "your turn", the current row's new value is the question.
};

StageView opening_view(const Scene& scene);

/// One lane at one moment.
struct Shot {
  const Lane* lane = nullptr;
  Colour colour;
  State state;
  const Inspection* inspection = nullptr;  ///< Null while it is out of date.
  Place place;
  std::optional<RowsMoment> rows;
  std::vector<ContactMark> marks;
  int current_row = -1;
  int hovered_row = -1;
  int chosen_body = -1;
  std::string status;
  std::string warning;
  bool alarming = true;  ///< Whether the warning is of a fault.
  bool hides_exact = false;
  bool labels_masses = true;  ///< Not where arrows would cross the labels.

  /// c*, as far as it may be shown. Only for a shot that has rows.
  const Reference& exact() const {
    static const Reference unknown;
    return hides_exact ? unknown : inspection->rows()->reference;
  }
};

Shot take_shot(const Session& session, int lane, const StageView& view, const Theme& theme);

/// The lane with the focus as its latest record has it, which during play is a little behind.
Shot recorded_shot(const Session& session, const StageView& view, const Theme& theme);

}  // namespace sweeplab
