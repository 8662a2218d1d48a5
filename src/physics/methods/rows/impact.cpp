#include "physics/methods/rows/impact.hpp"

#include "physics/problem/islands.hpp"

namespace sweeplab {
namespace {

void take_back(Step& step, int normal_row, std::span<Twist3> changes) {
  for (const int i : step.problem.block_of(normal_row).rows())
    give_impulse(step, i, -step.impulses[i], changes);
}

Impact rows_to_stop(const Step& step, std::span<const Twist3> taken_back,
                    const std::function<bool(int)>& takes_part) {
  Impact impact{without_rows(step.problem)};
  RowWriter writer(impact.stop);
  for (int i = 0; i < step.problem.size(); ++i) {
    if (!takes_part(i)) continue;
    writer.add(row_to_stop(step, i, taken_back), step.problem.block_of(i));
    impact.origins.push_back(i);
  }
  return impact;
}

/// Links and every closed contact take part, so that the bounce does not break them. An island in
/// which nothing bounces is left alone.
Impact rows_of_bounce(const Step& step, std::span<const Twist3> taken_back,
                      std::span<const std::optional<Arrival>> of_rows) {
  const Problem& problem = step.problem;
  const Impact closed = rows_to_stop(step, taken_back, [&](int i) {
    const RowCondition& row = problem.rows[i];
    return problem.block_of(i).source.is_tie() ? row.kind != RowKind::normal || problem.c[i] > 0
                                               : of_rows[row.normal].has_value();
  });
  const auto arrival_of = [&](int i) { return of_rows[i].value_or(Arrival{}); };
  std::vector<bool> is_shaken(problem.size());
  for (const std::vector<int>& island : Islands(closed.stop).rows)
    if (std::ranges::any_of(island,
                            [&](int k) { return arrival_of(closed.origins[k]).rebound != 0; }))
      for (const int k : island) is_shaken[closed.origins[k]] = true;

  Impact impact = rows_to_stop(step, taken_back, [&](int i) { return is_shaken[i]; });
  std::ranges::transform(impact.origins, std::back_inserter(impact.arrivals), arrival_of);
  return impact;
}

}  // namespace

void give_impulse(Step& step, int row, double impulse, std::span<Twist3> changes) {
  step.impulses[row] += impulse;
  rigid_rows(step.problem).for_each_response(row, impulse, [&](int body, const Twist3& change) {
    changes[body] += change;
    step.state.set_velocity(body, step.state.velocity_of(body) + change);
  });
}

Row3 row_to_stop(const Step& step, int i, std::span<const Twist3> changes) {
  Row3 row{rigid_rows(step.problem).row(i), step.problem.rows[i]};
  const double speed = speed_along(row, step.state);
  row.b = -(step.problem.block_of(i).source.is_tie() ? row.times(changes) : speed) / step.h;
  return row;
}

std::optional<Impact> find_impact(Step& step, bool starts_afresh) {
  const std::vector<SecondHit> hits = find_second_hits(step);
  const std::vector<Arrival> arrivals = find_arrivals(step, hits);
  if (std::ranges::all_of(arrivals, [](const Arrival& one) { return one.rebound == 0; }))
    return std::nullopt;

  std::vector<std::optional<Arrival>> of_rows(step.problem.size());
  for (const Arrival& arrival : arrivals) of_rows[arrival.row] = arrival;
  const auto bounces = [&](int i) { return of_rows[i].value_or(Arrival{}).rebound != 0; };
  std::vector<Twist3> taken_back(step.state.bodies.size());
  for (const SecondHit& hit : hits) {
    if (!bounces(hit.first_row)) continue;
    take_back(step, hit.row, taken_back);
    of_rows[hit.row].reset();
    step.report_impulses("taken back", "A body that has bounced is gone before a second hit.");
  }
  if (starts_afresh) {
    for (int i = 0; i < count(of_rows); ++i)
      if (bounces(i)) take_back(step, i, taken_back);
    step.report_impulses("taken back",
                         "Newton's rule finds the whole impulse of an impact in one solve.");
  }
  Impact impact = rows_of_bounce(step, taken_back, of_rows);
  return impact.size() > 0 ? std::optional(std::move(impact)) : std::nullopt;
}

}  // namespace sweeplab
