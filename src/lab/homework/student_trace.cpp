#include "lab/homework/student_trace.hpp"

#include "base/text.hpp"
#include "lab/homework/number_tables.hpp"
#include "scene/fields.hpp"

namespace sweeplab {

/// "10" beside "8.125" means 10.000, with its zeros dropped. So a value is taken to be as fine as
/// the file's finest, counted in decimals or in significant digits, whichever is the more lenient.
/// But if zeros are kept anywhere, each decimal stands as it is printed.
void set_rounding(StudentTrace& trace, std::span<const PrintedNumber* const> numbers) {
  const int finest = std::ranges::min(numbers, {}, &PrintedNumber::last_place)->last_place;
  const int most_digits = std::ranges::max(numbers, {}, &PrintedNumber::digits)->digits;
  const bool keeps_zeros = std::ranges::any_of(numbers, &PrintedNumber::is_padded);
  auto next = numbers.begin();
  for (StudentTrace::Line& line : trace.lines)
    for (const double value : line.c) {
      const PrintedNumber& number = **next++;
      const int by_digits = value == 0 ? finest : number.last_place + number.digits - most_digits;
      const bool stands = keeps_zeros && number.mark != 0 && (value != 0 || number.last_place < -1);
      line.rounding.push_back(
          0.5001 * std::pow(10, stands ? number.last_place : std::max(finest, by_digits)));
    }
}

namespace {

/// Turns each grid into the traces that it could be.
class TraceReader {
 public:
  explicit TraceReader(int rows) : rows_(rows) {}

  void read(const PrintedText& printed) {
    printed_ = &printed;
    headed_sweeps_ = find_headed_sweeps(printed);
    const std::vector<NumberGrid> grids = find_grids(printed, rows_);
    for (const NumberGrid& grid : grids) {
      if (grid.width > rows_ && !may_have_other_columns(grid, grids)) continue;
      for (const bool transposed : {false, true}) {
        NumberGrid turned = transposed ? grid.transposed() : grid;
        read_grid(turned, transposed);
        if (turned.height() == 1 || !starts_with_indices(turned)) continue;
        turned.cells.erase(turned.cells.begin(), turned.cells.begin() + turned.width);
        read_grid(turned, transposed);
      }
    }
  }

  std::vector<StudentTrace> traces;

 private:
  const PrintedNumber& number(int place) const { return printed_->numbers[place]; }

  static std::vector<int> column_of(const NumberGrid& grid, int column) {
    std::vector<int> places(grid.height());
    for (int row = 0; row < grid.height(); ++row) places[row] = grid.at(row, column);
    return places;
  }

  bool may_have_other_columns(const NumberGrid& wide, std::span<const NumberGrid> all) const {
    // Short lines can be joined into almost any width, so the sweeps must be numbered.
    if (wide.is_wrapped && sweeps_in(wide.counters, wide).empty() &&
        !is_counter(column_of(wide, 0), 2))
      return false;
    // If labels have picked the forces out of these numbers, there is no need to guess.
    std::vector<int> cells = wide.cells;
    std::ranges::sort(cells);
    return std::ranges::none_of(all, [&](const NumberGrid& exact) {
      return exact.width == rows_ && exact.height() == wide.height() &&
             std::ranges::all_of(exact.cells,
                                 [&](int cell) { return std::ranges::binary_search(cells, cell); });
    });
  }

  bool starts_with_indices(const NumberGrid& grid) const {
    const double first = number(grid.at(0, 0)).value;
    for (int column = 0; column < grid.width; ++column)
      if (number(grid.at(0, column)).value != first + column) return false;
    return first == 0 || first == 1;
  }

  bool is_counter(std::span<const int> places, std::size_t fewest) const {
    for (int i = 0; i < count(places); ++i)
      if (!number(places[i]).is_whole || number(places[i]).value != number(places[0]).value + i)
        return false;
    return places.size() >= fewest;
  }

  /// Nothing unless these numbers could count the grid's sweeps.
  std::vector<int> sweeps_in(std::span<const int> places, const NumberGrid& grid) const {
    std::vector<int> sweeps;
    for (const int place : places) {
      const double sweep = number(place).value;
      if (sweep != std::floor(sweep) || sweep > max_sweeps ||
          sweep < (sweeps.empty() ? 0 : sweeps.back()))
        return {};
      sweeps.push_back(static_cast<int>(sweep));
    }
    return count(sweeps) == grid.height() ? sweeps : std::vector<int>{};
  }

  void read_grid(const NumberGrid& grid, bool transposed) {
    const int others = grid.width - rows_;
    if (others < 0 || others > (transposed ? 1 : most_other_columns)) return;
    // As "sweeplab trace" has them, or else before an error.
    std::vector<int> firsts{others == 2 ? 1 : others};
    for (int first = others; first >= 0; --first)
      if (first != firsts[0]) firsts.push_back(first);
    for (const int first : firsts) {
      if (!transposed && std::ranges::binary_search(headed_sweeps_, grid.at(0, first))) continue;
      if (first < others && is_counter(column_of(grid, first), 3)) continue;
      std::vector<int> sweeps = sweeps_in(grid.counters, grid);
      for (int column = std::min(first, 2) - 1; column >= 0; --column)
        if (auto found = sweeps_in(column_of(grid, column), grid);
            !found.empty() && (column == 0 ? sweeps.empty() : found.front() != found.back()))
          sweeps = std::move(found);
      if (transposed && others > 0 && sweeps.empty()) continue;
      add_trace(grid, first, sweeps, transposed);
    }
  }

  void add_trace(const NumberGrid& grid, int first, std::span<const int> sweeps, bool transposed) {
    constexpr double most_values = 12e6;
    values_ += 1.0 * grid.height() * (rows_ + 10);
    if (values_ > most_values && !traces.empty()) return;
    StudentTrace trace{{}, !sweeps.empty(), transposed, first, grid.width};
    std::vector<const PrintedNumber*> numbers;
    for (int row = 0; row < grid.height(); ++row) {
      StudentTrace::Line& line = trace.lines.emplace_back();
      line.number = printed_->lines[number(grid.at(row, first)).line].number;
      line.sweep = sweeps.empty() ? row : sweeps[row];
      line.is_midway = row + 1 < count(sweeps) && sweeps[row + 1] == line.sweep;
      for (int i = 0; i < rows_; ++i) {
        numbers.push_back(&number(grid.at(row, first + i)));
        line.c.push_back(numbers.back()->value);
      }
    }
    if (!transposed) trace.line_left_out = line_left_out(grid);
    set_rounding(trace, numbers);
    traces.push_back(trace);
    if (number_by_rows(trace)) traces.push_back(std::move(trace));
  }

  /// One in or beside the grid that is nearly a sweep, and so may have a damaged cell; or 0.
  int line_left_out(const NumberGrid& grid) const {
    std::vector<bool> is_used(printed_->lines.size() + 1);
    for (const int cell : grid.cells) is_used[number(cell).line] = true;
    for (int l = 0; l < count(printed_->lines); ++l)
      if (const PrintedLine& line = printed_->lines[l];
          !is_used[l] && (is_used[l + 1] || (l > 0 && is_used[l - 1])) &&
          line.count + 1 == grid.width && line.count > std::max(1, line.words - 1))
        return line.number;
    return 0;
  }

  /// If each line changes one force at most, it may be a row's update rather than a sweep.
  bool number_by_rows(StudentTrace& trace) const {
    const int lines = count(trace.lines);
    if (rows_ == 1 || lines < rows_ || lines % rows_ > 1 ||
        std::ranges::any_of(trace.lines, &StudentTrace::Line::is_midway))
      return false;
    for (int l = 0; l < lines; ++l) {
      StudentTrace::Line& line = trace.lines[l];
      int changes = 0;
      for (int i = 0; i < rows_ && l > 0; ++i)
        changes += std::abs(line.c[i] - trace.lines[l - 1].c[i]) >
                           line.rounding[i] + trace.lines[l - 1].rounding[i]
                       ? 1
                       : 0;
      if (changes > 1) return false;
      const int updates = l + 1 - lines % rows_;
      line.sweep = (updates + rows_ - 1) / rows_;
      line.is_midway = updates % rows_ != 0;
    }
    trace.numbered = true;
    return trace.lines.front().c != trace.lines.back().c;
  }

  int rows_;
  const PrintedText* printed_ = nullptr;
  std::vector<int> headed_sweeps_;
  double values_ = 0;
};

InputError why_unreadable(const PrintedText& printed, std::string_view name, int rows,
                          TraceNouns nouns) {
  const std::string wanted = counted(rows, nouns.value);
  if (printed.numbers.empty())
    return error_at_line(
        name, 1,
        fmt::format("there are no numbers; print the {} after each {}", wanted, nouns.line));
  if (const PrintedLine* line = find_damaged_line(printed, rows))
    return error_at_line(
        name, line->number,
        fmt::format("{} has {}, unlike the lines before it; correct it, or remove the line",
                    in_quotes(trimmed(line->text)), counted(line->count, "number")));
  const PrintedLine& fullest = *std::ranges::max_element(printed.lines, {}, &PrintedLine::count);
  if (fullest.text.find("...") != std::string::npos)
    return error_at_line(name, fullest.number,
                         "\"...\" stands for numbers that were left out; print them all");
  if (!find_headed_sweeps(printed).empty())
    return error_at_line(
        name, fullest.number,
        fmt::format(
            "besides its {}, this line has {}, but the scene has {}; give a column for each",
            nouns.line, counted(fullest.count - 1, "number"), wanted));
  return error_at_line(name, fullest.number,
                       fmt::format("this line has {}, but the scene has {}; print them all after "
                                   "each {}",
                                   counted(fullest.count, "number"), wanted, nouns.line));
}

}  // namespace

std::vector<StudentTrace> read_student_trace(std::string_view text, std::string_view name, int rows,
                                             TraceNouns nouns) {
  const std::vector<PrintedText> scans = scan_numbers(text, name);
  TraceReader reader(rows);
  for (const PrintedText& printed : scans) reader.read(printed);
  // Stray numbers can form a small table too. It must not stand in for a large one that is damaged.
  std::size_t most_used = 0;
  for (const StudentTrace& trace : reader.traces)
    most_used = std::max(most_used, trace.lines.size() * trace.columns);
  const PrintedText& printed = scans.back();
  if (most_used == 0 || (4 * most_used < printed.numbers.size() &&
                         (find_damaged_line(printed, rows) != nullptr ||
                          std::ranges::max(printed.lines, {}, &PrintedLine::count).count < rows)))
    throw why_unreadable(printed, name, rows, nouns);
  return std::move(reader.traces);
}

StudentTrace exact_trace(std::span<const std::vector<double>> iterates) {
  StudentTrace trace{{}, true};
  for (int k = 1; k < count(iterates); ++k)
    trace.lines.push_back({0, k, iterates[k], std::vector<double>(iterates[k].size(), 1e-9)});
  return trace;
}

std::optional<int> first_missing(const StudentTrace& trace, int last) {
  int next = 1;
  for (const StudentTrace::Line& line : trace.lines)
    if (line.sweep == next && !line.is_midway) ++next;
  return next <= last ? std::optional(next) : std::nullopt;
}

std::string describe_reading(const StudentTrace& trace) {
  const int forces = count(trace.lines[0].c);
  const int first = trace.lines[0].sweep;
  const int last = trace.lines.back().sweep;
  return fmt::format(
      "{}, {}, from line {}{}",
      first == last ? fmt::format("sweep {}", last) : fmt::format("sweeps {} to {}", first, last),
      trace.is_transposed ? "each down a column" : "each across a row", trace.lines[0].number,
      trace.columns == forces
          ? ""
          : fmt::format(", with the forces as numbers {} to {} of {}", trace.first_column + 1,
                        trace.first_column + forces, trace.columns));
}

}  // namespace sweeplab
