#include "lab/homework/number_tables.hpp"

#include <functional>
#include <map>

#include "base/cancel.hpp"
#include "base/math.hpp"
#include "base/text.hpp"

namespace sweeplab {
namespace {

/// Numbers whose labels have one stem, in the text's order.
struct Stream {
  std::vector<int> numbers;
  std::vector<int> indices;
};
using Streams = std::map<std::string, Stream>;

void add_to(Streams& streams, const Label& label, int number) {
  Stream& stream = streams[label.stem];
  stream.numbers.push_back(number);
  stream.indices.push_back(label.index);
}

/// A word labels the rest of its line or, if it `lasts`, all up to the next word.
Streams by_words(const PrintedText& printed, bool lasts) {
  Streams streams;
  for (int i = 0; i < count(printed.numbers); ++i) {
    const PrintedNumber& number = printed.numbers[i];
    add_to(streams, printed.labels[lasts || number.label_is_on_its_line ? number.label : 0], i);
  }
  return streams;
}

/// Where each cell of a line begins. A space stands for any run of spaces.
std::vector<int> cell_starts(std::string_view line, char separator) {
  std::vector<int> starts;
  if (separator != ' ') starts.push_back(0);
  line = line.substr(0, line.find_last_not_of(" \t\r\\,;|") + 1);
  bool quoted = false;
  for (int i = 0; i < count(line); ++i) {
    if (separator == ' ' && line[i] != ' ' && line[i] != '#' && (i == 0 || line[i - 1] == ' '))
      starts.push_back(i);
    quoted = quoted != (line[i] == '"');
    if (separator != ' ' && line[i] == separator && !quoted) starts.push_back(i + 1);
  }
  return starts;
}

struct Heading {
  char separator = ' ';
  std::vector<Label> labels;

  Heading() = default;
  explicit Heading(std::string_view line) {
    for (const char other : {',', '|', ';', '\t'})
      if (line.find(other) != line.npos) separator = other;
    const std::vector<int> starts = cell_starts(line, separator);
    for (int i = 0; i < count(starts); ++i)
      labels.push_back(label_of(
          line.substr(starts[i], i + 1 < count(starts) ? starts[i + 1] - starts[i] : line.npos)));
    // A heading that is only an index is still apart from the numbers that have none.
    for (Label& label : labels)
      if (label.stem.empty() && label.index >= 0) label.stem = "#";
  }

  /// The cells that it heads, without a first that names the row; none if it does not fit the line.
  std::vector<int> cells_of(const PrintedLine& line) const {
    std::vector<int> starts = cell_starts(line.text, separator);
    if (count(starts) == count(labels) + 1) starts.erase(starts.begin());
    const bool fits = !labels.empty() && starts.size() == labels.size() && line.count >= line.words;
    return fits ? starts : std::vector<int>{};
  }
};

Streams by_headings(const PrintedText& printed) {
  Streams streams;
  Heading heading;
  for (int l = 0; l < count(printed.lines); ++l) {
    const PrintedLine& line = printed.lines[l];
    const bool opens_block = l == 0 || printed.lines[l - 1].number < line.number - 1 ||
                             !printed.lines[l - 1].is_mostly_numbers();
    if (line.count == 0 || (opens_block && line.words <= 1 && printed.counts_up(line))) {
      Heading next(line.text);
      if (l + 1 < count(printed.lines) && !next.cells_of(printed.lines[l + 1]).empty()) {
        heading = std::move(next);
        continue;
      }
    }
    const std::vector<int> starts = heading.cells_of(line);
    for (int i = line.first; i < line.first + line.count && !starts.empty(); ++i)
      if (const auto cell =
              std::ranges::upper_bound(starts, printed.numbers[i].column) - starts.begin();
          cell > 0)
        add_to(streams, heading.labels[cell - 1], i);
  }
  return streams;
}

/// For words that change from line to line, or stand between the numbers as units do.
Streams by_full_lines(const PrintedText& printed, int forces) {
  Streams streams;
  if (find_damaged_line(printed, forces) != nullptr) return streams;
  for (const PrintedLine& line : printed.lines)
    for (int i = 0; line.count >= forces && 2 * line.count >= line.words && i < line.count; ++i)
      add_to(streams, {}, line.first + i);
  return streams;
}

/// For a number to a line, after its index: as pandas prints a Series, or as "sweep, row, force".
/// Each such line has so many `words`, as the one in "contact 0: 10".
Stream by_indices_beside(const PrintedText& printed, int words) {
  Stream stream;
  for (const PrintedLine& line : printed.lines) {
    if (line.words != words || line.count < 2 || line.count > 3) continue;
    const PrintedNumber& index = printed.numbers[line.first + line.count - 2];
    if (!index.is_whole || !(std::abs(index.value) < 1e9)) return {};
    stream.numbers.push_back(line.first + line.count - 1);
    stream.indices.push_back(static_cast<int>(index.value));
  }
  return stream;
}

bool names_the_sweep(std::string_view stem) {
  return stem == "k" || stem == "it" || stem == "step" || stem == "frame" ||
         stem.starts_with("iter") || stem.starts_with("sweep");
}

class GridFinder {
 public:
  GridFinder(const PrintedText& printed, int forces) : printed_(printed), forces_(forces) {}

  void search(const Streams& streams) {
    constexpr int most_streams = 8;
    std::vector<const Stream*> largest;
    counters_ = nullptr;
    for (const auto& [stem, stream] : streams) {
      if (count(stream.numbers) >= forces_) largest.push_back(&stream);
      if (names_the_sweep(stem) &&
          (counters_ == nullptr || stream.numbers.size() > counters_->numbers.size()))
        counters_ = &stream;
    }
    std::ranges::stable_sort(largest, std::greater{},
                             [](const Stream* one) { return one->numbers.size(); });
    largest.resize(std::min(count(largest), most_streams));
    for (const Stream* stream : largest) {
      throw_if_cancelled();
      stream_ = stream;
      cut_by_indices();
      cut_where([&](int i) { return number(i).line != number(i + 1).line; });
      cut_where([&](int i) { return number(i).ends_list; });
      cut_where([&](int i) { return number(i).ends_tuple; });
      join_blocks();
      if (size() % forces_ == 0 && is_one_list()) offer({forces_, stream->numbers, {}, true});
    }
  }

  void search_by_indices(const Stream& stream) {
    stream_ = &stream;
    counters_ = nullptr;
    if (size() > 0 &&
        std::ranges::max(stream.indices) - std::ranges::min(stream.indices) + 1 == forces_)
      cut_by_indices();
  }

  std::vector<NumberGrid> grids;

 private:
  int size() const { return count(stream_->numbers); }
  const PrintedNumber& number(int i) const { return printed_.numbers[stream_->numbers[i]]; }

  void offer(NumberGrid grid) {
    const auto holds_forces = [&](int side, int others) {
      return side >= forces_ && side <= forces_ + others;
    };
    if (!holds_forces(grid.width, most_other_columns) && !holds_forces(grid.height(), 1)) return;
    if (counters_ != nullptr && counters_ != stream_) grid.counters = counters_->numbers;
    const auto is_same = [&](const NumberGrid& other) {
      return other.width == grid.width && other.cells == grid.cells &&
             (other.counters == grid.counters || grid.counters.empty());
    };
    if (std::ranges::none_of(grids, is_same)) grids.push_back(std::move(grid));
  }

  void cut_by_indices() {
    std::map<int, std::vector<int>> columns;
    for (int i = 0; i < size(); ++i) columns[stream_->indices[i]].push_back(stream_->numbers[i]);
    NumberGrid grid{count(columns.begin()->second), {}};
    for (const auto& [index, column] : columns) {
      if (index < 0 || count(column) != grid.width) return;
      grid.cells.insert(grid.cells.end(), column.begin(), column.end());
    }
    offer(grid.transposed());
  }

  void cut_where(const std::function<bool(int)>& ends_after) {
    std::vector<int> ends;
    for (int i = 0; i < size(); ++i)
      if (i + 1 == size() || ends_after(i)) ends.push_back(i + 1);
    const auto has_rows_of = [&](int width) {
      for (int end = width; end < size(); end += width)
        if (!std::ranges::binary_search(ends, end)) return false;
      return size() % width == 0;
    };
    const bool is_even = has_rows_of(ends[0]) && count(ends) * ends[0] == size();
    if (is_even && (ends.size() > 1 || is_one_list())) offer({ends[0], stream_->numbers});
    if (ends[0] >= forces_ && is_even) return;
    for (int width = forces_; width <= forces_ + most_other_columns; ++width)
      if (has_rows_of(width) && (width == forces_ || width < size()))
        offer({width, stream_->numbers, {}, true});
  }

  /// Whether nothing parts the numbers: they are on one line, or in one pair of brackets.
  bool is_one_list() const {
    for (int i = 0; i + 1 < size(); ++i)
      if (number(i).ends_list) return false;
    return number(0).line == number(size() - 1).line || number(size() - 1).ends_list;
  }

  /// A table that is too wide for a terminal is printed in blocks, one under another.
  void join_blocks() {
    std::vector<std::vector<int>> rows;
    int row = 0;
    int blocks = 1;
    for (int i = 0; i < size(); ++i) {
      const int lines_on = i == 0 ? 0
                                  : printed_.lines[number(i).line].number -
                                        printed_.lines[number(i - 1).line].number;
      if (lines_on > 1 && row + 1 != count(rows)) return;
      row = lines_on > 1 ? 0 : row + lines_on;
      blocks += lines_on > 1 ? 1 : 0;
      if (row == count(rows)) rows.emplace_back();
      rows[row].push_back(stream_->numbers[i]);
    }
    if (blocks == 1 || rows.size() == 1) return;
    NumberGrid grid{count(rows[0]), {}};
    for (const std::vector<int>& cells : rows) {
      if (count(cells) != grid.width) return;
      grid.cells.insert(grid.cells.end(), cells.begin(), cells.end());
    }
    offer(std::move(grid));
  }

  const PrintedText& printed_;
  int forces_;
  const Stream* stream_ = nullptr;
  const Stream* counters_ = nullptr;
};

}  // namespace

NumberGrid NumberGrid::transposed() const {
  NumberGrid turned{height(), {}, counters, is_wrapped};
  for (int column = 0; column < width; ++column)
    for (int row = 0; row < height(); ++row) turned.cells.push_back(at(row, column));
  return turned;
}

std::vector<NumberGrid> find_grids(const PrintedText& printed, int forces) {
  GridFinder finder(printed, forces);
  finder.search(by_headings(printed));
  finder.search(by_words(printed, false));
  finder.search(by_words(printed, true));
  finder.search(by_full_lines(printed, forces));
  for (const int words : {0, 1}) finder.search_by_indices(by_indices_beside(printed, words));
  return std::move(finder.grids);
}

std::vector<int> find_headed_sweeps(const PrintedText& printed) {
  for (const auto& [stem, stream] : by_headings(printed))
    if (names_the_sweep(stem) && stream.indices[0] < 0 && stream.numbers.size() > 1 &&
        std::ranges::all_of(stream.numbers, [&](int i) { return printed.numbers[i].is_whole; }))
      return stream.numbers;
  return {};
}

const PrintedLine* find_damaged_line(const PrintedText& printed, int forces) {
  const PrintedLine* first = nullptr;
  for (const PrintedLine& line : printed.lines) {
    if (!line.is_mostly_numbers()) continue;
    if (first == nullptr && line.count >= forces && !printed.counts_up(line)) first = &line;
    if (first != nullptr && line.count != first->count && 2 * line.count > first->count)
      return &line;
  }
  return nullptr;
}

}  // namespace sweeplab
