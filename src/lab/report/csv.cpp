#include "lab/report/csv.hpp"

#include "base/text.hpp"

namespace sweeplab {

std::string csv_text(std::string_view text) {
  std::string cell(text);
  const std::string_view start = trimmed(text).substr(0, 1);
  if (start.find_first_of("=+-@") == 0 && !parse_number(text)) cell.insert(0, "'");
  return cell.find_first_of(",;\"\r\n\t") == std::string::npos
             ? cell
             : '"' + replaced(cell, "\"", "\"\"") + '"';
}

std::string csv_number(std::optional<double> value) { return value ? all_digits(*value) : ""; }

}  // namespace sweeplab
