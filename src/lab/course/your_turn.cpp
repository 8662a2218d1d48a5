#include "lab/course/your_turn.hpp"

#include "base/text.hpp"
#include "lab/course/arithmetic.hpp"
#include "lab/course/slips.hpp"

namespace sweeplab {

Verdict judge_update(const RowsRecord& record, Place place, std::string_view typed) {
  const RowsMoment moment = record.rows_at(place);
  if (!moment.update) return {false, "There is no row update here. Press Row.", {}, {}};
  const RowUpdate& update = *moment.update;
  const Problem& problem = *moment.problem;
  const double omega = record.setup->settings.solver[setting::omega];
  const auto is = [&](double value) { return matches_typed(typed, value, 0.005); };
  if (!is(update.after)) return {false, "Type a number, such as 2.5 or 5/2.", {}, {}};
  if (is(update.after) == true)
    return {true,
            fmt::format("Right: {} = {}.", subscripted("c", update.row), rounded(update.after, 6)),
            {},
            {}};

  const Row& row = problem.rows[update.row];
  const auto change_for = [&](double w) { return -omega * w * row.inverse_diagonal; };
  const auto result_for = [&](double w) {
    return update.limits.project(update.before + change_for(w));
  };
  const auto residual_with = [&](std::span<const double> c) {
    double w = -row.b;
    for (int j = 0; j < problem.size(); ++j) w += problem.entry(update.row, j) * c[j];
    return w;
  };
  const RowsMoment sweep_start = record.rows_at({place.iteration, 1});
  std::vector<double> newest = moment.c;
  newest[update.row] = update.before;
  const std::vector<std::pair<double, std::string>> guesses{
      {update.unprojected, describe_slip("no projection")},
      {result_for(residual_with(sweep_start.read)), describe_slip("stale values")},
      {result_for(residual_with(newest)), describe_slip("newest values")},
      {update.before + update.limits.project(change_for(update.w)),
       describe_slip("clamped increments")},
      {update.limits.project(update.before - omega * update.w),
       "no division: divide by the diagonal entry of A"},
      {change_for(update.w), "the change alone: add it to the force that the row already had"},
      {result_for(update.w + 2 * row.b), describe_slip("flipped sign of b")},
      {result_for(-update.w), "a flipped sign: subtract w, which is A c − b"},
      {update.after * record.setup->settings.h, describe_slip("impulses for forces")}};
  for (const auto& [value, explanation] : guesses)
    if (is(value) == true)
      return {false,
              fmt::format("Not quite. It looks like {}.", explanation),
              {explanation.substr(0, explanation.find(':'))},
              {}};
  return {false,
          "Not quite. Multiply this row of A by c, subtract b, divide by the diagonal, take that "
          "from the old force, and project.",
          {},
          {}};
}

}  // namespace sweeplab
