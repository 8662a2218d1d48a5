#include "base/text.hpp"
#include "view/records/rows/system_figure.hpp"
#include "view/records/rows/worksheet_plots.hpp"

namespace sweeplab {
namespace {

/// The names of some places in v.
std::vector<std::string> names_of_places(const Shot& shot, std::span<const int> places) {
  const Unknowns unknowns = unknowns_of(shot);
  const std::vector<std::string> all = unknowns.names();
  std::vector<std::string> names;
  for (const int place : places) {
    const std::optional<int> column = unknowns.column_of(place);
    names.push_back(column ? all[*column] : std::to_string(place));
  }
  return names;
}

std::vector<std::string> line_heads(const WorkedTable& worked, const Shot& shot) {
  if (worked.of_freedoms) return names_of_places(shot, worked.lines);
  std::vector<std::string> heads;
  heads.reserve(worked.lines.size());
  for (int k = 0; k < count(worked.lines); ++k)
    heads.push_back(worked.line_names.empty()
                        ? std::to_string(worked.lines[k])
                        : fmt::format("{}: {}", worked.lines[k], worked.line_names[k]));
  return heads;
}

NumberTable table_of(const WorkedTable& worked, const Shot& shot, const Theme& theme, bool hides) {
  double rounding = 0;
  for (const WorkedTable::Column& column : worked.columns)
    for (const double number : column.numbers)
      if (std::isfinite(number)) rounding = std::max(rounding, 1e-12 * std::abs(number));

  const auto lit = std::ranges::find(worked.lines, worked.lit_line);
  NumberTable table{.matrix_name = worked.matrix_name,
                    .corner = worked.of_freedoms ? "" : worked.corner,
                    .row_heads = line_heads(worked, shot),
                    .current_row = hides || lit == worked.lines.end()
                                       ? -1
                                       : static_cast<int>(lit - worked.lines.begin()),
                    .current_column = worked.lit_column,
                    .is_marked_up = true};
  std::vector<const WorkedTable::Column*> of_matrix;
  std::vector<std::string> heads;
  for (const WorkedTable::Column& column : worked.columns)
    if (column.in_matrix) {
      of_matrix.push_back(&column);
      heads.push_back(column.head);
    }
  table.add_matrix(theme, heads, [&](int i, int j) { return of_matrix[j]->numbers[i]; }, 4);

  for (const WorkedTable::Column& column : worked.columns) {
    if (column.in_matrix) continue;
    std::vector<std::string> cells = column.words;
    for (const double number : column.numbers)
      cells.push_back(hides && column.is_result ? "?"
                      : std::isnan(number)      ? ""
                                           : few_digits(std::abs(number) < rounding ? 0 : number));
    table.columns.push_back({column.head, std::move(cells)});
  }
  return table;
}

void write_cost_contours(Sheet& sheet, const Shot& shot, const CostPlot& own) {
  std::vector<const CostPlot*> steps;
  int made = 0;
  for (const RecordedIteration& iteration : shot.solve().history)
    for (const Move& move : iteration.moves)
      if (const Worksheet* stage = move.worksheet.get(); stage != nullptr && stage->cost) {
        steps.push_back(&*stage->cost);
        if (steps.back() == &own) made = count(steps);
      }
  const std::vector<std::string> names = names_of_places(shot, own.freedoms);
  sheet.caption("THE COST'S CONTOURS");
  sheet.chart(cost_contours_chart(steps, made, {names[0], names[1]}, sheet.look().theme),
              sheet.is_slide() ? 300 : 250);
}

}  // namespace

bool hides_result(const Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  return shot.has_rows() && shot.rows.worksheet && shot.rows.worksheet->exercise &&
         (inspector.view.hide_update || (inspector.view.hide_exact && sheet.is_slide()));
}

void write_worksheet(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  const Worksheet* stage = shot.rows.worksheet.get();
  if (stage == nullptr || (inspector.session.playing() && inspector.session.moves())) return;
  const Theme& theme = sheet.look().theme;
  // Once the solve is over, its last numbers are those of the system.
  if (const auto& table = stage->table;
      table && !table->lines.empty() && (shot.stepping || sheet.is_slide()))
    sheet.part({"working"}, [&] {
      sheet.caption(table->is_whole() ? "THE WORKING"
                                      : fmt::format("THE WORKING · {} OF {} LINES",
                                                    table->lines.size(), table->all_lines));
      sheet.table(table_of(*table, shot, theme, hides_result(sheet, shot, inspector)));
    });
  if (const auto& search = stage->search)
    sheet.part({"search"}, [&] {
      sheet.caption(fmt::format("THE {} ALONG THE DIRECTION", capitals(search->objective)));
      sheet.chart(search_chart(*search, theme), sheet.is_slide() ? 240 : 185);
    });
  if (const auto& cost = stage->cost)
    sheet.part({"search"}, [&] { write_cost_contours(sheet, shot, *cost); });
  if (const auto& plot = stage->complementarity; plot && !plot->dots.empty())
    sheet.part({"function"}, [&] {
      sheet.caption("THE FISCHER-BURMEISTER FUNCTION");
      sheet.chart(complementarity_chart(*plot, theme), sheet.is_slide() ? 280 : 230);
      sheet.note(
          std::ranges::any_of(plot->dots,
                              [&](const auto& dot) {
                                return shot.rows.problem->rows[dot.row].kind != RowKind::normal;
                              })
              ? "Each dot is a row, and the lines are contours of $F$. A row with two limits "
                "is at the two arguments of its outer $F$."
              : "Each dot is a row, and the lines are contours of $F$.");
    });
}

}  // namespace sweeplab
