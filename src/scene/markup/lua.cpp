#include "scene/markup/lua.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace sweeplab {
namespace {

bool is_in_lua_name(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_';
}

/// Of the [[…]] or [=[…]=] that `text` starts with; or else 0.
std::size_t long_bracket_length(std::string_view text) {
  const std::size_t second = text.find_first_not_of('=', 1);
  if (!text.starts_with('[') || second == text.npos || text[second] != '[') return 0;
  const std::size_t end = text.find("]" + std::string(second - 1, '=') + "]");
  return end == text.npos ? text.size() : end + second + 1;
}

CodePiece first_piece(std::string_view text) {
  using Kind = CodePiece::Kind;
  if (text.starts_with("--")) {
    const std::size_t length = long_bracket_length(text.substr(2));
    return {text.substr(0, length > 0 ? length + 2 : text.find('\n')), Kind::comment};
  }
  if (const std::size_t length = long_bracket_length(text))
    return {text.substr(0, length), Kind::text};
  std::size_t end = 1;
  if (text[0] == '"' || text[0] == '\'') {
    while (end < text.size() && text[end] != text[0] && text[end] != '\n')
      end += text[end] == '\\' ? 2 : 1;
    return {text.substr(0, end + 1), Kind::text};
  }
  if (!is_in_lua_name(text[0])) {
    while (end < text.size() && (text[end] == ' ' || (text[end] & 0x80) != 0)) ++end;
    return {text.substr(0, end)};
  }
  const bool is_number = text[0] <= '9';
  while (end < text.size() && (is_in_lua_name(text[end]) || (is_number && text[end] == '.'))) ++end;
  static const auto keywords = words(
      "and break do else elseif end false for function goto if in local nil not or repeat return "
      "then true until while");
  static const auto given = words("n k c b A w lower upper math print");
  const std::string_view word = text.substr(0, end);
  return {word, is_number                                ? Kind::number
                : std::ranges::count(keywords, word) > 0 ? Kind::keyword
                : std::ranges::count(given, word) > 0    ? Kind::given
                                                         : Kind::plain};
}

}  // namespace

std::vector<CodeLine> pieces_of_lua(std::string_view script) {
  std::vector<CodeLine> lines(1);
  while (!script.empty()) {
    const CodePiece piece = first_piece(script);
    script.remove_prefix(piece.text.size());
    for (const std::string_view part : split(piece.text, '\n')) {
      if (part.data() != piece.text.data()) lines.emplace_back();
      if (!part.empty()) lines.back().push_back({part, piece.kind});
    }
  }
  return lines;
}

}  // namespace sweeplab
