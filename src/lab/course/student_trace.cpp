#include "lab/course/student_trace.hpp"

#include "base/errors.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "scene/fields.hpp"

namespace sweeplab {
namespace {

constexpr std::size_t max_cells = 3'000'000;

using Cells = std::vector<std::string>;

/// The cells of one line, without quotes, outer spaces or empty cells at the end.
Cells cells_of(std::string_view line, char separator) {
  Cells cells(1);
  bool quoted = false;
  for (const char c : line) {
    if (c == '"')
      quoted = !quoted;
    else if (c != separator || quoted)
      cells.back() += c;
    else if (cells.size() < max_cells && (separator != ' ' || !cells.back().empty()))
      cells.emplace_back();
  }
  for (std::string& cell : cells) cell = folded(cell);
  while (!cells.empty() && cells.back().empty()) cells.pop_back();
  return cells;
}

std::optional<double> number_in(const std::string& cell) {
  // A trace that blew up is still worth comparing, up to that line.
  for (const char* blown : {"nan", "-nan", "inf", "-inf"})
    if (cell == blown) return std::numeric_limits<double>::quiet_NaN();
  return parse_number(replaced(cell, ",", "."));
}

bool is_data(const Cells& cells) {
  const auto numbers = std::ranges::count_if(
      cells, [](const std::string& cell) { return number_in(cell).has_value(); });
  return numbers > 0 && 2 * numbers >= count(cells) - std::ranges::count(cells, "");
}

/// The separator that finds numbers on the most lines. A comma comes last, since it may be a
/// decimal mark, and loses a tie.
char choose_separator(std::span<const std::string_view> lines, int rows) {
  char best = ',';
  std::ptrdiff_t most = 0;
  for (const char separator : {';', '\t', '|', ' ', ','}) {
    const auto good = std::ranges::count_if(
        lines.first(std::min<std::size_t>(lines.size(), 200)), [&](std::string_view line) {
          const Cells cells = cells_of(line, separator);
          const bool comma_and_space =
              separator == ' ' && std::ranges::any_of(cells, [](const std::string& cell) {
                return cell.ends_with(',');
              });
          return count(cells) >= std::max(rows, separator == ',' ? 1 : 2) && !comma_and_space &&
                 is_data(cells);
        });
    if (good > most) std::tie(most, best) = std::pair(good, separator);
  }
  return best;
}

/// i, if the heading is like "c3", "c_3", "λ[3]" or "lambda3 (N)".
std::optional<double> force_index(std::string_view heading) {
  const std::size_t digits = heading.find_first_of("0123456789");
  if (digits == std::string_view::npos) return std::nullopt;
  const std::string_view symbol = heading.substr(0, std::min(digits, heading.find_first_of("_[(")));
  for (const std::string_view known : {"c", "λ", "lambda", "lam", "l", "x", "f", "force"})
    if (symbol == known)
      return parse_number(
          heading.substr(digits, heading.find_first_not_of("0123456789", digits) - digits));
  return std::nullopt;
}

/// ",0,1,2", as pandas heads a table whose columns have no names.
bool is_bare_index_heading(const Cells& cells, int rows) {
  bool matches = count(cells) == rows + 1 && cells[0].empty();
  for (int i = 0; matches && i < rows; ++i) matches = cells[i + 1] == std::to_string(i);
  return matches;
}

struct Columns {
  std::optional<int> sweep;
  std::vector<int> forces;
};

Columns columns_from_heading(const Cells& heading) {
  Columns columns;
  std::vector<std::pair<double, int>> forces;
  for (int i = 0; i < count(heading); ++i) {
    if (const auto index = force_index(heading[i])) forces.emplace_back(*index, i);
    if (heading[i] == "k" || heading[i].starts_with("sweep") || heading[i].starts_with("iter") ||
        heading[i] == "step")
      columns.sweep = i;
  }
  std::ranges::sort(forces);
  for (const auto& force : forces) columns.forces.push_back(force.second);
  return columns;
}

/// With no usable heading: the forces alone, or after a sweep number, perhaps with an error last,
/// or laid out as "sweeplab trace" prints them.
Columns columns_from_width(const Cells& first_line, int rows) {
  const int margin = static_cast<int>(
      std::ranges::find_if(first_line, [](const std::string& cell) { return !cell.empty(); }) -
      first_line.begin());
  const int extra = count(first_line) - margin - rows;
  Columns columns;
  if (extra < 0 || extra > 3) return columns;
  if (extra > 0) columns.sweep = margin;
  for (int i = 0; i < rows; ++i) columns.forces.push_back(margin + (extra == 2 ? 1 : extra) + i);
  return columns;
}

/// How a number was printed: the power of ten of its last digit, and its significant digits.
struct Printing {
  int last_place = 0;
  int digits = 0;
};

Printing printing_of(std::string_view cell) {
  const std::size_t exponent = std::min(cell.find('e'), cell.size());
  const std::string_view mantissa = cell.substr(0, exponent);
  const std::size_t point = mantissa.find_first_of(".,");
  const std::size_t first = std::min(mantissa.find_first_of("123456789"), mantissa.size());
  const double power =
      exponent < cell.size()
          ? std::clamp(parse_number(cell.substr(exponent + 1)).value_or(0), -300.0, 300.0)
          : 0;
  return {static_cast<int>(power) -
              (point == std::string_view::npos ? 0 : count(mantissa.substr(point + 1))),
          static_cast<int>(std::ranges::count_if(mantissa.substr(first),
                                                 [](char c) { return c >= '0' && c <= '9'; }))};
}

/// "10" beside "8.125" means 10.000, with its zeros dropped. So a value is taken to be as fine as
/// the file's finest, counted in decimals or in significant digits, whichever is the more lenient.
void set_rounding(StudentTrace& trace, std::span<const Printing> printings) {
  const int finest = std::ranges::min(printings, {}, &Printing::last_place).last_place;
  const int most_digits = std::ranges::max(printings, {}, &Printing::digits).digits;
  const Printing* printing = printings.data();
  for (StudentTrace::Line& line : trace.lines)
    for (const double value : line.c) {
      const int by_digits =
          value == 0 ? finest : printing->last_place + printing->digits - most_digits;
      line.rounding.push_back(0.5001 * std::pow(10, std::max(finest, by_digits)));
      ++printing;
    }
}

/// Takes in a file's lines one by one: first any titles and headings, and then the sweeps.
class TraceReader {
 public:
  TraceReader(std::string_view name, int rows) : name_(name), rows_(rows) {}

  void read_line(int number, const Cells& cells) {
    number_ = number;
    if (cells.empty() ||
        (!trace_.lines.empty() && (cells[0].starts_with('#') || cells == heading_)))
      return;
    if (trace_.lines.empty()) {
      if (read_preamble(cells)) return;
      choose_columns(cells);
    }
    read_sweep(cells);
  }

  StudentTrace finish() {
    if (printings_.empty())
      throw error_at_line(name_, 1,
                          fmt::format("no line has the scene's {}; give a line for each sweep",
                                      counted(rows_, "force")));
    set_rounding(trace_, printings_);
    return std::move(trace_);
  }

 private:
  [[noreturn]] void refuse(const std::string& message) const {
    throw error_at_line(name_, number_, message);
  }

  /// False if this is the first line of numbers instead.
  bool read_preamble(const Cells& cells) {
    if (is_bare_index_heading(cells, rows_)) {
      heading_ = {""};
      for (int i = 0; i < rows_; ++i) heading_.push_back(fmt::format("c{}", i));
      return true;
    }
    if (count(cells) >= rows_ && !cells[0].starts_with('#') && is_data(cells)) return false;
    if (!columns_from_heading(cells).forces.empty()) heading_ = cells;
    if (count(cells) > 1 &&
        std::ranges::all_of(cells, [](const auto& cell) { return number_in(cell).has_value(); }))
      refuse(fmt::format("this line has {}, but the scene has {}; give a column for each",
                         counted(count(cells), "number"), counted(rows_, "force")));
    return true;
  }

  void choose_columns(const Cells& first_line) {
    columns_ =
        heading_.empty() ? columns_from_width(first_line, rows_) : columns_from_heading(heading_);
    if (count(columns_.forces) != rows_)
      refuse(
          fmt::format("the columns do not match the scene's {}; head them sweep, c0, c1 and so on",
                      counted(rows_, "force")));
    if (std::ranges::find(heading_, "row") != heading_.end())
      refuse("this has a line for each row update; give a line for each sweep");
    trace_.numbered = columns_.sweep.has_value();
  }

  double read_cell(const Cells& cells, int column) {
    const std::string cell = column < count(cells) ? cells[column] : "";
    const auto value = number_in(cell);
    if (!value)
      refuse(
          fmt::format("column {} holds {}, which is not a number; correct it, or remove the line",
                      column + 1, in_quotes(cell)));
    seen_point_ = seen_point_ || cell.find('.') != std::string::npos;
    seen_comma_ = seen_comma_ || cell.find(',') != std::string::npos;
    if (seen_point_ && seen_comma_)
      refuse(fmt::format(
          "{} mixes decimal points and commas in one file; use one, and no thousands separators",
          in_quotes(cell)));
    return *value;
  }

  void read_sweep(const Cells& cells) {
    const double sweep = columns_.sweep ? read_cell(cells, *columns_.sweep) : count(trace_.lines);
    if (sweep != std::floor(sweep) || sweep > max_sweeps ||
        sweep <= (trace_.lines.empty() ? -1 : trace_.lines.back().sweep))
      refuse(
          fmt::format("{} cannot be the next sweep; number the sweeps upwards, or head the columns "
                      "sweep, c0, c1 and so on",
                      all_digits(sweep)));
    trace_.lines.push_back({number_, static_cast<int>(sweep), {}, {}});
    for (const int column : columns_.forces) {
      trace_.lines.back().c.push_back(read_cell(cells, column));
      printings_.push_back(printing_of(cells[column]));
    }
    if (printings_.size() > max_cells)
      refuse("the file has over three million forces; keep the first sweeps only");
  }

  std::string_view name_;
  int rows_;
  int number_ = 0;
  StudentTrace trace_;
  Cells heading_;
  Columns columns_;
  std::vector<Printing> printings_;
  bool seen_point_ = false;
  bool seen_comma_ = false;
};

}  // namespace

StudentTrace read_student_trace(std::string_view text, std::string_view name, int rows) {
  if (std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r')) > 2 * max_sweeps)
    throw error_at_line(name, 1, "the file has over two million lines; keep the first sweeps only");
  const std::vector<std::string_view> lines = lines_of(text);
  const char separator = choose_separator(lines, rows);
  TraceReader reader(name, rows);
  for (int i = 0; i < count(lines); ++i) reader.read_line(i + 1, cells_of(lines[i], separator));
  return reader.finish();
}

}  // namespace sweeplab
