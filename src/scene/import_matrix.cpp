#include "scene/import_matrix.hpp"

#include <functional>
#include <numeric>

#include "base/text.hpp"
#include "platform/files.hpp"
#include "scene/fields.hpp"
#include "scene/matrix_market.hpp"
#include "scene/printed_numbers.hpp"

namespace sweeplab {
namespace {

struct RowOfNumbers {
  int line = 0;
  std::vector<double> values;
};
using RowsOfNumbers = std::vector<RowOfNumbers>;

/// Whether a line is numbers alone, apart from a name such as "A =" before them.
bool is_row(const PrintedText& printed, const PrintedLine& line) {
  return line.count > 0 &&
         (line.words == 0 || (line.words == 1 && printed.numbers[line.first].label_is_on_its_line));
}

/// A cell such as #N/A would otherwise make its row pass for a comment.
void refuse_spreadsheet_errors(const PrintedText& printed, std::string_view name) {
  for (const PrintedLine& line : printed.lines)
    for (const char* error : {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"})
      if (line.text.find(error) != line.text.npos)
        throw error_at_line(
            name, line.number,
            fmt::format("a cell holds the error {}; mend it in the spreadsheet", error));
}

/// A row ends with its bracket if there are any, and otherwise with its line.
RowsOfNumbers rows_in(const PrintedText& printed, std::string_view name) {
  const auto is_data = [&](const PrintedLine& line) { return is_row(printed, line); };
  const bool has_bare_rows = std::ranges::count_if(printed.lines, [](const PrintedLine& line) {
                               return line.count > 0 && line.words == 0;
                             }) > 1;
  // Above rows that have no names, "Week 3" is a title.
  const auto first = std::ranges::find_if(printed.lines, [&](const PrintedLine& line) {
    if (line.count > 1 && line.count >= line.words) return !trimmed(line.text).starts_with('#');
    return is_data(line) && (line.words == 0 || !has_bare_rows);
  });
  const bool has_brackets =
      std::any_of(first, printed.lines.end(),
                  [&](const PrintedLine& line) {
                    return is_data(line) &&
                           std::ranges::any_of(
                               std::span(printed.numbers).subspan(line.first, line.count),
                               &PrintedNumber::ends_list);
                  }) &&
      std::ranges::count(printed.numbers, true, &PrintedNumber::ends_list) > 1;

  RowsOfNumbers rows;
  bool is_open = false;
  for (const PrintedLine& line : std::span(first, printed.lines.end())) {
    if (trimmed(line.text).starts_with('#')) continue;
    if (line.count == 0 && std::none_of(&line, &printed.lines.back() + 1, is_data)) break;
    if (!is_data(line))
      throw error_at_line(name, line.number,
                          fmt::format("{} is not a row of numbers; correct it, or remove the line",
                                      in_quotes(trimmed(line.text))));
    for (const PrintedNumber& number : std::span(printed.numbers).subspan(line.first, line.count)) {
      if (!std::isfinite(number.value) || std::abs(number.value) > 1e9)
        throw error_at_line(name, line.number,
                            "every entry must be a number within ±1e9; correct this line");
      if (!is_open) rows.push_back({line.number, {}});
      rows.back().values.push_back(number.value);
      is_open = !has_brackets || !number.ends_list;
    }
    is_open = is_open && has_brackets;
  }
  return rows;
}

bool is_index(std::span<const double> values) {
  for (int i = 0; i < count(values); ++i)
    if (values[i] != values[0] + i) return false;
  return values[0] == 0 || values[0] == 1;
}

/// Nothing if the rows differ in length.
std::optional<DenseRows> as_rectangle(std::span<const RowOfNumbers> rows) {
  DenseRows dense;
  for (const RowOfNumbers& row : rows) {
    if (row.values.size() != rows[0].values.size()) return std::nullopt;
    dense.push_back(row.values);
  }
  return dense.empty() ? std::nullopt : std::optional(dense);
}

std::vector<double> take_column(DenseRows& rows, bool last) {
  std::vector<double> column;
  for (std::vector<double>& row : rows) {
    column.push_back(last ? row.back() : row.front());
    row.erase(last ? row.end() - 1 : row.begin());
  }
  return column;
}

/// The table as it stands, and then without the numbers that pandas puts above and beside it.
std::vector<DenseRows> tables_in(const RowsOfNumbers& rows) {
  std::vector<DenseRows> tables;
  for (const int skipped : {0, 1}) {
    if (count(rows) <= skipped ||
        (skipped == 1 &&
         (!is_index(rows[0].values) ||
          (rows[0].values[0] != 0 && rows[0].values.size() >= rows[1].values.size()))))
      continue;
    std::optional<DenseRows> table = as_rectangle(std::span(rows).subspan(skipped));
    if (!table) continue;
    const bool heads_an_index = skipped == 1 && rows[0].values.size() + 1 == rows[1].values.size();
    if (skipped == 0 || rows[0].values.size() == rows[1].values.size()) tables.push_back(*table);
    if ((skipped == 0 || heads_an_index) && (*table)[0].size() > 1 &&
        is_index(take_column(*table, false)))
      tables.push_back(*table);
  }
  return tables;
}

/// The words on the line above the first row, in lower case. The first is empty if its cell is.
std::vector<std::string> headings_above(const PrintedText& printed, int first_row) {
  const auto row = std::ranges::find(printed.lines, first_row, &PrintedLine::number);
  if (row == printed.lines.begin() || std::prev(row)->words == 0) return {};
  std::string line = std::prev(row)->text;
  std::erase_if(line, [](char c) { return c == '"' || c == '#'; });
  const std::size_t mark = line.find_first_of(",;\t");
  std::vector<std::string> headings;
  for (const std::string_view cell : mark == line.npos ? words(line) : split(line, line[mark]))
    headings.push_back(folded(cell));
  while (!headings.empty() && headings.back().empty()) headings.pop_back();
  return headings;
}

/// The columns in the order of A's, and then b, as far as the headings tell it.
std::vector<int> column_order(std::span<const std::string> headings) {
  // In a, b, c, the second column is no right-hand side.
  const auto is_b = [&](int column) {
    return (headings[column] == "b" || headings[column] == "rhs") &&
           std::ranges::count(headings, "c") == 0;
  };
  std::vector<int> order(headings.size());
  std::iota(order.begin(), order.end(), 0);
  const auto of_a =
      std::span(order.begin(), std::ranges::stable_partition(order, std::not_fn(is_b)).begin());
  if (std::ranges::all_of(of_a, [&](int column) {
        const Label label = label_of(headings[column]);
        return label.index >= 0 && label.stem == label_of(headings[of_a[0]]).stem;
      }))
    std::ranges::stable_sort(of_a, {},
                             [&](int column) { return label_of(headings[column]).index; });
  return order;
}

/// Takes out a column that only labels the rows, as R and pandas write one, and orders the rest.
void follow_headings(const PrintedText& printed, RowsOfNumbers& rows) {
  std::optional<DenseRows> table = as_rectangle(rows);
  if (!table || (*table)[0].size() < 2) return;
  const int width = count((*table)[0]);
  std::vector<std::string> headings = headings_above(printed, rows[0].line);
  const bool has_corner =
      !headings.empty() && (headings[0].empty() || headings[0] == "row" || headings[0] == "index" ||
                            headings[0] == "unnamed:0");
  if (has_corner) headings.erase(headings.begin());
  const bool quotes_only_first = std::ranges::all_of(rows, [&](const RowOfNumbers& row) {
    const std::string& text =
        std::ranges::find(printed.lines, row.line, &PrintedLine::number)->text;
    return text.starts_with('"') && std::ranges::count(text, '"') == 2 &&
           parse_number(text.substr(1, text.rfind('"') - 1));
  });
  const bool counts_rows = is_index(take_column(*table, false));
  const bool has_labels =
      quotes_only_first || (count(headings) + 1 == width && (has_corner || counts_rows));
  const bool names_each = count(headings) + (has_labels ? 1 : 0) == width;
  const std::vector<int> order = column_order(headings);
  for (RowOfNumbers& row : rows) {
    if (has_labels) row.values.erase(row.values.begin());
    const std::vector<double> written = row.values;
    for (int i = 0; names_each && i < count(order); ++i) row.values[i] = written[order[i]];
  }
}

/// "1,250" is 1.25 in one country and 1250 in another.
void refuse_doubtful_commas(const PrintedText& printed, std::string_view name) {
  const PrintedNumber* doubtful = nullptr;
  for (const PrintedNumber& number : printed.numbers) {
    if (number.mark != ',') continue;
    if (number.last_place != -3 || std::abs(number.value) < 1 || std::abs(number.value) >= 1000)
      return;
    doubtful = &number;
  }
  if (doubtful != nullptr)
    throw error_at_line(name, printed.lines[doubtful->line].number,
                        "a comma here could mark decimals or thousands; save the numbers with a "
                        "decimal point and no separator");
}

/// The first table in the file that `fits`. `wanted` says what would.
DenseRows read_table(const NamedText& file, const std::function<bool(int, int)>& fits,
                     std::string_view wanted) {
  std::vector<DenseRows> tables;
  RowsOfNumbers rows;
  if (is_matrix_market(file.text)) {
    tables.push_back(read_matrix_market(file.text, file.name));
    if (fits(count(tables[0]), count(tables[0][0]))) return tables[0];
  } else {
    for (const PrintedText& printed : scan_numbers(file.text, file.name)) {
      refuse_spreadsheet_errors(printed, file.name);
      rows = rows_in(printed, file.name);
      follow_headings(printed, rows);
      for (DenseRows& table : tables_in(rows)) {
        if (fits(count(table), count(table[0]))) {
          refuse_doubtful_commas(printed, file.name);
          return table;
        }
        tables.push_back(std::move(table));
      }
    }
  }
  if (!tables.empty())
    throw InputError(fmt::format("{}: it has {} of {}; {}", file.name,
                                 counted(count(tables[0]), "row"),
                                 counted(count(tables[0][0]), "number"), wanted));
  for (const RowOfNumbers& row : rows)
    if (row.values.size() != rows[0].values.size())
      throw error_at_line(
          file.name, row.line,
          fmt::format("this row has {}, and the first has {}; fill every cell, zeros too",
                      counted(count(row.values), "number"), rows[0].values.size()));
  throw error_at_line(file.name, 1,
                      "there are no rows of numbers; give CSV, plain columns or Matrix Market");
}

std::string json_list(std::span<const double> values) {
  std::vector<std::string> items;
  for (const double value : values) items.push_back(all_digits(value));
  return "[" + joined(items, ", ") + "]";
}

}  // namespace

bool looks_like_matrix(const NamedText& file) {
  if (is_matrix_market(file.text)) return true;
  try {
    const PrintedText printed = scan_numbers(file.text, file.name).back();
    const auto rows = std::ranges::count_if(
        printed.lines, [&](const PrintedLine& line) { return is_row(printed, line); });
    // A small matrix may have more lines of title than of numbers.
    return 2 * rows > count(printed.lines) ||
           std::ranges::count_if(printed.lines, [](const PrintedLine& line) {
             return line.count > std::max(line.words, 1) && line.text.find('{') == line.text.npos;
           }) > 1;
  } catch (const InputError&) {
    return false;
  }
}

std::string import_matrix(const NamedText& a_file, const std::optional<NamedText>& b_file,
                          bool equality) {
  const int extra = b_file ? 0 : 1;
  DenseRows a = read_table(
      a_file, [&](int rows, int columns) { return columns == rows + extra; },
      b_file ? "A must be square"
             : "give a square A, and name b's file with --b; or give b as one more column");
  const int n = count(a);
  if (n > max_matrix_rows)
    throw InputError(
        fmt::format("{}: it has {} rows; the limit is {}", a_file.name, n, max_matrix_rows));
  std::vector<double> b;
  if (!b_file)
    b = take_column(a, true);
  else
    for (const std::vector<double>&row : read_table(
             *b_file,
             [&](int rows, int columns) {
               return rows * columns == n && (rows == 1 || columns == 1);
             },
             fmt::format("A has {0}, so give one row or column of {1}", counted(n, "row"), n)))
      b.insert(b.end(), row.begin(), row.end());

  std::vector<std::string> rows;
  std::vector<double> indices;
  bool can_sweep = true;
  for (int i = 0; i < n; ++i) {
    rows.push_back(json_list(a[i]));
    indices.push_back(i);
    can_sweep = can_sweep && a[i][i] != 0;
  }
  return fmt::format(
      R"({{
  "version": {},
  "title": {},
  "matrix": {{
    "A": [{}],
    "b": {}{}
  }},
  "solver": {{"method": "{}"}}
}}
)",
      format_version,
      json_string(valid_utf8(to_utf8(path_from_utf8(a_file.name).stem()).substr(0, 150))),
      joined(rows, ",\n          "), json_list(b),
      equality ? ",\n    \"equality\": " + json_list(indices) : "", can_sweep ? "pgs" : "direct");
}

}  // namespace sweeplab
