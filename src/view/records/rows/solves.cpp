#include "base/text.hpp"
#include "view/records/rows/system_figure.hpp"

namespace sweeplab {
namespace {

std::vector<Sheet::Button> solve_tabs(const Shot& shot, const Inspector& inspector) {
  std::vector<Sheet::Button> tabs;
  for (const RecordedSolve& solve : shot.record->solves) {
    const bool is_first = &solve == shot.record->forces();
    if (!is_first && solve.iterations == 0) continue;
    const Place start = is_first ? solve_start : Place{solve.earlier_iterations + 1, 1};
    tabs.push_back({fmt::format("solve/{}", solve.name), std::string(solve.name),
                    "Go to the start of this solve. Stepping takes you through each in turn.",
                    [go_to = inspector.go_to, start] { go_to(start); }, &solve == shot.rows.solve});
  }
  return tabs;
}

void write_impulses(Sheet& sheet, const Shot& shot) {
  const Record& record = *shot.record;
  const std::vector<double> total = record.total_impulses();
  const std::vector<double>& last_part = record.impulse_parts.back().impulses;
  const int listed = count(total) <= most_listed_rows ? count(total) : 5;
  const auto largest =
      std::ranges::max_element(last_part, {}, [](double value) { return std::abs(value); });
  const int first =
      window_start(static_cast<int>(largest - last_part.begin()), listed, count(total));
  const auto tidy = [&](double impulse) {
    return std::abs(impulse) < 1e-9 * max_abs(total) ? 0 : impulse;
  };

  NumberTable table{.corner = "row", .row_heads = {}};
  for (int i = 0; i < listed; ++i) table.row_heads.push_back(std::to_string(first + i));
  for (const ImpulsePart& part : record.impulse_parts)
    table.add_vector(
        std::string(part.name), [&](int i) { return tidy(part.impulses[first + i]); }, 4);
  table.add_vector("$λ$ in all", [&](int i) { return tidy(total[first + i]); }, 4);
  sheet.table(table);
  sheet.note(fmt::format("These are the impulses that the bodies receive in this step, in N s.{}",
                         shot.shows_other_rows() && shot.rows.problem->size() != count(total)
                             ? " The rows have their numbers from the first solve."
                             : ""));
  for (const ImpulsePart& part : record.impulse_parts) sheet.note(part.note);
}

}  // namespace

// A step that is flying by would make the inspector jump about.
void write_solves(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  const bool has_parts = !shot.record->impulse_parts.empty() && !shot.hides_exact;
  const std::vector<Sheet::Button> tabs = solve_tabs(shot, inspector);
  if (inspector.session.playing()) return;
  if (tabs.size() > 1 && inspector.go_to)
    sheet.caption("THE STEP'S SOLVES", tabs);
  else if (has_parts)
    sheet.caption("THE IMPULSES");
  if (has_parts) write_impulses(sheet, shot);
}

}  // namespace sweeplab
