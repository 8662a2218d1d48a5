#include "scene/matrix_market.hpp"

#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "scene/fields.hpp"

namespace sweeplab {
namespace {

class MarketReader {
 public:
  explicit MarketReader(std::string_view name) : name_(name) {}

  DenseRows read(std::string_view text) {
    bool has_banner = false;
    for (const std::string_view line : lines_of(text)) {
      ++line_;
      const std::vector<std::string_view> cells = words(line);
      if (cells.empty() || (has_banner && cells[0].starts_with('%'))) continue;
      if (!std::exchange(has_banner, true))
        read_banner(cells);
      else if (rows_.empty())
        read_size(cells);
      else
        read_entry(cells);
    }
    if (rows_.empty()) refuse("the line of sizes is missing; add it under the first line");
    if (entries_left_ > 0)
      refuse(fmt::format("the file ends {} short of its line of sizes; copy it again",
                         counted(entries_left_, "line")));
    return std::move(rows_);
  }

 private:
  [[noreturn]] void refuse(const std::string& message) const {
    throw error_at_line(name_, line_, message);
  }

  void read_banner(std::span<const std::string_view> cells) {
    const auto word = [&](int i) { return i < count(cells) ? folded(cells[i]) : ""; };
    is_sparse_ = word(2) == "coordinate";
    mirror_ = word(4) == "symmetric" ? 1 : word(4) == "skew-symmetric" ? -1 : 0;
    if (word(1) != "matrix" || (!is_sparse_ && word(2) != "array") ||
        (word(3) != "real" && word(3) != "double" && word(3) != "integer") ||
        (mirror_ == 0 && word(4) != "general"))
      refuse(
          "this kind of Matrix Market file is not read; give a real or integer matrix, as "
          "coordinate or array, that is general, symmetric or skew-symmetric");
  }

  int whole(std::string_view cell, int least, int most, std::string_view what) const {
    const double value = parse_number(cell).value_or(-1);
    if (value < least || value > most || value != std::floor(value))
      refuse(fmt::format("{} cannot be {}; give a whole number from {} to {}", in_quotes(cell),
                         what, least, most));
    return static_cast<int>(value);
  }

  void expect_cells(std::span<const std::string_view> cells, int wanted,
                    std::string_view what) const {
    if (count(cells) != wanted)
      refuse(fmt::format("this line has {}; give {}", counted(count(cells), "value"), what));
  }

  void read_size(std::span<const std::string_view> cells) {
    expect_cells(cells, is_sparse_ ? 3 : 2,
                 is_sparse_ ? "the rows, columns and entries" : "the rows and columns");
    const int rows = whole(cells[0], 1, max_matrix_rows, "the number of rows");
    const int columns = whole(cells[1], 1, max_matrix_rows + 1, "the number of columns");
    if (mirror_ != 0 && rows != columns)
      refuse("a symmetric matrix is square; correct its sizes, or call it general");
    rows_.assign(rows, std::vector<double>(columns));
    entries_left_ = is_sparse_     ? whole(cells[2], 0, 10'000'000, "the number of entries")
                    : mirror_ == 0 ? rows * columns
                                   : rows * (rows + mirror_) / 2;
    row_ = first_row_of(0);
  }

  /// An array goes down each column, and if it is mirrored it has only the lower triangle.
  int first_row_of(int column) const {
    return mirror_ == 0 ? 0 : mirror_ > 0 ? column : column + 1;
  }

  void read_entry(std::span<const std::string_view> cells) {
    if (entries_left_-- == 0)
      refuse("there are more entries than the line of sizes says; correct it");
    expect_cells(cells, is_sparse_ ? 3 : 1,
                 is_sparse_ ? "a row, a column and a number" : "one number");
    if (is_sparse_) {
      row_ = whole(cells[0], 1, count(rows_), "a row") - 1;
      column_ = whole(cells[1], 1, count(rows_[0]), "a column") - 1;
    } else if (row_ == count(rows_)) {
      row_ = first_row_of(++column_);
    }
    // Fortran writes a double's exponent with a D.
    const std::optional<double> value = parse_number(replaced(folded(cells.back()), "d", "e"));
    if (!value || std::abs(*value) > 1e9)
      refuse(fmt::format("{} is not a number within ±1e9; write one such as 0.25",
                         in_quotes(cells.back())));
    if (mirror_ != 0 && row_ != column_) {
      if (std::exchange(side_, row_ > column_ ? 1 : -1) == (row_ > column_ ? -1 : 1))
        refuse("a symmetric matrix lists only one triangle; remove the other, or call it general");
      rows_[column_][row_] += mirror_ * *value;
    }
    rows_[row_++][column_] += *value;  // Entries for one place add up, as in an assembly.
  }

  std::string_view name_;
  int line_ = 0;
  bool is_sparse_ = false;
  int mirror_ = 0;  // What the other triangle is a multiple of.
  int side_ = 0;
  int entries_left_ = 0;
  int row_ = 0;
  int column_ = 0;
  DenseRows rows_;
};

}  // namespace

bool is_matrix_market(std::string_view text) {
  return folded(trimmed(text).substr(0, 14)) == "%%matrixmarket";
}

DenseRows read_matrix_market(std::string_view text, std::string_view name) {
  return MarketReader(name).read(replaced(std::string(text), "\u00a0", " "));
}

}  // namespace sweeplab
