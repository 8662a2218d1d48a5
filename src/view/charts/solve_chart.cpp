#include "base/text.hpp"
#include "view/charts/charts.hpp"

namespace sweeplab {
namespace {

/// The part of a record that is plotted: one solve of its rows, or all of it.
struct PlottedPart {
  const Record& record;
  const RecordedSolve* solve = nullptr;

  int first() const { return solve != nullptr ? solve->earlier_iterations : 0; }
  int iterations() const { return solve != nullptr ? solve->iterations : record.iterations(); }
  const Sample& sample(int k) const {
    return solve != nullptr ? record.sample_in(*solve, k) : record.samples[k];
  }
  double x_of(int k, XAxis axis) const {
    const Sample& start = record.samples[first()];
    const Sample& now = record.samples[first() + k];
    return axis == XAxis::iterations ? k
           : axis == XAxis::work     ? now.work - start.work
                                     : 1e3 * (now.seconds - start.seconds);
  }
};

/// The solve that the lane with the focus is in, if that has unknowns of its own. It is null if
/// that lane has no rows.
const RecordedSolve* solve_to_plot(const Session& session) {
  const Record* focus = session.record(session.focus);
  if (forces_of(focus) == nullptr) return nullptr;
  const RecordedSolve& solve = focus->solve_on_show(session.cursor().place);
  return solve.has_own_rows ? &solve : focus->forces();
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

std::string why_empty(const Record* record, const Session& session) {
  if (record == nullptr && session.cancelled())
    return "The solve was cancelled. Step, or change a setting, to start it again.";
  if (record == nullptr) return session.busy() ? "Solving…" : "There is no solve to show.";
  return view_of(*record).why_no_curve(*record);
}

/// What is really plotted, and why if that is not what was asked for.
struct Measure {
  std::string name;
  std::string reason = {};
};

/// Whether any lane's error is to the nearest answer. The others' are then too, over fewer forces.
bool measures_to_nearest(const Session& session) {
  for (int lane = 0; lane < count(session.scene().lanes); ++lane)
    if (const RecordedSolve* rows = forces_of(session.record(lane));
        rows != nullptr && rows->error_kind == ErrorKind::nearest)
      return true;
  return false;
}

/// Where max|c − c*| would mislead or is unknown, this falls back on what can be said.
Measure measure_for(const std::string& wanted, const Session& session) {
  const RecordedSolve* rows = solve_to_plot(session);
  if (wanted == "correction" || rows == nullptr || rows->problem.size() == 0) return {wanted};
  const std::string which =
      rows->name == solve_name::forces ? "" : fmt::format(" of the {}", rows->name);
  if (wanted != "error") return {wanted, which};
  if (rows->start.error)
    return {wanted,
            which + (measures_to_nearest(session) ? "   (error to the nearest exact answer)" : "")};
  const bool by_velocity = rows->start.velocity_error.has_value();
  const char* cause = by_velocity                              ? "c* may not be unique"
                      : rows->reference.status == Status::none ? "there is no c*"
                      : session.playing()                      ? "pause to look for c*"
                                                               : "c* is unknown";
  return {by_velocity ? "velocity" : "residual",
          fmt::format("{}   ({}, so this is the {})", which, cause,
                      by_velocity ? "velocity error" : "residual")};
}

Chart labelled_chart(const Session& session, const Measure& measure, XAxis x_axis) {
  const MeasureWording wording = measure_wording(session, measure.name);
  Chart chart;
  chart.title = x_axis == XAxis::iterations ? wording.title : wording.tab;
  chart.x_label = x_axis == XAxis::iterations
                      ? session.scene().lanes[session.focus]->method->wording.iteration
                  : x_axis == XAxis::time ? "measured time, ms"
                                          : wording.work;
  chart.x_label.append(wording.aside).append(measure.reason);
  if (session.scene().lanes[0]->world().content != Content::matrix) chart.y_label = wording.unit;
  chart.whole_x = x_axis == XAxis::iterations;
  chart.if_empty = why_empty(session.record(session.focus), session);
  return chart;
}

Series curve_of(const PlottedPart& part, Place place, const std::string& measure,
                const PlotChoice& choice, Colour colour) {
  const Record& record = part.record;
  const bool has_torques = part.sample(0).torque_error && part.sample(0).force_error;
  const auto value = measure == "error"    ? (has_torques ? &Sample::force_error : &Sample::error)
                     : measure == "torque" ? &Sample::torque_error
                     : measure == "correction" ? &Sample::position_error
                     : measure == "residual"   ? &Sample::residual
                                               : &Sample::velocity_error;
  const bool unfinished = place.moves < record.moves_in(place.iteration) ||
                          (!choice.show_future && place.iteration > 0 && choice.hide_current);
  const int reached =
      std::min(part.iterations(), place.iteration - part.first() - (unfinished ? 1 : 0));
  Series series{record.setup->label,
                colour,
                {},
                Series::Stroke::solid,
                choice.show_future && part.first() == 0 ? view_of(record).remark_on(record) : "",
                reached};
  for (int k = 0; k <= (choice.show_future ? part.iterations() : reached); ++k)
    if (const auto y = part.sample(k).*value)
      series.points.push_back({part.x_of(k, choice.x_axis), *y});
  if (measure == "correction") series.reached -= record.solving_iterations() + 1;
  if (measure == "correction" || measure == "torque") series.remark.clear();
  return series;
}

double cursor_at(const PlottedPart& part, Place place, XAxis x_axis) {
  const int k = place.iteration - part.first();
  if (k > part.iterations()) return part.x_of(part.iterations(), x_axis);
  const double from = part.x_of(std::max(0, k - 1), x_axis);
  return from + (part.x_of(k, x_axis) - from) * place.moves / part.record.moves_in(place.iteration);
}

bool spans_decades(const Series& series) {
  return std::ranges::any_of(series.points, [&](Vec2 p) {
    const double first = series.points[0].y;
    return (p.y > 1e-10 * first && p.y < 1e-3 * first) || p.y > 1e3 * first;
  });
}

}  // namespace

MeasureWording measure_wording(const Session& session, std::string_view measure) {
  const Record* record = session.record(session.focus);
  const Method& method = *session.scene().lanes[session.focus]->method;
  if (measure == "error" && with_rows(method) != nullptr && measures_to_nearest(session))
    measure = "nearest";
  if (record != nullptr) return view_of(*record).wording_of(measure, method.wording.iteration);
  return with_rows(method) != nullptr ? force_wording(measure, method.wording.iteration)
                                      : RecordView().wording_of(measure, method.wording.iteration);
}

Chart solve_chart(const Session& session, const PlotChoice& choice, const Theme& theme) {
  const std::string unit = measure_wording(session, "error").unit;
  const Measure measure = measure_for(choice.name, session);
  Chart chart = labelled_chart(session, measure, choice.x_axis);

  const RecordedSolve* plotted = solve_to_plot(session);
  std::vector<Series> guides;
  for (int lane = 0; lane < count(session.scene().lanes); ++lane) {
    const Record* record = session.record(lane);
    // Metres and newtons cannot share an axis.
    if (record == nullptr || view_of(*record).wording_of("error", "").unit != unit) continue;
    PlottedPart part{*record};
    if (record->forces() != nullptr && measure.name != "correction") {
      part.solve = plotted != nullptr ? record->solve_named(plotted->name) : record->forces();
      if (part.solve == nullptr || !part.solve->has_own_rows) continue;
    }
    const Place place = record->clamped(session.place_in(lane));
    const Series& curve =
        chart.series.emplace_back(curve_of(part, place, measure.name, choice, theme.lanes[lane]));
    const double end = curve.points.empty() ? 0 : part.x_of(part.iterations(), choice.x_axis);
    chart.also_show.include(Bounds{{0, infinity}, {end, -infinity}});

    if (measure.name == "error" && part.sample(0).torque_error && part.sample(0).force_error) {
      Series& torques =
          guides.emplace_back(curve_of(part, place, "torque", choice, theme.lanes[lane]));
      std::tie(torques.label, torques.stroke) = std::pair("torques, in N·m", Series::Stroke::dots);
    }

    const double rate = part.solve != nullptr ? part.solve->rate.value_or(0) : 0;
    if (measure.name == "error" && choice.show_future && rate > 1e-3 && curve.points.size() > 1 &&
        curve.points.back().y > 1e-11 * curve.points[0].y)
      guides.push_back(rate_guide(curve, rate));
    if (lane == session.focus && session.cursor().place != solve_end)
      chart.cursor = cursor_at(part, place, choice.x_axis);
  }
  chart.log_y = choice.log.value_or(std::ranges::any_of(chart.series, spans_decades));
  chart.series.insert(chart.series.end(), guides.begin(), guides.end());
  return chart;
}

}  // namespace sweeplab
