#include "app/editing/wrapped_text.hpp"

#include <algorithm>

#include "base/math.hpp"
#include "base/text.hpp"

namespace sweeplab {
namespace {

/// The first byte of a character has all of its width.
int columns_in(char byte) { return byte == '\t' ? 4 : (byte & 0xc0) == 0x80 ? 0 : 1; }

}  // namespace

WrappedText::WrappedText(std::string_view text, int columns) : text_(text) {
  int begin = 0;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    add_line(begin, begin + count(line) - (line.ends_with('\r') ? 1 : 0), ++number,
             std::max(columns, 12));
    begin += count(line) + 1;
  }
}

void WrappedText::add_line(int begin, int end, int line, int columns) {
  const auto spaces = static_cast<int>(
      std::min<std::size_t>(text_.substr(begin, end - begin).find_first_not_of(' '), end - begin));
  Row row{begin, end, line};
  int after_space = begin;
  for (int place = begin, column = 0; place < end; ++place) {
    column += columns_in(text_[place]);
    if (column > columns) {
      const int fold = after_space > std::max(row.begin, begin + spaces) ? after_space : place;
      rows_.push_back({row.begin, fold, line, row.indent, row.starts_line, false});
      row = {fold, end, line, std::min(spaces + 2, columns / 3), false};
      place = fold;
      column = row.indent + columns_in(text_[place]);
    }
    if (text_[place] == ' ') after_space = place + 1;
  }
  rows_.push_back(row);
}

int WrappedText::row_of(int place) const {
  return static_cast<int>(std::ranges::upper_bound(rows_, place, {}, &Row::begin) - rows_.begin()) -
         1;
}

int WrappedText::column_of(const Row& row, int place) const {
  int column = row.indent;
  for (int at = row.begin; at < std::min(place, row.end); ++at) column += columns_in(text_[at]);
  return column;
}

int WrappedText::place_at(int index, double column) const {
  if (index < 0 || index >= count(rows_)) return index < 0 ? 0 : count(text_);
  const Row& row = rows_[index];
  int place = row.begin;
  for (int at = row.begin, reached = row.indent; at < row.end; reached += columns_in(text_[at++])) {
    if (columns_in(text_[at]) == 0) continue;
    place = at;
    if (column < reached + columns_in(text_[at]) / 2.0) return place;
  }
  return row.ends_line ? row.end : place;
}

}  // namespace sweeplab
