#include "scene/markup/passages.hpp"

#include <utility>

#include "base/errors.hpp"
#include "base/text.hpp"

namespace sweeplab {
namespace {

/// The length of the marked passage that `text` starts with, marks included, or 0. A single dollar
/// or a pair of stars must hug what it marks, so "$5 and $6" is left alone.
std::size_t marked_length(std::string_view text, std::string_view mark) {
  if (!text.starts_with(mark)) return 0;
  std::size_t close = text.find(mark, mark.size() + 1);
  while (close != text.npos && text[close - 1] == '\\') close = text.find(mark, close + 1);
  if (close == text.npos) return 0;
  const std::size_t end = close + mark.size();
  const bool hugs = text[mark.size()] != ' ' && text[close - 1] != ' ' &&
                    text.find_first_of("0123456789", end) != end;
  return hugs || mark == "$$" ? end : 0;
}

Passage passage_of(std::string_view marked, std::string_view mark) {
  const std::string inside(marked.substr(mark.size(), marked.size() - 2 * mark.size()));
  if (mark == "**") return {Passage::Kind::term, inside};
  try {
    return {mark == "$" ? Passage::Kind::formula : Passage::Kind::display, inside,
            read_formula(inside)};
  } catch (const InputError& error) {
    return {Passage::Kind::words, std::string(marked), {}, error.what()};
  }
}

}  // namespace

std::vector<Passage> read_passages(std::string_view marked_up) {
  std::vector<Passage> passages;
  std::string words;
  const auto end_words = [&] {
    if (!words.empty()) passages.push_back({Passage::Kind::words, std::exchange(words, {})});
  };
  while (!marked_up.empty()) {
    const std::string_view mark = marked_up.starts_with("$$")  ? "$$"
                                  : marked_up.starts_with('$') ? "$"
                                                               : "**";
    if (const std::size_t length = marked_length(marked_up, mark); length > 0) {
      end_words();
      passages.push_back(passage_of(marked_up.substr(0, length), mark));
      marked_up.remove_prefix(length);
      continue;
    }
    if (marked_up.starts_with("\\$")) marked_up.remove_prefix(1);
    words += marked_up.front();
    marked_up.remove_prefix(1);
  }
  end_words();
  return passages;
}

std::string as_text(const std::vector<Passage>& passages) {
  std::string text;
  for (const Passage& passage : passages)
    text += passage.formula.empty() ? passage.text : as_text(passage.formula);
  return text;
}

}  // namespace sweeplab
