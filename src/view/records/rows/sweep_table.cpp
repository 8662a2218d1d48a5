#include "base/text.hpp"
#include "view/records/rows/system_figure.hpp"

namespace sweeplab {
namespace {

/// Which rows sweep k has done, by the shot's place.
std::vector<bool> rows_done(const Shot& shot, int k, bool hide_current) {
  const Record& record = *shot.record;
  const int iteration = shot.solve().earlier_iterations + k;
  const bool recorded = k == 0 || record.kept(iteration) != nullptr;
  std::vector<bool> done(shot.solve().problem.size(), recorded || k == shot.solve().iterations);
  if (k == 0 || iteration != shot.place.iteration || !recorded) return done;
  const bool is_midway = shot.place.moves < record.moves_in(iteration);
  if (is_midway && (shot.rows.body || shot.rows.worksheet)) done.assign(done.size(), false);
  const std::span moves(record.kept(iteration)->moves);
  const int to_come = record.moves_in(iteration) - shot.place.moves + (hide_current ? 1 : 0);
  for (const Move& move : moves.last(std::min(count(moves), to_come)))
    if (move.update) done[move.update->row] = false;
  return done;
}

const std::vector<double>& forces_of_sweep(const RecordedSolve& solve, int k) {
  return k == 0                      ? solve.problem.c
         : k <= count(solve.history) ? solve.history[k - 1].c
                                     : solve.final_c;
}

/// The first of so many neighbouring forces that sweep k changed most.
int busiest_forces(const RecordedSolve& solve, int k, int forces) {
  const std::vector<double>& after = forces_of_sweep(solve, k);
  const std::vector<double>& before = forces_of_sweep(solve, std::max(0, k - 1));
  int best = 0;
  double most = 0;
  double change = 0;
  for (int i = 0; i < count(after); ++i) {
    change += std::abs(after[i] - before[i]);
    if (i >= forces) change -= std::abs(after[i - forces] - before[i - forces]);
    if (change > most * (1 + 1e-9))
      std::tie(most, best) = std::pair(change, std::max(0, i + 1 - forces));
  }
  return best;
}

}  // namespace

void write_sweep_table(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  const bool hide_current = inspector.view.hide_update;
  const Look& look = sheet.look();
  const Record& record = *shot.record;
  const RecordedSolve& solve = shot.solve();
  const std::string_view name = name_of_iteration(record, solve);
  const int rows = solve.problem.size();
  const int forces =
      std::clamp(static_cast<int>(sheet.width() / look.px(72)) - 1, std::min(3, rows), rows);
  const int last = std::min(shot.place.iteration - solve.earlier_iterations, solve.iterations);
  const int first = inspector.cursor().moves != Place::all && shot.current_row >= 0
                        ? window_start(shot.current_row, forces, rows)
                        : busiest_forces(solve, last, forces);
  sheet.caption(capitals(name) + "S SO FAR" +
                (forces < rows ? fmt::format(" · {} OF {} FORCES", forces, rows) : ""));
  const double fewest = sheet.is_slide() ? 6 : 3;
  const int lines =
      static_cast<int>(std::clamp(sheet.room_below() / look.px(29) - 2, fewest, 12.0));
  const bool has_error = solve.start.error.has_value();
  const bool has_measure = !shot.hides_exact;

  NumberTable table{.corner = std::string(name), .row_heads = {}};
  for (int j = 0; j < forces; ++j)
    table.columns.push_back({fmt::format("$c_{{{}}}$", first + j), {}});
  if (has_measure) table.columns.push_back({has_error ? "error" : "residual", {}});
  for (int k = std::max(0, last - lines + 1); k <= last; ++k) {
    table.row_heads.push_back(std::to_string(k));
    const std::vector<bool> done = rows_done(shot, k, hide_current);
    const bool recorded = k <= count(solve.history);
    const std::vector<double>& c = forces_of_sweep(solve, k);
    for (int j = 0; j < forces; ++j)
      table.columns[j].cells.push_back(done[first + j] ? few_digits(c[first + j]) : "…");
    const auto measure =
        has_error ? record.sample_in(solve, k).error : record.sample_in(solve, k).residual;
    const bool complete = !recorded || std::ranges::count(done, false) == 0;
    if (has_measure)
      table.columns.back().cells.push_back(measure && complete ? few_digits(*measure) : "");
  }
  sheet.table(table);
}

}  // namespace sweeplab
