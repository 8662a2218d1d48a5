#include "figure/charts.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

double x_of(const Inspection& inspection, int k, XAxis axis) {
  return axis == XAxis::iterations ? k
         : axis == XAxis::work     ? inspection.samples[k].work
                                   : 1e3 * inspection.samples[k].seconds;
}

std::string remark_on(const Inspection& inspection) {
  const std::string_view noun = inspection.lane->method->iteration_name();
  const RowsRecord* rows = inspection.rows();
  if (rows == nullptr) return counted(inspection.iterations(), noun);
  if (rows->sweeps_to_exact) return fmt::format("exact after {}", *rows->sweeps_to_exact);
  if (inspection.lane->method->style == RowSolver::Style::one_shot) return "one solve";
  if (rows->sweeps_needed) return counted(*rows->sweeps_needed, noun) + " to 1%";
  return inspection.lane->method->style == RowSolver::Style::iterating
             ? counted(inspection.iterations(), noun)
             : "";
}

/// error · ρᵏ through the curve's last point.
Series rate_guide(const Series& curve, double rate) {
  Series guide{fmt::format("ρ = {}", rounded(rate, rate > 0.999 ? 7 : 4)),
               curve.colour,
               {},
               Series::Stroke::dashed};
  guide.sets_range = false;
  const int last = count(curve.points) - 1;
  for (int k = 0; k <= last; k += 1 + last / 200)
    guide.points.push_back(
        {curve.points[k].x, std::min(1e90, curve.points[last].y * std::pow(rate, k - last))});
  return guide;
}

std::string why_empty(const Inspection* inspection, bool busy) {
  if (inspection == nullptr) return busy ? "Solving…" : "There is no solve to show.";
  if (inspection->ffd() != nullptr)
    return "FFD has no sweeps to plot. Its measures are under \"Over time\".";
  if (inspection->rows() != nullptr && inspection->rows()->problem.size() == 0)
    return "Nothing touches in this frame, so there is nothing to solve.";
  return "The exact answer is not known here, so there is no error to plot.";
}

Chart solve_chart(const Session& session, const PlotChoice& choice, const Theme& theme) {
  const Inspection* focus = session.inspection(session.focus);
  const bool ipc = focus != nullptr && focus->ipc() != nullptr;
  std::string name = choice.name;
  Chart chart;
  // Where max|c − c*| would mislead or is unknown, fall back on what can be said.
  if (name == "error" && focus != nullptr && focus->rows() != nullptr &&
      focus->rows()->problem.size() > 0 && !focus->samples[0].error) {
    const Status status = focus->rows()->reference.status;
    name = status == Status::multiple && focus->samples[0].velocity_error ? "velocity" : "residual";
    chart.x_label = status == Status::multiple ? "c* is not unique"
                    : status == Status::none   ? "there is no c*"
                    : session.playing()        ? "pause to look for c*"
                                               : "c* is unknown";
    chart.x_label = fmt::format("   ({}, so this is the {})", chart.x_label,
                                name == "velocity" ? "velocity error" : "residual");
  }
  const std::string noun(session.scene().lanes[session.focus]->method->iteration_name());
  chart.title = !ipc              ? plot_title(name) + " per " + noun
                : name == "error" ? "Distance from a tightly converged solve"
                                  : "Newton step max|δ| / h";
  chart.x_label.insert(0, choice.x_axis == XAxis::iterations ? noun
                          : choice.x_axis == XAxis::time     ? "measured time, ms"
                          : ipc                              ? "work, in evaluations"
                                                             : "work, in sweeps");
  if (ipc && name == "error")
    chart.x_label += "   (against a tightly converged solve of this step)";
  const bool has_units = session.scene().lanes[0]->world().content != Content::matrix;
  chart.y_label = !has_units                  ? ""
                  : name == "error"           ? (ipc ? "m" : "N")
                  : name == "velocity" || ipc ? "m/s"
                                              : "m/s²";
  chart.whole_x = choice.x_axis == XAxis::iterations;
  chart.if_empty = why_empty(focus, session.busy());

  const auto value = name == "error"      ? &Sample::error
                     : name == "residual" ? &Sample::residual
                                          : &Sample::velocity_error;
  std::vector<Series> guides;
  for (int lane = 0; lane < count(session.scene().lanes); ++lane) {
    const Inspection* inspection = session.inspection(lane);
    if (inspection == nullptr || (inspection->ipc() != nullptr) != ipc)
      continue;  // Metres and newtons cannot share an axis.
    const Place place = inspection->clamped(session.cursor().place);
    const int reached = place.iteration -
                        (place.moves < inspection->moves_in(place.iteration) ||
                                 (!choice.show_future && place.iteration > 0 && choice.hide_current)
                             ? 1
                             : 0);
    Series series{inspection->lane->label,
                  theme.lanes[lane],
                  {},
                  Series::Stroke::solid,
                  choice.show_future ? remark_on(*inspection) : "",
                  reached};
    for (int k = 0; k <= (choice.show_future ? inspection->iterations() : reached); ++k)
      if (const auto y = inspection->samples[k].*value)
        series.points.push_back({x_of(*inspection, k, choice.x_axis), *y});
    chart.also_show.include(Bounds{
        {0, infinity},
        {series.points.empty() ? 0 : x_of(*inspection, inspection->iterations(), choice.x_axis),
         -infinity}});
    const double rate = inspection->rows() != nullptr ? inspection->rows()->rate.value_or(0) : 0;
    if (name == "error" && choice.show_future && rate > 1e-3 && series.points.size() > 1 &&
        series.points.back().y > 1e-11 * series.points[0].y)
      guides.push_back(rate_guide(series, rate));
    chart.series.push_back(std::move(series));

    if (lane != session.focus || session.cursor().place == solve_end) continue;
    const double from = x_of(*inspection, std::max(0, place.iteration - 1), choice.x_axis);
    chart.cursor = from + (x_of(*inspection, place.iteration, choice.x_axis) - from) * place.moves /
                              inspection->moves_in(place.iteration);
  }
  const auto spans_decades = [](const Series& series) {
    return std::ranges::any_of(series.points, [&](Vec2 p) {
      return (p.y > 1e-10 * series.points[0].y && p.y < 1e-3 * series.points[0].y) ||
             p.y > 1e3 * series.points[0].y;
    });
  };
  chart.log_y = choice.log.value_or(std::ranges::any_of(chart.series, spans_decades));
  chart.series.insert(chart.series.end(), guides.begin(), guides.end());
  return chart;
}

Chart history_chart(const Session& session, const PlotChoice& choice, const Theme& theme) {
  const MetricInfo& metric = *metric_named(choice.name);
  const int now = session.cursor().frame;
  Chart chart;
  chart.title = metric.title;
  chart.x_label = "time, s";
  chart.y_label = metric.unit;
  chart.log_y = choice.log.value_or(false);
  chart.y_from_zero = choice.name != "energy";
  chart.if_empty = "Press Play to fill this plot.";
  const double scale = metric.unit == "%" ? 100 : 1;
  for (int lane = 0; lane < count(session.scene().lanes); ++lane) {
    Series series{session.scene().lanes[lane]->label, theme.lanes[lane], {}};
    std::optional<double> latest;
    for (const Metrics& frame : session.timeline().history(lane)) {
      if (!(frame.*metric.value) || (session.playing() && frame.frame > now)) continue;
      const double value = scale * *(frame.*metric.value);
      series.points.push_back({frame.time, chart.log_y ? std::abs(value) : value});
      if (frame.frame > now) continue;
      series.reached = count(series.points) - 1;
      latest = value;
    }
    if (latest) series.remark = with_unit(std::abs(*latest) < 1e-10 ? 0 : *latest, metric.unit, 3);
    chart.series.push_back(std::move(series));
  }
  const double dt = session.scene().lanes[session.focus]->dt;
  chart.also_show.include(Bounds{{infinity, infinity}, {60 * dt, -infinity}});
  if (!session.playing()) chart.cursor = now * dt;
  return chart;
}

Chart cost_chart(const Session& session, const PlotChoice& choice, const Theme& theme) {
  Chart chart;
  chart.title = plot_title(choice.name);
  chart.x_label = "contacts";
  chart.y_label = "ms";
  chart.log_y = choice.log.value_or(false);
  chart.if_empty = "Press Play to fill this plot.";
  for (int lane = 0; lane < count(session.scene().lanes); ++lane) {
    const auto& history = session.timeline().history(lane);
    std::vector<Vec2> points;
    for (int i = 0; i < count(history); i += 1 + count(history) / 1000)
      if (history[i].frame > 0)
        points.push_back({history[i].contacts, 1e3 * history[i].seconds_per_step});
    // A few steps that the system interrupted should not flatten the rest.
    if (points.size() > 40) {
      std::ranges::sort(points, {}, &Vec2::y);
      std::erase_if(points, [limit = 2 * points[points.size() * 9 / 10].y](Vec2 point) {
        return point.y > limit;
      });
    }
    chart.series.push_back(
        {session.scene().lanes[lane]->label, theme.lanes[lane], points, Series::Stroke::dots});
  }
  return chart;
}

}  // namespace

void PlotChoice::adopt(const Section& section) {
  if (section.has("plot")) *this = {section.text("plot"), {}};
  if (section.has("log")) log = section.flag("log");
  if (section.has("x_axis"))
    x_axis = section.text("x_axis") == "work"   ? XAxis::work
             : section.text("x_axis") == "time" ? XAxis::time
                                                : XAxis::iterations;
}

PlotChoice opening_plot(const Scene& scene) {
  PlotChoice choice;
  if (scene.lanes[0]->method->family == Family::ffd) choice.name = "energy";
  choice.adopt(scene.section().section("view"));
  return choice;
}

std::vector<std::string> plots_for(const Scene& scene) {
  const auto uses = [&](Family family) {
    return std::ranges::any_of(scene.lanes,
                               [&](const auto& lane) { return lane->method->family == family; });
  };
  const World& world = scene.lanes[0]->world();
  const bool rows = uses(Family::rows) || uses(Family::tgs);
  std::vector<std::string> names;
  const auto add = [&](const char* name, bool wanted) {
    if (wanted) names.emplace_back(name);
  };
  add("error", true);
  add("residual", true);
  add("velocity", rows && world.content == Content::objects);
  add("path", world.content == Content::matrix ? world.system.b.size() == 2
                                               : world.is_column() && world.bodies.size() == 3);
  if (!std::ranges::any_of(scene.lanes, [](const auto& lane) { return lane->world().moves(); }))
    return names;
  add("energy", true);
  add("stretch", !world.links.empty() || !world.springs.empty());
  add("sag", true);
  add("overlap", world.can_overlap());
  add("min_gap", uses(Family::ipc));
  add("iterations", true);
  add("momentum", true);
  add("coupled_error", uses(Family::ffd));
  add("cost", true);
  return names;
}

std::string plot_title(std::string_view name) {
  if (const MetricInfo* metric = metric_named(name)) return std::string(metric->title);
  return name == "error"      ? "max|c − c*|"
         : name == "residual" ? "Residual"
         : name == "velocity" ? "Velocity error"
         : name == "path"     ? "Path"
         : name == "cost"     ? "Time per step"
                              : "Sweeps needed";
}

Chart chart_of(const Session& session, const PlotChoice& choice, const Theme& theme) {
  if (choice.name == "path") return path_chart(session, choice.show_future, theme);
  if (choice.name == "cost") return cost_chart(session, choice, theme);
  return choice.of_one_solve() ? solve_chart(session, choice, theme)
                               : history_chart(session, choice, theme);
}

}  // namespace sweeplab
