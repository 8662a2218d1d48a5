#include "physics/methods/rows/row_method.hpp"
#include "view/charts/charts.hpp"
#include "view/plot/contours.hpp"

namespace sweeplab {
namespace {

Series path_of(const Record& record, Place place, Colour colour) {
  constexpr int most_sweeps = 200;
  const RecordedSolve& solve = record.solves[0];

  Series path{record.setup->label,   colour, {{solve.problem.c[0], solve.problem.c[1]}},
              Series::Stroke::solid, "",     0};
  for (int k = 1; k <= std::min(most_sweeps, count(solve.history)); ++k)
    for (int moves = solve.history[k - 1].report.simultaneous ? record.moves_in(k) : 1;
         moves <= record.moves_in(k); ++moves) {
      const RowsMoment moment = record.rows_at({k, moves});
      const bool is_last = moves == record.moves_in(k);
      if (!is_last && moment.worksheet && moment.worksheet->is_provisional) continue;
      if (const Vec2 point{moment.c[0], moment.c[1]}; moment.update || point != path.points.back())
        path.points.push_back(point);
      if (Place{k, moves} <= place) path.reached = count(path.points) - 1;
    }
  return path;
}

}  // namespace

Chart path_chart(const Session& session, bool show_future, const Theme& theme) {
  Chart chart;
  chart.title = "The forces, over the cost function's contours";
  chart.x_label = "c₀   (rings: ½ cᵀA c − bᵀc; shaded: not allowed)";
  chart.y_label = "c₁";
  chart.if_empty = "The path needs a system with exactly two unknowns.";
  const auto with_two = [&](int lane) {
    const Record* record = session.record(lane);
    return forces_of(record) != nullptr && record->forces()->problem.size() == 2 ? record : nullptr;
  };
  if (with_two(session.focus) == nullptr) return chart;

  for (int lane = 0; lane < count(session.scene().lanes); ++lane)
    if (with_two(lane) != nullptr)
      chart.series.push_back(path_of(*with_two(lane), session.place_in(lane), theme.lanes[lane]));

  const RecordedSolve& solve = with_two(session.focus)->solves[0];
  if (solve.reference.has_answer())
    chart.series.insert(
        chart.series.begin(),
        {"c*", theme.ink, {{solve.reference.c[0], solve.reference.c[1]}}, Series::Stroke::dots});
  for (const Series& series : chart.series)
    for (const Vec2 point : series.points)
      if (length(point) < 1e12) chart.also_show.include(point);
  chart.also_show = chart.also_show.grown(0.12 * std::max(length(chart.also_show.size()), 1e-9));
  for (Series& series : chart.series)
    if (!show_future)
      series.points.resize(series.stroke == Series::Stroke::dots ? 0 : series.reached + 1);
  // The lane with the focus goes on top, since paths often share their first moves.
  const auto focus =
      std::ranges::find(chart.series, session.scene().lanes[session.focus]->label, &Series::label);
  if (focus != chart.series.end() && focus > chart.series.begin() + 1)
    std::rotate(chart.series.begin() + 1, focus, focus + 1);
  chart.underlay = [problem = solve.problem](Canvas& canvas, const Axes& axes) {
    const Vec2 origin = axes.pixel({});
    const Colour shade = canvas.theme().paper.towards(canvas.theme().ground, 0.4);
    if (problem.rows[0].kind == RowKind::normal)
      canvas.fill(Bounds{axes.area.low, {origin.x, axes.area.high.y}}, shade);
    if (problem.rows[1].kind == RowKind::normal)
      canvas.fill(Bounds{{axes.area.low.x, origin.y}, axes.area.high}, shade);
    // Only a symmetric A has an energy that the sweeps go down.
    const Mat2 a{{problem.entry(0, 0), problem.entry(1, 0)},
                 {problem.entry(0, 1), problem.entry(1, 1)}};
    if (std::abs(a.x.y - a.y.x) <= 1e-12 * std::abs(a.x.y))
      draw_contours(canvas, axes, [&, b = Vec2{problem.rows[0].b, problem.rows[1].b}](Vec2 c) {
        return dot(c, a * c) / 2 - dot(b, c);
      });
  };
  return chart;
}

}  // namespace sweeplab
