#include "base/text.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

std::string axes_of(const App& app, const Chart& chart) {
  return app.plot.name + chart.y_label +
         (app.plot.of_one_solve() ? std::to_string(static_cast<int>(app.plot.x_axis)) : "");
}

bool is_over_time(const std::string& name) {
  return name != "path" && !PlotChoice{name, {}}.of_one_solve();
}

void choose_plot(App& app, const std::string& name) { app.plot = {name, {}, app.plot.x_axis}; }

void list_plots(App& app, const std::vector<std::string>& names) {
  for (const std::string& name : names)
    if (app.ui.item({"plot/" + name, plot_title(name), ""}, name == app.plot.name))
      choose_plot(app, name);
}

/// As tabs if they fit in `room`, and otherwise as one menu.
void draw_choice(App& app, const Chart& chart, double room) {
  Widgets& ui = app.ui;
  const std::vector<std::string> all = plots_for(app.scene());
  std::vector<std::string> tabs = all;
  std::vector<std::string> over_time = all;
  std::erase_if(tabs, is_over_time);
  std::erase_if(over_time, std::not_fn(is_over_time));
  const auto label = [&](const std::string& name) {
    return name == "error" && name == app.plot.name && chart.title.starts_with("max") ? chart.title
           : name == "error" && app.lane().method->family == Family::ipc              ? "Error"
                                                                         : plot_title(name);
  };
  const std::string last = is_over_time(app.plot.name) ? plot_title(app.plot.name) : "Over time";
  double needed = over_time.empty() ? 0 : ui.button_width(last + " ▾");
  for (const std::string& name : tabs)
    needed += ui.look.width(label(name), name == app.plot.name ? Type::bold : Type::body) +
              ui.look.px(19);
  if (needed > room)
    return ui.menu(
        {"plot", label(app.plot.name), "Choose what to plot."}, [&] { list_plots(app, all); },
        std::clamp(ui.button_width(label(app.plot.name) + " ▾") + 4, 1.0, std::max(1.0, room)));

  const double top = Widgets::pen().y;
  for (const std::string& name : tabs) {
    ImGui::SetCursorScreenPos(im({Widgets::pen().x, top + ui.look.px(3.5)}));
    if (ui.tab({"plot/" + name, label(name),
                name == "path" ? "The iterates in the plane of the two forces."
                               : "How this measure falls through one solve."},
               name == app.plot.name))
      choose_plot(app, name);
    ImGui::SameLine();
  }
  ImGui::SetCursorScreenPos(im({Widgets::pen().x, top}));
  if (over_time.empty())
    ImGui::Dummy({1, 1});
  else
    ui.menu(
        {"plot", last, "Plot a measure of each frame."}, [&] { list_plots(app, over_time); }, 0,
        is_over_time(app.plot.name) ? Emphasis::plain : Emphasis::bare);
}

void pin(App& app, const Chart& chart) {
  const auto own = std::ranges::find(chart.series, app.lane().label, &Series::label);
  if (own == chart.series.end()) return;
  const std::string detail = app.lane().method->uses("sweeps")
                                 ? fmt::format(", K = {}", app.lane().settings.solver.sweeps)
                                 : "";
  app.pinned.emplace_back(
      axes_of(app, chart),
      Series{fmt::format("pinned {}{}", app.lane().method->name, detail),
             own->colour.towards(app.ui.theme().faint, 0.7), own->points, Series::Stroke::dashed});
}

}  // namespace

Chart chart_on_show(const App& app) {
  PlotChoice choice = app.plot;
  choice.show_future = !question_is_open(app) && !app.your_turn;
  choice.hide_current = app.view.hide_update;
  Chart chart = chart_of(*app.session, choice, app.ui.theme());
  if (question_is_open(app) &&
      app.lesson()[app.lesson_step].section("question").text("answer").starts_with("exact")) {
    chart.series.clear();
    chart.if_empty = "The plot would give the answer away, so it waits until you have tried.";
  }
  for (const auto& [axes, series] : app.pinned)
    if (axes == axes_of(app, chart)) chart.series.push_back(series);
  if (app.homework && app.plot.name == "error" && app.plot.x_axis == XAxis::iterations)
    chart.series.insert(chart.series.begin(), {"Your trace", app.ui.theme().ink,
                                               app.homework->errors, Series::Stroke::dots});
  return chart;
}

void draw_plot_panel(App& app, const Bounds& area) {
  Widgets& ui = app.ui;
  const double margin = std::min(ui.look.px(22), area.size().x / 30);
  const Panel panel("plot", area, {margin, ui.look.px(6)}, no_scrolling);
  const Chart chart = chart_on_show(app);
  const Vec2 corner = Widgets::pen();
  const double options = ui.look.px(app.plot.of_one_solve() ? 205 : 118);
  const double right = area.high.x - margin - options;
  draw_choice(app, chart, right - corner.x);

  ImGui::SetCursorScreenPos(im({std::max(right, corner.x + ui.look.px(60)), corner.y}));
  if (app.plot.of_one_solve()) {
    constexpr std::array names{"x: steps", "x: work", "x: time"};
    constexpr std::array meanings{"Sweeps or iterations", "Work, in sweeps", "Measured time"};
    ui.menu(
        {"x-axis", names[static_cast<int>(app.plot.x_axis)],
         "A Newton step costs many sweeps, so compare by work or time too."},
        [&] {
          for (int i = 0; i < count(names); ++i)
            if (ui.item({fmt::format("x-axis/{}", i), meanings[i], ""},
                        app.plot.x_axis == static_cast<XAxis>(i)))
              app.plot.x_axis = static_cast<XAxis>(i);
        },
        ui.look.px(95), Emphasis::bare);
    ImGui::SameLine(0, 0);
  }
  if (ui.button({"log", chart.log_y ? "log" : "linear", "Switch between a linear and a log axis.",
                 app.plot.name != "path" && app.plot.name != "cost"},
                Emphasis::bare, ui.look.px(58)))
    app.plot.log = !chart.log_y;
  ImGui::SameLine(0, 0);
  if (ui.button({"pin", app.pinned.empty() ? "Pin" : "Unpin",
                 "Keep this lane's curve on the plot, to compare with after a change."},
                Emphasis::bare, ui.look.px(58))) {
    if (app.pinned.empty())
      pin(app, chart);
    else
      app.pinned.clear();
  }

  const Bounds below{{corner.x, corner.y + ui.row_height()},
                     area.high - Vec2{margin, ui.look.px(6)}};
  if (below.empty()) return;
  Canvas canvas(ui.look, area);
  draw_chart(canvas, below, chart, Widgets::pointer());
  ui.show(canvas);
  ui.mark_if_watched("plot", area);
}

}  // namespace sweeplab::ui
