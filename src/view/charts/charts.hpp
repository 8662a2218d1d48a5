#pragma once

#include "lab/report/study.hpp"
#include "lab/session/session.hpp"
#include "view/plot/chart.hpp"
#include "view/records/record_view.hpp"

namespace sweeplab {

enum class XAxis { iterations, work, time };
/// As a scene and a link call them.
inline constexpr auto x_axis_names =
    std::to_array<std::string_view>({"iterations", "work", "time"});
inline XAxis x_axis_named(std::string_view name) {
  return static_cast<XAxis>(std::ranges::find(x_axis_names, name) - x_axis_names.begin());
}

/// Which plot is on show. The names are those of a scene's "plot".
struct PlotChoice {
  std::string name = "error";
  std::optional<bool> log;  ///< If unset, log where the values span many decades.
  XAxis x_axis = XAxis::iterations;
  bool show_future = true;    ///< False while it would give away an answer.
  bool hide_current = false;  ///< The same for the sweep that the cursor is in.
  std::string probe = {};     ///< For "probes". Empty for the first.
  std::string against = {};   ///< The probe along x, or empty for time.

  /// All three names in one, as a link has them: "probes:spin0:angle0".
  std::string key() const;
  static PlotChoice from_key(std::string_view key);
  /// Whether the scene has this plot, and these probes.
  bool suits(const Scene& scene) const;
  bool of_one_solve() const {
    return name == "error" || name == "residual" || name == "velocity" || name == "correction";
  }
  /// Takes on whichever of "plot", "probe", "against", "log" and "x_axis" a view or a lesson's step
  /// gives.
  void adopt(const Section& section);
};
PlotChoice opening_plot(const Scene& scene);

/// The names of the plots that mean something for this scene.
std::vector<std::string> plots_for(const Scene& scene);
std::string plot_title(std::string_view name);

Chart chart_of(const Session& session, const PlotChoice& choice, const Theme& theme);
/// As the lane with the focus has it.
MeasureWording measure_wording(const Session& session, std::string_view measure);
/// The error or the residual through one solve.
Chart solve_chart(const Session& session, const PlotChoice& choice, const Theme& theme);
/// A measure of each frame.
Chart history_chart(const Session& session, const PlotChoice& choice, const Theme& theme);
/// The energy of the lane with the focus, kind by kind.
Chart energies_chart(const Session& session, const Theme& theme);
/// A probe in every lane, over time or against another probe.
Chart probe_chart(const Session& session, const PlotChoice& choice, const Theme& theme);
/// The time that a step took, against its contacts.
Chart cost_chart(const Session& session, const PlotChoice& choice, const Theme& theme);
/// How each broad phase's count of tests grows with the number of bodies.
Chart tests_chart(const Session& session, const PlotChoice& choice, const Theme& theme);
/// The iterates of two unknowns, over the contours of ½ cᵀA c − bᵀc.
Chart path_chart(const Session& session, bool show_future, const Theme& theme);

/// `column` is "sweeps_needed", a metric's name, or one of the probes' columns.
Chart study_chart(const Study& study, std::string_view column, const Theme& theme);
/// The column that a study most likely set out to see.
std::string main_column(const Study& study);

}  // namespace sweeplab
