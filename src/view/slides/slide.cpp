#include "view/slides/slide.hpp"

#include "lab/course/lesson.hpp"
#include "lab/course/quantity.hpp"
#include "scene/images.hpp"
#include "view/records/inspector.hpp"
#include "view/records/preludes/prelude_view.hpp"

namespace sweeplab {

std::shared_ptr<const Image> image_of(const Document& document, const Section& step) {
  if (!step.has("image")) return nullptr;
  try {
    return std::make_shared<const Image>(
        from_png(png_named(step.text("image"), document.folder())));
  } catch (const InputError& fault) {
    step.refuse("image", fault.what());
  }
}

Slide::Slide(const Scene& scene, const Section& step) {
  try {
    image = image_of(scene.document, step);
    check_marks(scene, step);
  } catch (const std::runtime_error& error) {
    fault = error.what();
  }
  const std::string watched =
      step.has("image") && !step.has("watch") ? "image" : step.text("watch");
  std::vector<std::string> shown{watched};
  for (const Value& part : step["also"].items) shown.push_back(part.text);
  for (const Value& line : step["code"].items) code.push_back(line.text);
  if (!code.empty()) shown.emplace_back("code");
  if (image && std::ranges::count(shown, "image") == 0) shown.emplace_back("image");
  frames_settings = watched == "settings";
  if (!watched.empty() && !frames_settings)
    pointed_at = watched == "picture" ? Pane::picture
                 : watched == "plot"  ? Pane::plot
                                      : Pane::sheet;
  has_plot = std::ranges::count(shown, "plot") > 0 || step.has("plot") || step.has("probe") ||
             step.has("against") || step.has("log") || step.has("x_axis");
  std::ranges::copy_if(shown, std::back_inserter(parts), [](const std::string& name) {
    return !name.empty() && name != "picture" && name != "plot" && name != "settings";
  });
}

Cursor end_of_step(const Section& step) {
  const Cursor start = cursor_of(step);
  return step.integer("play") > 0 ? Cursor{start.frame + step.integer("play"), 0, solve_end}
                                  : start;
}

StageView view_at_step(const Scene& scene, const Section& step) {
  constexpr auto tabs = std::to_array<std::pair<std::string_view, SystemTab>>(
      {{"D+L+U", SystemTab::split},
       {"J", SystemTab::jacobian},
       {"J unscaled", SystemTab::unscaled_jacobian},
       {"M", SystemTab::masses},
       {"impulses", SystemTab::impulses}});
  constexpr auto phases = std::to_array<std::string_view>(
      {"", "start", "tentative", "J", "b", "solve", "correction", "move"});
  StageView view = opening_view(scene);
  view.marks = marks_of(step);
  view.prelude.choose("step_through", step.text("step_through"));
  view.prelude.move = step.integer("move");
  view.phase =
      static_cast<StepPhase>(std::ranges::find(phases, step.text("phase")) - phases.begin());
  if (step.has("phase") && !step.has("tab")) view.tab = SystemTab::time_step;
  for (const auto& [name, tab] : tabs)
    if (name == step.text("tab")) view.tab = tab;
  return view;
}

PlotChoice plot_at_step(const Scene& scene, const Section& step) {
  PlotChoice plot = opening_plot(scene);
  plot.adopt(step);
  return plot;
}

Chart chart_for_question(const Session& session, PlotChoice choice, const Section& step,
                         const Theme& theme) {
  choice.show_future = false;
  Chart chart = chart_of(session, choice, theme);
  const auto is_exact_force = [](const std::string& name) {
    return name.starts_with("exact") && name.find_first_of("0123456789") == 5;
  };
  if (std::ranges::any_of(quantities_in(step.section("question").text("answer")), is_exact_force)) {
    chart.series.clear();
    chart.if_empty = "The plot would give the answer away, so it waits until you have tried.";
  }
  return chart;
}

void write_exhibits(Sheet& sheet, const Slide& slide) {
  if (slide.image)
    sheet.part({"image"}, [&] { sheet.image(slide.image, slide.parts.size() > 1 ? 0.5 : 1); });
  if (!slide.code.empty()) sheet.part({"code"}, [&] { sheet.listing(slide.code); });
}

void write_slide(Sheet& sheet, const Slide& slide, const Inspector& inspector) {
  write_exhibits(sheet, slide);
  if (inspector.view.prelude.shown != Prelude::none) return write_prelude(sheet, inspector);
  const Shot shot = recorded_shot(inspector.session, inspector.view, sheet.look().theme);
  if (shot.record != nullptr)
    write_inspector(sheet, shot, inspector);
  else if (slide.code.empty() && !slide.image)
    sheet.note(why_no_solve(inspector.session));
}

Canvas draw_slide_sheet(const Session& session, StageView view, const Slide& slide,
                        const Look& look, double width) {
  const double margin = look.px(8);
  Canvas canvas(look, {{}, {width, Sheet::tallest}});
  Sheet sheet(canvas, canvas.area().grown(-margin), {.only = slide.parts});
  int hovered_row = -1;
  view.for_print = true;
  write_slide(sheet, slide, {session, view, hovered_row});
  canvas.end_at(std::ceil(sheet.height() + margin));
  return canvas;
}

}  // namespace sweeplab
