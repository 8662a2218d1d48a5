#pragma once

#include "app/editing/scene_editor.hpp"
#include "view/charts/charts.hpp"

namespace sweeplab {

/// The scene on show: its session, and how it is pictured and plotted.
class Stage {
 public:
  Stage(const Host& host, Messages& messages, const SceneEditor& editor)
      : host_(host), messages_(messages), editor_(editor) {}

  Session& session() { return *session_; }
  const Session& session() const { return *session_; }
  const Scene& scene() const { return session_->scene(); }
  /// The one with the focus.
  const Lane& lane() const { return *scene().lanes[session_->focus]; }
  /// Whether the scene asks to open on its picture, with the solve folded away.
  bool is_for_watching() const {
    return scene().section()["lesson"].items.empty() &&
           scene().section().section("view").text("watch") == "picture";
  }
  /// "frame 0 · sweep 2 of 3 · row 1"
  std::string status() const;
  /// Why a step forwards did nothing.
  std::string dead_end_notice() const;
  /// Whether a solve has kept the user waiting long enough to be worth cancelling.
  bool offers_cancel() const { return waited_for_solve_ > 0.4; }

  /// For when another scene has been opened.
  void start_afresh(int lane);
  /// Takes on the editor's scene, if that has changed. Call it outside the panels, which hold on to
  /// the scene.
  void follow_scene();
  /// True if there is something new to draw.
  bool update(double seconds);

  void focus_on(int lane) { session_->focus = std::min(lane, count(scene().lanes) - 1); }
  void show_opening_view();
  /// Starts the run again, and goes to the place that the scene's "view" gives, if any.
  void reset();
  void step(Stride stride, bool forwards);
  /// Has the blue buttons step something that comes before the solve, or else the solve again.
  void step_through(Prelude prelude);
  /// Chooses the two bodies nearest to a point, and shows their narrow phase.
  void choose_pair(Vec2 point);
  /// The place and the view, as a link or a draft keeps them.
  Bookmark::Opening opening() const;
  void open_at(const Bookmark::Opening& opening);
  /// Goes there, and shows it close up for as long as the cursor stays in that frame.
  void open_at(Cursor cursor);
  void fit_view();
  /// These two do nothing in the plane. The angles are in radians.
  void orbit_by(double right, double down);
  /// With nothing, it goes back to the scene's own view.
  void look_from(std::optional<Orbit> orbit);
  /// The next of the front, the top, the side and the scene's own view.
  void look_from_next_side();
  /// Gives a lane the focus, and chooses a body of it, or none.
  void choose(int lane, std::optional<int> body);
  /// These two change the run in every lane, and not the scene.
  void poke_in(Form form, const Shape& shape, Vec2 centre);
  void poke_out(int body);
  /// Puts the grabbed point of a body at its target, or else turns the body until it points there.
  /// That too changes only the run.
  void carry(const Grab& grab, bool turns);

  StageView view;
  bool camera_moved = false;
  int chosen_object = -1;
  int next_hovered_row = -1;
  PlotChoice plot;
  /// The one that the scene wants beside it, unless that is the same.
  std::optional<PlotChoice> second_plot() const;
  std::vector<std::pair<std::string, Series>> pinned;  ///< Each with the axes that it belongs on.

 private:
  void return_to_opening_place();
  void follow_probes(const Lane& before);
  void follow_cursor();
  void poke(const std::function<void(State&)>& change);

  const Host& host_;
  Messages& messages_;
  const SceneEditor& editor_;
  std::unique_ptr<Session> session_;
  std::vector<std::unique_ptr<Session>> old_sessions_;  // Until their jobs have stopped.
  std::optional<Orbit> orbit_;                          // If the user has chosen one.
  int sides_seen_ = 0;
  double waited_for_solve_ = 0;
  std::optional<int> close_up_frame_;
  std::optional<bool> is_close_up_;  // Unset when the camera must be chosen afresh.
};

/// What must match for a pinned curve to be drawn on this chart.
inline std::string axes_of(const PlotChoice& plot, const Chart& chart) {
  return plot.key() + chart.y_label +
         (plot.of_one_solve() ? std::to_string(static_cast<int>(plot.x_axis)) : "");
}

}  // namespace sweeplab
