#include "base/text.hpp"
#include "figure/charts.hpp"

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

std::string why_empty(const Inspection* inspection, const Session& session) {
  if (inspection == nullptr && session.cancelled())
    return "The solve was cancelled. Step, or change a setting, to start it again.";
  if (inspection == nullptr) return session.busy() ? "Solving…" : "There is no solve to show.";
  if (inspection->ffd() != nullptr)
    return "FFD has no sweeps to plot. Its measures are under \"Over time\".";
  if (inspection->rows() != nullptr && inspection->rows()->problem.size() == 0)
    return "Nothing touches in this frame, so there is nothing to solve.";
  return "The exact answer is not known here, so there is no error to plot.";
}

/// What is really plotted, and why if that is not what was asked for.
struct Measure {
  std::string name;
  std::string reason = {};
};

/// Where max|c − c*| would mislead or is unknown, this falls back on what can be said.
Measure measure_for(const std::string& wanted, const Inspection* focus, bool playing) {
  if (wanted != "error" || focus == nullptr || focus->rows() == nullptr ||
      focus->rows()->problem.size() == 0 || focus->samples[0].error)
    return {wanted};
  const Status status = focus->rows()->reference.status;
  const bool by_velocity = status == Status::multiple && focus->samples[0].velocity_error;
  const char* cause = status == Status::multiple ? "c* is not unique"
                      : status == Status::none   ? "there is no c*"
                      : playing                  ? "pause to look for c*"
                                                 : "c* is unknown";
  return {by_velocity ? "velocity" : "residual",
          fmt::format("   ({}, so this is the {})", cause,
                      by_velocity ? "velocity error" : "residual")};
}

Chart labelled_chart(const Session& session, const Measure& measure, XAxis x_axis, bool ipc) {
  const std::string& name = measure.name;
  const std::string noun(session.scene().lanes[session.focus]->method->iteration_name());
  Chart chart;
  chart.title = !ipc              ? plot_title(name) + " per " + noun
                : name == "error" ? "Distance from a tightly converged solve"
                                  : "Newton step max|δ| / h";
  chart.x_label = x_axis == XAxis::iterations ? noun
                  : x_axis == XAxis::time     ? "measured time, ms"
                  : ipc                       ? "work, in evaluations"
                                              : "work, in sweeps";
  chart.x_label += ipc && name == "error" ? "   (against a tightly converged solve of this step)"
                                          : measure.reason;
  const bool has_units = session.scene().lanes[0]->world().content != Content::matrix;
  chart.y_label = !has_units                  ? ""
                  : name == "error"           ? (ipc ? "m" : "N")
                  : name == "velocity" || ipc ? "m/s"
                                              : "m/s²";
  chart.whole_x = x_axis == XAxis::iterations;
  chart.if_empty = why_empty(session.inspection(session.focus), session);
  return chart;
}

Series curve_of(const Inspection& inspection, Place place, const std::string& measure,
                const PlotChoice& choice, Colour colour) {
  const auto value = measure == "error"      ? &Sample::error
                     : measure == "residual" ? &Sample::residual
                                             : &Sample::velocity_error;
  const bool unfinished = place.moves < inspection.moves_in(place.iteration) ||
                          (!choice.show_future && place.iteration > 0 && choice.hide_current);
  const int reached = place.iteration - (unfinished ? 1 : 0);
  Series series{inspection.lane->label,
                colour,
                {},
                Series::Stroke::solid,
                choice.show_future ? remark_on(inspection) : "",
                reached};
  for (int k = 0; k <= (choice.show_future ? inspection.iterations() : reached); ++k)
    if (const auto y = inspection.samples[k].*value)
      series.points.push_back({x_of(inspection, k, choice.x_axis), *y});
  return series;
}

double cursor_at(const Inspection& inspection, Place place, XAxis x_axis) {
  const double from = x_of(inspection, std::max(0, place.iteration - 1), x_axis);
  return from + (x_of(inspection, place.iteration, x_axis) - from) * place.moves /
                    inspection.moves_in(place.iteration);
}

bool spans_decades(const Series& series) {
  return std::ranges::any_of(series.points, [&](Vec2 p) {
    const double first = series.points[0].y;
    return (p.y > 1e-10 * first && p.y < 1e-3 * first) || p.y > 1e3 * first;
  });
}

}  // namespace

Chart solve_chart(const Session& session, const PlotChoice& choice, const Theme& theme) {
  const Inspection* focus = session.inspection(session.focus);
  const bool ipc = focus != nullptr && focus->ipc() != nullptr;
  const Measure measure = measure_for(choice.name, focus, session.playing());
  Chart chart = labelled_chart(session, measure, choice.x_axis, ipc);

  std::vector<Series> guides;
  for (int lane = 0; lane < count(session.scene().lanes); ++lane) {
    const Inspection* inspection = session.inspection(lane);
    // Metres and newtons cannot share an axis.
    if (inspection == nullptr || (inspection->ipc() != nullptr) != ipc) continue;
    const Place place = inspection->clamped(session.cursor().place);
    const Series& curve = chart.series.emplace_back(
        curve_of(*inspection, place, measure.name, choice, theme.lanes[lane]));
    const double end =
        curve.points.empty() ? 0 : x_of(*inspection, inspection->iterations(), choice.x_axis);
    chart.also_show.include(Bounds{{0, infinity}, {end, -infinity}});

    const double rate = inspection->rows() != nullptr ? inspection->rows()->rate.value_or(0) : 0;
    if (measure.name == "error" && choice.show_future && rate > 1e-3 && curve.points.size() > 1 &&
        curve.points.back().y > 1e-11 * curve.points[0].y)
      guides.push_back(rate_guide(curve, rate));
    if (lane == session.focus && session.cursor().place != solve_end)
      chart.cursor = cursor_at(*inspection, place, choice.x_axis);
  }
  chart.log_y = choice.log.value_or(std::ranges::any_of(chart.series, spans_decades));
  chart.series.insert(chart.series.end(), guides.begin(), guides.end());
  return chart;
}

}  // namespace sweeplab
