#include "ui/shell/slide_view.hpp"

#include "ui/panels/panels.hpp"
#include "ui/shell/panes.hpp"
#include "view/slides/slide_layout.hpp"

namespace sweeplab::ui {
namespace {

/// A size may only fall while a step is on show, so that nothing swells and shrinks as rows go by.
void forget_old_sizes(Shell& shell, const App& app, const Bounds& area) {
  const Shell::Fit::Key key{app.lesson.showings(), area.size(), shell.ui.look.scale,
                            app.desk.enlarged.has_value(), app.desk.dividers};
  if (key != shell.fit.key) shell.fit = {key};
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
  if (!stage.session().busy()) {
    const double height = std::ceil(fitted.height + 2 * margin.y);
    shell.unsettled = shell.unsettled || height > fit.sheet_height;
    std::tie(fit.sheet, fit.sheet_height) =
        std::pair(fitted.zoom, std::max(height, fit.sheet_height));
  }
  ui.show(fitted.canvas);
  ImGui::Dummy(im({1, fitted.height}));
}

void draw_text_column(Shell& shell, App& app, const Bounds& area) {
  constexpr double least_zoom = 0.7;
  Widgets& ui = shell.ui;
  const Panel panel = open_side_panel(ui, area, "lesson", shell.fit.text > least_zoom);
  if (!app.desk.presenting) draw_side_tabs(ui, app, false);
  const double top = Widgets::pen().y;
  const double room = ImGui::GetContentRegionAvail().y;
  {
    const Widgets::Zoom zoom(ui, shell.fit.text);
    draw_lesson(ui, app.lesson, app.stage.scene(), app.desk.presenting);
    draw_essential_settings(ui, app.stage, app.tuning, app.lesson.controls());
    draw_troubles(ui, app.stage.session(), true);
  }
  const double height = Widgets::pen().y - top - ui.look.px(7);
  if (height <= room + ImGui::GetScrollY() || shell.fit.text <= least_zoom) return;
  shell.fit.text = std::max(least_zoom, shell.fit.text - 0.05);
  shell.unsettled = true;
}

bool has_tall_picture(const Stage& stage) {
  const Vec2 size = opening_camera(stage.scene()).size;
  return stage.scene().lanes.size() == 1 && stage.lane().world().content != Content::matrix &&
         size.y >= size.x;
}

}  // namespace

void draw_slide(Shell& shell, App& app, const Bounds& area) {
  Widgets& ui = shell.ui;
  forget_old_sizes(shell, app, area);
  const Slide& slide = app.lesson.slide();
  const double text_width =
      std::round(area.size().x *
                 app.desk.share("slide/text", std::min(0.37, ui.look.px(480) / area.size().x)));
  const Bounds left{area.low, {area.high.x - text_width, area.high.y}};
  // What is pointed at gets a third of the window, with a little to spare.
  const double third = 0.35 * area.high.x * area.high.y / (left.size().x * left.size().y);
  const double share = app.desk.share("slide/part", std::clamp(third, 0.58, 0.8));
  SlideLayout layout = lay_out_slide(slide, left, share, has_tall_picture(app.stage));
  const double tallest_sheet = layout.sheet.size().y;
  // A sheet under the picture gives back what it does not need.
  if (slide.pointed_at == Pane::picture && !slide.has_plot && !layout.side_by_side &&
      shell.fit.sheet_height > 0 && !app.desk.dividers.contains("slide/part"))
    layout = lay_out_slide(slide, left, std::max(share, 1 - shell.fit.sheet_height / left.size().y),
                           false);

  draw_picture_pane(shell, app, layout.picture,
                    layout.picture.size().y > ui.look.px(380) || !app.desk.presenting);
  if (!layout.plot.empty()) draw_plot_panel(ui, app, layout.plot, false);
  const bool on_sheet = slide.pointed_at == Pane::sheet;
  if (!layout.sheet.empty())
    draw_sheet_pane(shell, app.stage, slide, layout.sheet, tallest_sheet, on_sheet ? 1.6 : 1.2);
  if (ui.keep_log) ui.places["part"] = layout[slide.pointed_at.value_or(Pane::picture)];
  draw_text_column(shell, app, {{left.high.x, area.low.y}, area.high});

  ui.divider("slide/text", {{left.high.x, left.low.y}, left.high}, app.desk.dividers,
             [&](Vec2 to) { return std::clamp((area.high.x - to.x) / area.size().x, 0.15, 0.7); });
  ui.divider("slide/part", layout.divider, app.desk.dividers, [&](Vec2 to) {
    const double before = layout.side_by_side ? (to.x - left.low.x) / left.size().x
                                              : (to.y - left.low.y) / left.size().y;
    return std::clamp(slide.pointed_at == Pane::picture ? before : 1 - before, 0.15, 0.85);
  });
}

void draw_enlarged(Shell& shell, App& app, Pane pane, const Bounds& area) {
  Widgets& ui = shell.ui;
  forget_old_sizes(shell, app, area);
  if (ui.keep_log) ui.places["part"] = area;
  if (pane == Pane::sheet) {
    Slide slide = app.lesson.slide();
    if (slide.parts.empty()) slide.parts = {"system"};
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
