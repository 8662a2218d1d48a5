#pragma once

#include "figure/camera.hpp"
#include "lab/session.hpp"
#include "plot/canvas.hpp"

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

/// Where a lane was drawn, and the row under the pointer there.
struct DrawnLane {
  Bounds panel;
  Viewport viewport;
  int row_at_pointer = -1;
};

/// Every lane, side by side or overlaid, with its heading.
std::vector<DrawnLane> draw_stage(Canvas& canvas, const Bounds& area, const Session& session,
                                  const StageView& view, std::optional<Vec2> pointer = {});

/// One of several lanes that share a picture.
struct Layer {
  int index = 0;
  int of = 1;
};

// The parts of a lane's picture. Those that return a row give the one under the pointer, or −1.
void draw_bodies(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer);
int draw_rows(Canvas& canvas, const Viewport& viewport, const Shot& shot, const Overlays& overlays,
              std::optional<Vec2> pointer);
void draw_ipc_search(Canvas& canvas, const Viewport& viewport, const Shot& shot);
void draw_ffd_phase(Canvas& canvas, const Viewport& viewport, const Shot& shot);
/// A column's boxes, or a matrix's rows, with a bar for each force.
int draw_force_bars(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer,
                    std::optional<Vec2> pointer);

/// The body whose resolution is on show at a place in an FFD step.
const FfdRecord::BodyRecord* body_on_show(const Inspection& inspection, Place place,
                                          int chosen_body);

}  // namespace sweeplab
