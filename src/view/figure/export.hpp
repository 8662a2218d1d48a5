#pragma once

#include "view/charts/charts.hpp"
#include "view/figure/stage.hpp"

namespace sweeplab {

enum class Subject { scene, plot };

struct FigureSpec {
  Subject subject = Subject::scene;
  Vec2 size{1200, 675};
  Look look;
  StageView view;
  PlotChoice plot;
};

Canvas draw_figure(const Session& session, const FigureSpec& spec);

Canvas draw_study_figure(const Chart& chart, const Theme& theme);

/// Every point of every curve, a line each.
std::string chart_csv(const Chart& chart);

/// Throws InputError unless it ends in .svg or .png.
void check_figure_name(const std::filesystem::path& path);
/// As SVG or PNG, by the path's extension. Throws InputError.
std::string encode_figure(const Canvas& canvas, const std::filesystem::path& path);
void save_figure(const Canvas& canvas, const std::filesystem::path& path);

}  // namespace sweeplab
