#include "lab/report/csv.hpp"

#include "base/errors.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace sweeplab {

std::string csv_text(std::string_view text, Quoting quoting) {
  std::string cell(text);
  const std::string_view start = trimmed(text).substr(0, 1);
  if (start.find_first_of("=+-@") == 0 && !parse_number(text) && text != "-") cell.insert(0, "'");
  return quoting == Quoting::if_needed && cell.find_first_of(",;\"\r\n\t") == std::string::npos
             ? cell
             : '"' + replaced(cell, "\"", "\"\"") + '"';
}

std::string csv_number(std::optional<double> value) { return value ? all_digits(*value) : ""; }

std::string numbered_csv(std::span<const std::string> headings,
                         std::span<const std::vector<double>> lines) {
  std::string text = joined(headings, ",") + "\n";
  for (int i = 0; i < count(lines); ++i) {
    text += std::to_string(i);
    for (const double value : lines[i]) text += "," + (std::isnan(value) ? "" : all_digits(value));
    text += '\n';
  }
  return text;
}

std::vector<CsvLine> read_csv(std::string_view text, char separator, std::string_view name) {
  std::vector<CsvLine> table;
  CsvLine row;
  bool quoted = false;
  int number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++number;
    if (!quoted) row = {number, {""}};
    for (std::size_t at = 0; at < line.size(); ++at) {
      std::string& cell = row.cells.back();
      if (quoted && line.substr(at, 2) == "\"\"")
        cell += line[at++];
      else if (line[at] == '"' && (quoted || trimmed(cell).empty()))
        quoted = !quoted;
      else if (line[at] == separator && !quoted)
        row.cells.emplace_back();
      else
        cell += line[at];
    }
    if (quoted) {
      row.cells.back() += ' ';
      continue;
    }
    for (std::string& cell : row.cells) cell = std::string(trimmed(replaced(cell, "\u00a0", " ")));
    if (std::ranges::count(row.cells, "") < count(row.cells)) table.push_back(row);
  }
  if (quoted)
    throw error_at_line(name, row.number, "a quote opens here and never closes; close it");
  return table;
}

}  // namespace sweeplab
