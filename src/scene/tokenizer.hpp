#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sweeplab {

struct Token {
  /// One of { } [ ] , : for punctuation, '"' for a string, or 'w' for any other word.
  char kind = 0;
  int begin = 0;
  int end = 0;
  int items = 0;  ///< For an opening bracket, those directly inside it.
};

struct Tokens {
  std::vector<Token> list;  ///< Trailing commas included.
  std::string strict;       ///< The text with its comments and trailing commas blanked out.
};

inline constexpr int max_nesting = 32;
inline constexpr int max_list_items = 1'000'000;
inline constexpr int max_row_items = 1000;  ///< In a section, or in a list within a list.
inline constexpr int max_tokens = 5'000'000;

/// Finds what the JSON library does not keep: where everything is. Throws PlacedError.
Tokens tokenize(std::string_view text);

}  // namespace sweeplab
