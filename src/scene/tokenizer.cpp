#include "scene/tokenizer.hpp"

#include "base/cancel.hpp"
#include "base/math.hpp"
#include "base/text.hpp"
#include "scene/value.hpp"

namespace sweeplab {
namespace {

constexpr std::string_view no_break_space = "\u00a0";

bool is_punctuation(char c) {
  return c == '{' || c == '}' || c == '[' || c == ']' || c == ',' || c == ':';
}

/// The length of the space or comment at `at`, or 0 if there is neither.
int blank_length(std::string_view text, int at) {
  const std::string_view rest = text.substr(at);
  if (rest[0] == ' ' || rest[0] == '\n' || rest[0] == '\r' || rest[0] == '\t') return 1;
  if (rest[0] != '/' && rest[0] != no_break_space[0]) return 0;
  if (rest.starts_with(no_break_space)) return count(no_break_space);
  if (rest.starts_with("//")) return count(rest.substr(0, rest.find_first_of("\r\n")));
  if (!rest.starts_with("/*")) return 0;
  const std::size_t close = rest.find("*/", 2);
  if (close == std::string_view::npos)
    throw PlacedError(at, "this comment never ends; close it with */");
  return static_cast<int>(close) + 2;
}

int end_of_string(std::string_view text, int start) {
  for (int at = start + 1; at < count(text) && text[at] != '\n'; ++at) {
    if (text[at] == '"') return at + 1;
    if (text[at] == '\\') ++at;
  }
  throw PlacedError(start, "this text has no closing quote on its line; add \"");
}

int end_of_word(std::string_view text, int at) {
  while (at < count(text) && !is_punctuation(text[at]) && text[at] != '"' &&
         blank_length(text, at) == 0)
    ++at;
  return at;
}

/// The brackets that are open, as indices of their tokens.
using Brackets = std::vector<int>;

/// Refuses what is longer than anything in the format, before a tree has been built for it.
void count_item(std::vector<Token>& tokens, const Brackets& open) {
  Token& bracket = tokens[open.back()];
  const bool in_list = open.size() > 1 && tokens[open[open.size() - 2]].kind == '[';
  const int most = bracket.kind == '[' && !in_list ? max_list_items : max_row_items;
  if (++bracket.items > most)
    throw PlacedError(
        bracket.begin,
        fmt::format("these brackets hold more than the limit of {} items; use fewer", most));
}

void blank_trailing_comma(Tokens& tokens) {
  const int n = count(tokens.list);
  if (n < 2 || tokens.list[n - 1].kind != ',') return;
  const char before = tokens.list[n - 2].kind;
  if (before == '"' || before == 'w' || before == '}' || before == ']')
    tokens.strict[tokens.list[n - 1].begin] = ' ';
}

}  // namespace

Tokens tokenize(std::string_view text) {
  Tokens tokens{{}, std::string(text)};
  Brackets open;
  for (int at = 0; at < count(text);) {
    give_way(1);
    if (const int blank = blank_length(text, at)) {
      std::fill_n(tokens.strict.begin() + at, blank, ' ');
      at += blank;
      continue;
    }
    const char c = text[at];
    if (c == 0) throw PlacedError(at, "this is not a text file; save the scene as UTF-8");
    if (!open.empty() && c != '}' && c != ']' &&
        (tokens.list.back().kind == ',' || open.back() + 1 == count(tokens.list)))
      count_item(tokens.list, open);
    if (c == '{' || c == '[') open.push_back(count(tokens.list));
    if (count(open) > max_nesting)
      throw PlacedError(
          at, fmt::format("brackets nest deeper than the limit of {}; close the earlier ones",
                          max_nesting));
    if (c == '}' || c == ']') {
      if (!open.empty()) open.pop_back();
      blank_trailing_comma(tokens);
    }
    if (count(tokens.list) == max_tokens)
      throw PlacedError(
          at,
          fmt::format("the file has more than the limit of {} values and marks; make it smaller",
                      max_tokens));
    if (is_punctuation(c))
      tokens.list.push_back({c, at, at + 1});
    else if (c == '"')
      tokens.list.push_back({c, at, end_of_string(text, at)});
    else
      tokens.list.push_back({'w', at, end_of_word(text, at)});
    at = tokens.list.back().end;
  }
  return tokens;
}

}  // namespace sweeplab
