#pragma once

#include "lab/course/picture_marks.hpp"
#include "lab/session/prelude.hpp"
#include "lab/session/session.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/trees/tree_operators.hpp"
#include "view/figure/camera.hpp"
#include "view/plot/look.hpp"

namespace sweeplab {

struct Overlays {
  bool contacts = false;
  bool forces = false;
  bool cones = false;
  bool penetration = false;
  bool trails = false;
  bool velocities = false;
  bool free_body = false;
  bool see_through = false;  ///< This and the next are for space.
  bool axes = false;

  bool marks_contacts() const { return contacts || forces || cones || penetration; }

  /// By the names that a scene's "show" has.
  static Overlays named(std::span<const std::string> names);
  std::vector<std::string> names() const;
};

enum class SystemTab { matrix, split, jacobian, unscaled_jacobian, masses, impulses, time_step };

/// The part of an impulse step that is on show, in the order in which they are worked out.
enum class StepPhase { none, start, tentative, jacobian, needs, solve, correction, move };

/// How the lanes are pictured.
struct StageView {
  Camera camera;
  bool overlaid = false;
  Overlays overlays;
  SystemTab tab = SystemTab::matrix;
  StepPhase phase = StepPhase::none;
  int hovered_row = -1;  ///< In the lane with the focus.
  int chosen_body = -1;
  bool hide_exact = false;   ///< While a lesson's question is open.
  bool hide_update = false;  ///< In "your turn", the current row's new value is the question.
  bool for_print = false;    ///< A figure leaves out how far an ordinary solve has got.
  /// What the lanes are arranged to suit, so that they keep their places as the camera changes.
  Camera opening = camera;
  bool follows_motion = true;  ///< Until the camera is moved, or a close-up is on show.
  std::vector<PictureMark> marks = {};
  PreludeChoice prelude = {};  ///< In the lane with the focus.
};

StageView opening_view(const Scene& scene, const Camera& camera);
inline StageView opening_view(const Scene& scene) {
  return opening_view(scene, opening_camera(scene));
}

/// One lane at one moment.
struct Shot {
  const Setup* setup = nullptr;
  Colour colour;
  State state;
  Place place;
  const Record* record = nullptr;  ///< Null while it is out of date.
  RowsMoment rows = {};            ///< Blank unless the record has rows.
  std::span<const ContactMark> frame_marks = {};
  int current_row = -1;
  int hovered_row = -1;
  int chosen_body = -1;
  int solved_body = -1;  ///< Under a method that goes body by body.
  SystemTab tab = SystemTab::matrix;
  StepPhase phase = StepPhase::none;  ///< None unless the record is of an impulse step.
  std::string status = {};
  std::string error = {};  ///< If the status is about something else.
  std::string warning = {};
  std::string remark = {};  ///< In grey: a step that was solved again, or numerical damping.
  bool alarming = false;    ///< Whether the warning is of a failure.
  bool hides_exact = false;
  bool holds_weight = false;  ///< The bodies are at rest, and c* is more than their weight.
  double widest_band = 0;     ///< The tension that fills a link's band, in every lane.
  bool stepping = false;      ///< Whether the cursor is within the solve, rather than past it.
  bool labels_masses = true;  ///< Not where arrows would cross the labels.

  bool sees_through = false;  ///< Bodies in space let the contacts behind them show.

  bool has_rows() const { return record != nullptr && rows.solve != nullptr; }
  const RecordedSolve& forces() const { return record->solves[0]; }
  /// Null unless it has rows, in joint coordinates.
  const TreeOperators* trees() const { return has_rows() ? trees_of(*rows.problem) : nullptr; }
  /// Of each link, if the rows have these forces. With no forces given, there are none.
  std::vector<double> tensions(std::span<const double> c) const;
  /// The largest force that any link's band may show in this solve.
  double largest_tension() const;
  /// The contacts, with their forces at this moment.
  std::vector<ContactMark> marks() const;
  /// Whether the rows are of so many kinds that their numbers alone would not do.
  bool names_rows() const { return has_rows() && !record->before.world->joints.empty(); }
  /// Whether the numbers on show are the pseudo-forces of a split correction, which has rows of its
  /// own.
  bool shows_split() const { return has_rows() && rows.solve->is_split(); }
  /// Whether the rows on show are those of a later solve, and not the step's own.
  bool shows_other_rows() const {
    return has_rows() && rows.solve != record->forces() && rows.solve->has_own_rows;
  }
  /// The solve whose unknowns are on show.
  const RecordedSolve& solve() const { return shows_other_rows() ? *rows.solve : forces(); }
  RowDescription describe(int row) const {
    return describe_row(*rows.problem, row, record->before, record->contacts);
  }
  std::span<const int> groups() const {
    return has_rows() ? rows.solve->groups : std::span<const int>();
  }
  /// Whether the step is just v*, one solve of A c = b, and the move.
  bool has_phases() const;
  /// c*, as far as it may be shown.
  const Reference& exact() const {
    static const Reference unknown;
    return hides_exact || !has_rows() ? unknown : rows.solve->reference;
  }
};

Shot take_shot(const Session& session, int lane, const StageView& view, const Theme& theme);

/// The lane with the focus as its latest record has it, which during play is a little behind.
Shot recorded_shot(const Session& session, const StageView& view, const Theme& theme);

}  // namespace sweeplab
