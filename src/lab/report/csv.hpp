#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace sweeplab {

enum class Quoting { if_needed, always };

/// A CSV cell. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_text(std::string_view text, Quoting quoting = Quoting::if_needed);

std::string csv_number(std::optional<double> value);

/// Each line starts with its number, from 0. A NaN is an empty cell.
std::string numbered_csv(std::span<const std::string> headings,
                         std::span<const std::vector<double>> lines);

struct CsvLine {
  int number = 0;  ///< In the file, from 1.
  std::vector<std::string> cells;
};

/// The lines that hold something, with their cells trimmed. `name` is for errors.
/// Throws InputError.
std::vector<CsvLine> read_csv(std::string_view text, char separator, std::string_view name);

}  // namespace sweeplab
