#include "ui/shell/slide_view.hpp"

#include "ui/panels/panels.hpp"
#include "ui/shell/lesson_column.hpp"
#include "ui/shell/panes.hpp"
#include "view/slides/slide_layout.hpp"

namespace sweeplab::ui {
namespace {

/// A size may only fall while a step is on show, so that nothing swells and shrinks as rows go by.
void forget_old_sizes(Shell& shell, const App& app, const Bounds& area) {
  const Shell::Fit::Key key{app.lesson.showings(), area.size(), shell.ui.look.scale,
                            app.desk.enlarged.has_value(), app.desk.dividers};
  if (key != shell.fit.key) shell.fit = {.key = key, .task_height = shell.fit.task_height};
}

/// `tallest` is what the pane may grow to.
void draw_sheet_pane(Shell& shell, Stage& stage, const Slide& slide, const Bounds& area,
                     double tallest, double greatest_zoom) {
  Widgets& ui = shell.ui;
  Shell::Fit& fit = shell.fit;
  ui.backdrops.push_back({area, ui.theme().panel});
  const Vec2 margin = ui.look.px(1) * Vec2{14, 12};
  const double spare = fit.sheet_height > 0 ? std::max(0.0, area.size().y - fit.sheet_height) : 0;
  const Panel panel("sheet", area, margin, ImGuiWindowFlags_NoScrollbar);
  const Vec2 corner = Widgets::pen() + Vec2{0, std::round(0.4 * spare)};
  const FittedSheet fitted = fit_sheet(
      ui.look, {corner, corner + Vec2{area.size().x, tallest} - 2 * margin},
      {Widgets::pointer(), 0, slide.parts}, std::min(greatest_zoom, fit.sheet), [&](Sheet& sheet) {
        write_slide(sheet, slide, {stage.session(), stage.view, stage.next_hovered_row});
      });
  // A record that is out of date may be of a larger system.
  const Record* record = stage.session().record(stage.session().focus);
  if (!stage.session().busy() && (record == nullptr || record->setup.get() == &stage.lane())) {
    const double height = std::ceil(fitted.height + 2 * margin.y);
    shell.unsettled = shell.unsettled || height > fit.sheet_height;
    std::tie(fit.sheet, fit.sheet_height) =
        std::pair(fitted.zoom, std::max(height, fit.sheet_height));
  }
  ui.show(fitted.canvas);
  ImGui::Dummy(im({1, fitted.height}));
}

/// The picture, and whatever else the step puts on show.
void draw_panes(Shell& shell, App& app, const Bounds& area, Vec2 window) {
  Widgets& ui = shell.ui;
  const Slide& slide = app.lesson.slide();
  const double share =
      app.desk.share("slide/part", usual_part_share(slide, area, window, has_explanations(app)));
  SlideLayout layout = lay_out_slide(slide, area, share, has_tall_picture(app.stage.scene()));
  const double tallest_sheet = layout.sheet.size().y;
  // A sheet under the picture gives back what it does not need.
  if (slide.pointed_at == Pane::picture && !slide.has_plot && !layout.side_by_side &&
      shell.fit.sheet_height > 0 && !app.desk.dividers.contains("slide/part"))
    layout = lay_out_slide(slide, area, std::max(share, 1 - shell.fit.sheet_height / area.size().y),
                           false);

  draw_picture_pane(shell, app, layout.picture,
                    layout.picture.size().y > ui.look.px(app.desk.presenting ? 380 : 230));
  if (!layout.plot.empty()) draw_plot_panel(ui, app, layout.plot, false);
  const bool on_sheet = slide.pointed_at == Pane::sheet;
  if (!layout.sheet.empty())
    draw_sheet_pane(shell, app.stage, slide, layout.sheet, tallest_sheet,
                    on_sheet && !has_explanations(app) ? 1.6 : 1.25);
  if (ui.keep_log) ui.places["part"] = layout[slide.pointed_at.value_or(Pane::picture)];
  ui.divider("slide/part", layout.divider, app.desk.dividers, [&](Vec2 to) {
    const double before = layout.side_by_side ? (to.x - area.low.x) / area.size().x
                                              : (to.y - area.low.y) / area.size().y;
    return std::clamp(slide.pointed_at == Pane::picture ? before : 1 - before, 0.15, 0.85);
  });
}

/// The lesson goes under the picture. While an answer is typed they change places, since the
/// keyboard then covers the lower half of a phone.
void draw_upright(Shell& shell, App& app, const Bounds& area) {
  const double panes = std::round(area.size().y * app.desk.share("slide/upright", 0.52));
  const double line = shell.is_answering ? area.high.y - panes : area.low.y + panes;
  const Bounds upper{area.low, {area.high.x, line}};
  const Bounds lower{{area.low.x, line}, area.high};
  const bool swapped = shell.is_answering;
  draw_panes(shell, app, swapped ? lower : upper, upper.size());
  draw_lesson_column(shell, app, swapped ? upper : lower, true);
  if (!swapped)
    shell.ui.divider("slide/upright", {lower.low, upper.high}, app.desk.dividers, [&](Vec2 to) {
      return std::clamp((to.y - area.low.y) / area.size().y, 0.15, 0.85);
    });
}

}  // namespace

void draw_slide(Shell& shell, App& app, const Bounds& area) {
  Widgets& ui = shell.ui;
  forget_old_sizes(shell, app, area);
  if (is_upright(area, ui.look)) return draw_upright(shell, app, area);
  const double usual = usual_text_share(area, ui.look, has_explanations(app));
  const double line = area.high.x - std::round(area.size().x * app.desk.share("slide/text", usual));
  draw_panes(shell, app, {area.low, {line, area.high.y}}, area.high);
  draw_lesson_column(shell, app, {{line, area.low.y}, area.high}, false);
  ui.divider("slide/text", {{line, area.low.y}, {line, area.high.y}}, app.desk.dividers,
             [&](Vec2 to) { return std::clamp((area.high.x - to.x) / area.size().x, 0.15, 0.7); });
}

void draw_for_watching(Shell& shell, App& app, const Bounds& area) {
  Widgets& ui = shell.ui;
  const bool upright = is_upright(area, ui.look);
  const Vec2 corner =
      upright ? Vec2{area.high.x, std::round(std::lerp(area.low.y, area.high.y, 0.62))}
              : Vec2{std::round(area.high.x - std::min(0.3 * area.size().x, ui.look.px(380))),
                     area.high.y};
  const Section view = app.stage.scene().section().section("view");
  // A plot of one solve is folded away with the matrix.
  const bool has_plot = view.has("plot") || view.has("probe") || !app.stage.plot.of_one_solve();
  const double foot =
      has_plot ? std::round(corner.y - std::min(ui.look.px(230), 0.35 * (corner.y - area.low.y)))
               : corner.y;
  draw_picture_pane(shell, app, {area.low, {corner.x, foot}}, true);
  if (has_plot) {
    ui.box({{area.low.x, foot}, {corner.x, foot + 1}}, ui.theme().rule);
    draw_plot_panel(ui, app, {{area.low.x, foot + 1}, corner}, true);
  }
  const Panel panel = open_side_panel(
      ui, {upright ? Vec2{area.low.x, corner.y} : Vec2{corner.x, area.low.y}, area.high}, "side",
      false);
  if (!app.desk.presenting) {
    draw_side_tabs(ui, app, false);
    draw_description(ui, app.lesson, app.stage.scene());
  }
  draw_essential_settings(ui, app.stage, app.tuning, {});
  draw_object_settings(ui, app.stage, app.tuning);
  draw_troubles(ui, app.stage.session(), false);
  if (ui.button(
          {"unfold", "Show the solve", "The matrix, the arithmetic and the error of each sweep."}))
    app.desk.side = Side::inspector;
}

void draw_enlarged(Shell& shell, App& app, Pane pane, const Bounds& area) {
  Widgets& ui = shell.ui;
  forget_old_sizes(shell, app, area);
  if (ui.keep_log) ui.places["part"] = area;
  if (pane == Pane::sheet) {
    Slide slide = app.lesson.slide();
    if (slide.parts.empty()) slide.parts = {"working", "system"};
    const double banner = draw_banner(ui, app, area);
    return draw_sheet_pane(shell, app.stage, slide, {area.low + Vec2{0, banner}, area.high},
                           area.size().y - banner, 2.5);
  }
  const Widgets::Zoom zoom(ui, 1.3);
  if (pane == Pane::picture) return draw_picture_pane(shell, app, area, true);
  const double banner = draw_banner(ui, app, area);
  draw_plot_panel(ui, app, {area.low + Vec2{0, banner}, area.high}, true);
}

}  // namespace sweeplab::ui
