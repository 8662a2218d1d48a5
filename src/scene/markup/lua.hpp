#pragma once

#include <string_view>
#include <vector>

namespace sweeplab {

/// A stretch of one line of a script that has one colour.
struct CodePiece {
  enum class Kind { plain, keyword, given, number, text, comment };
  std::string_view text;
  Kind kind = Kind::plain;
};
using CodeLine = std::vector<CodePiece>;

/// Each line of a script, in pieces that point into it. `given` marks the names that SweepLab
/// provides. The script need not be right.
std::vector<CodeLine> pieces_of_lua(std::string_view script);

}  // namespace sweeplab
