#include "app/editing/text_buffer.hpp"

#include <algorithm>

#include "base/math.hpp"
#include "base/text.hpp"

namespace sweeplab {
namespace {

bool is_inside_character(std::string_view text, int place) {
  return place > 0 && place < count(text) &&
         ((text[place] & 0xc0) == 0x80 || text.substr(place - 1, 2) == "\r\n");
}

bool is_word_letter(char c) {
  return (c & 0x80) != 0 || c == '_' || (c >= '0' && c <= '9') ||
         ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

int next_place(std::string_view text, int place, bool forwards, bool by_word) {
  const int direction = forwards ? 1 : -1;
  const auto can_move = [&] { return forwards ? place < count(text) : place > 0; };
  const auto meets_letter = [&] { return is_word_letter(text[forwards ? place : place - 1]); };
  if (by_word) {
    while (can_move() && !meets_letter()) place += direction;
    while (can_move() && meets_letter()) place += direction;
    return place;
  }
  if (can_move()) place += direction;
  while (is_inside_character(text, place)) place += direction;
  return place;
}

int start_of_line(std::string_view text, int place) {
  return static_cast<int>(text.substr(0, place).rfind('\n') + 1);
}

}  // namespace

void TextBuffer::keep_within(std::string_view text) {
  caret_ = std::min(caret_, count(text));
  anchor_ = std::min(anchor_, count(text));
}

void TextBuffer::move_to(int place, bool selecting) {
  caret_ = place;
  if (!selecting) anchor_ = place;
  is_mid_word_ = false;
}

void TextBuffer::move(std::string_view text, bool forwards, bool by_word, bool selecting) {
  if (!selecting && low() < high()) return move_to(forwards ? high() : low(), false);
  move_to(next_place(text, caret_, forwards, by_word), selecting);
}

void TextBuffer::select_word(std::string_view text, int place) {
  move_to(place, false);
  while (anchor_ > 0 && is_word_letter(text[anchor_ - 1])) --anchor_;
  while (caret_ < count(text) && is_word_letter(text[caret_])) ++caret_;
}

void TextBuffer::replace(std::string& text, int begin, int end, std::string_view with) {
  constexpr std::size_t most_edits = 2000;
  if (text.substr(begin, end - begin) == with) return move_to(end, false);
  const bool is_letter = with.size() == 1 && is_word_letter(with[0]);
  if (is_letter && is_mid_word_ && begin == end && !undo_.empty())
    undo_.back().inserted += with;
  else
    undo_.push_back({begin, text.substr(begin, end - begin), std::string(with)});
  if (undo_.size() > most_edits) undo_.erase(undo_.begin());
  redo_.clear();
  text.replace(begin, end - begin, with);
  move_to(begin + count(with), false);
  is_mid_word_ = is_letter;
}

void TextBuffer::insert(std::string& text, std::string_view typed) {
  replace(text, low(), high(), typed);
}

void TextBuffer::erase(std::string& text, bool forwards, bool by_word) {
  if (low() == high()) move(text, forwards, by_word, true);
  insert(text, "");
}

void TextBuffer::break_line(std::string& text) {
  const int start = start_of_line(text, low());
  const std::string line = text.substr(start, low() - start);
  insert(text, (text.find("\r\n") != std::string::npos ? "\r\n" : "\n") +
                   line.substr(0, line.find_first_not_of(" \t")));
}

void TextBuffer::indent(std::string& text, bool back) {
  if (!back && low() == high()) return insert(text, "  ");
  const bool has_selection = low() < high();
  const int begin = start_of_line(text, low());
  // A selection that ends at the start of a line does not touch that line.
  const int end =
      static_cast<int>(std::min(text.find('\n', high() - (has_selection ? 1 : 0)), text.size()));
  std::vector<std::string> lines;
  for (const std::string_view line :
       split(std::string_view(text).substr(begin, end - begin), '\n')) {
    const std::size_t spaces = std::min({line.find_first_not_of(' '), line.size(), std::size_t{2}});
    lines.push_back(back ? std::string(line.substr(spaces))
                         : (line.empty() ? "" : "  ") + std::string(line));
  }
  const int from_end = end - caret_;
  replace(text, begin, end, joined(lines, "\n"));
  if (has_selection)
    anchor_ = begin;
  else
    move_to(std::max(begin, caret_ - from_end), false);
}

void TextBuffer::travel(std::string& text, std::vector<Edit>& from, std::vector<Edit>& to) {
  if (from.empty() || from.back().at > count(text)) return;
  Edit& edit = to.emplace_back(std::move(from.back()));
  from.pop_back();
  text.replace(edit.at, edit.inserted.size(), edit.removed);
  std::swap(edit.inserted, edit.removed);
  move_to(edit.at + count(edit.inserted), false);
}

}  // namespace sweeplab
