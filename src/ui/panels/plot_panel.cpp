#include "app/app.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

bool is_over_time(const std::string& name) {
  return name != "path" && name != "tests" && !PlotChoice{name, {}}.of_one_solve();
}

void choose_plot(Stage& stage, const std::string& name) {
  stage.plot = {name, {}, stage.plot.x_axis};
}

/// Empty unless a probe is on show.
std::string probe_on_show(const Stage& stage) {
  if (stage.plot.name != "probes" || stage.lane().probes.empty()) return {};
  return stage.plot.probe.empty() ? stage.lane().probes[0].name : stage.plot.probe;
}

void list_plots_of_probes(Widgets& ui, Stage& stage) {
  for (const Probe& probe : stage.lane().probes)
    if (ui.item({"plot/" + probe.name, probe.name, ""}, probe.name == probe_on_show(stage),
                probe.kind->title))
      stage.plot = {.name = "probes", .log = {}, .probe = probe.name};
}

void list_plots(Widgets& ui, Stage& stage, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    if (name == "probes")
      list_plots_of_probes(ui, stage);
    else if (ui.item({"plot/" + name, plot_title(name), ""}, name == stage.plot.name))
      choose_plot(stage, name);
  }
}

/// What a probe is plotted against, and the way to be rid of it.
void draw_probe_menu(Widgets& ui, App& app) {
  PlotChoice& plot = app.stage.plot;
  const std::string shown = probe_on_show(app.stage);
  ui.menu(
      {"against", plot.against.empty() ? "x: time" : "x: probe",
       "Against another probe, this is a phase portrait."},
      [&] {
        if (ui.item({"against/time", "Against time", ""}, plot.against.empty()))
          app.bench.plot_probe(shown);
        for (const Probe& probe : app.stage.lane().probes)
          if (probe.name != shown && ui.item({"against/" + probe.name, "Against " + probe.name, ""},
                                             plot.against == probe.name))
            app.bench.plot_probe(shown, probe.name);
        ui.gap(8);
        if (ui.item({"against/remove", "Remove the probe " + shown, ""}))
          app.bench.remove_probe(shown);
      },
      ui.look.px(105), Emphasis::bare);
  ImGui::SameLine(0, 0);
}

/// As tabs if they fit in `room`, and otherwise as one menu.
void draw_choice(Widgets& ui, Stage& stage, const Chart& chart, double room) {
  std::vector<std::string> all = plots_for(stage.scene());
  if (!stage.view.prelude.is_of_collisions() && stage.plot.name != "tests")
    std::erase(all, "tests");
  std::vector<std::string> tabs = all;
  std::vector<std::string> over_time = all;
  std::erase_if(tabs, is_over_time);
  std::erase_if(over_time, std::not_fn(is_over_time));
  const auto label = [&](const std::string& name) {
    if (name == "probes" && !probe_on_show(stage).empty()) return probe_on_show(stage);
    return name == "error" && name == stage.plot.name && chart.title.starts_with("max")
               ? chart.title
           : name == "error" ? measure_wording(stage.session(), name).tab
                             : plot_title(name);
  };
  const std::string last = is_over_time(stage.plot.name) ? label(stage.plot.name) : "Over time";
  double needed = over_time.empty() ? 0 : ui.button_width(last + " ▾");
  for (const std::string& name : tabs)
    needed += ui.look.width(label(name), name == stage.plot.name ? Type::bold : Type::body) +
              ui.look.px(19);
  if (needed > room)
    return ui.menu(
        {"plot", label(stage.plot.name), "Choose what to plot."},
        [&] { list_plots(ui, stage, all); },
        std::clamp(ui.button_width(label(stage.plot.name) + " ▾") + 4, 1.0, std::max(1.0, room)));

  const double top = Widgets::pen().y;
  for (const std::string& name : tabs) {
    ImGui::SetCursorScreenPos(im({Widgets::pen().x, top + ui.look.px(3.5)}));
    if (ui.tab({"plot/" + name, label(name),
                name == "path"    ? "The iterates in the plane of the two forces."
                : name == "tests" ? "How each broad phase's work grows with the number of bodies."
                                  : "How this measure falls through one solve."},
               name == stage.plot.name))
      choose_plot(stage, name);
    ImGui::SameLine();
  }
  ImGui::SetCursorScreenPos(im({Widgets::pen().x, top}));
  if (over_time.empty())
    ImGui::Dummy({1, 1});
  else
    ui.menu(
        {"plot", last, "Plot a measure of each frame."}, [&] { list_plots(ui, stage, over_time); },
        0, is_over_time(stage.plot.name) ? Emphasis::plain : Emphasis::bare);
}

void pin(Widgets& ui, Stage& stage, const Chart& chart) {
  const auto own = std::ranges::find(chart.series, stage.lane().label, &Series::label);
  if (own == chart.series.end()) return;
  const std::string detail =
      stage.lane().method->uses(setting::sweeps)
          ? fmt::format(", K = {}", stage.lane().settings.solver[setting::sweeps])
          : "";
  stage.pinned.emplace_back(
      axes_of(stage.plot, chart),
      Series{fmt::format("pinned {}{}", stage.lane().method->name, detail),
             own->colour.towards(ui.theme().faint, 0.7), own->points, Series::Stroke::dashed});
}

void draw_plot_controls(Widgets& ui, App& app, const Chart& chart, double right_edge) {
  Stage& stage = app.stage;
  const bool of_probe = !probe_on_show(stage).empty();
  const Vec2 corner = Widgets::pen();
  const double options = ui.look.px(stage.plot.of_one_solve() ? 205 : of_probe ? 215 : 118);
  const double right = right_edge - options;
  draw_choice(ui, stage, chart, right - corner.x);

  ImGui::SetCursorScreenPos(im({std::max(right, corner.x + ui.look.px(60)), corner.y}));
  if (stage.plot.of_one_solve()) {
    constexpr std::array names{"x: steps", "x: work", "x: time"};
    constexpr std::array meanings{"Sweeps or iterations", "Work, in sweeps", "Measured time"};
    ui.menu(
        {"x-axis", names[static_cast<int>(stage.plot.x_axis)],
         "A Newton step costs many sweeps, so compare by work or time too."},
        [&] {
          for (int i = 0; i < count(names); ++i)
            if (ui.item({fmt::format("x-axis/{}", i), meanings[i], ""},
                        stage.plot.x_axis == static_cast<XAxis>(i)))
              stage.plot.x_axis = static_cast<XAxis>(i);
        },
        ui.look.px(95), Emphasis::bare);
    ImGui::SameLine(0, 0);
  }
  if (of_probe) draw_probe_menu(ui, app);
  if (ui.button(
          {"log", chart.log_y ? "log" : "linear", "Switch between a linear and a log axis.",
           stage.plot.name != "path" && stage.plot.name != "cost" && stage.plot.name != "energies"},
          Emphasis::bare, ui.look.px(58)))
    stage.plot.log = !chart.log_y;
  ImGui::SameLine(0, 0);
  if (ui.button({"pin", stage.pinned.empty() ? "Pin" : "Unpin",
                 "Keep this lane's curve on the plot, to compare with after a change."},
                Emphasis::bare, ui.look.px(58))) {
    if (stage.pinned.empty())
      pin(ui, stage, chart);
    else
      stage.pinned.clear();
  }
}

}  // namespace

void draw_plot_panel(Widgets& ui, App& app, const Bounds& area, bool with_controls) {
  const Chart chart = app.chart_on_show(ui.theme());
  with_controls = with_controls && !app.shows_race();
  const double margin = std::min(ui.look.px(22), area.size().x / 30);
  const Panel panel("plot", area, {margin, ui.look.px(6)}, no_scrolling);
  const Vec2 corner = Widgets::pen();
  if (with_controls)
    draw_plot_controls(ui, app, chart, area.high.x - margin);
  else
    ui.write(corner + Vec2{0, ui.row_height() / 2},
             ui.look.fitted(chart.title, Type::bold, Widgets::room()), Type::bold, ui.theme().ink);

  const Bounds below{{corner.x, corner.y + ui.row_height()},
                     area.high - Vec2{margin, ui.look.px(6)}};
  if (below.empty()) return;
  Canvas canvas(ui.look, area);
  const std::optional<PlotChoice> second = with_controls ? app.stage.second_plot() : std::nullopt;
  const double middle = second ? below.low.x + 0.53 * below.size().x : below.high.x;
  draw_chart(canvas, {below.low, {middle, below.high.y}}, chart, Widgets::pointer());
  if (second) {
    const Chart beside = app.chart_on_show(*second, ui.theme());
    const Vec2 left{middle + margin, below.low.y};
    const double line = 1.25 * ui.look.height(Type::small);
    canvas.clip_to(area);
    canvas.text(left + Vec2{0, line / 2},
                ui.look.fitted(beside.title, Type::bold, below.high.x - left.x), Type::bold,
                ui.theme().ink);
    draw_chart(canvas, {left + Vec2{0, line}, below.high}, beside, Widgets::pointer());
  }
  ui.show(canvas);
}

}  // namespace sweeplab::ui
