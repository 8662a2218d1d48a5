#pragma once

#include "view/charts/charts.hpp"

namespace sweeplab {

enum class Pane { picture, plot, sheet };

/// What a lesson's step puts on show.
struct Slide {
  Slide() = default;
  explicit Slide(const Section& step);

  std::optional<Pane> pointed_at;  ///< If there is none, the window keeps its usual layout.
  bool frames_settings = false;
  bool has_plot = false;
  std::vector<std::string> parts;  ///< Of the inspector.
  std::vector<std::string> code;
};

/// The picture and the plot as a step has them. `scene` has had the step's changes.
StageView view_at_step(const Scene& scene, const Section& step);
PlotChoice plot_at_step(const Scene& scene, const Section& step);
/// Without the rest of the curve, or any of it if that would answer the step's question.
Chart chart_for_question(const Session& session, PlotChoice choice, const Section& step,
                         const Theme& theme);

/// The slide's parts of the inspector, and its code. The sheet's options must name those parts.
void write_slide(Sheet& sheet, const Slide& slide, const Inspector& inspector);

/// The same on a canvas that is just tall enough. With no parts, it is the whole inspector.
Canvas draw_slide_sheet(const Session& session, StageView view, const Slide& slide,
                        const Look& look, double width);

}  // namespace sweeplab
