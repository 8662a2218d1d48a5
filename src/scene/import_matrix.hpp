#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sweeplab {

struct NamedText {
  std::string name;
  std::string text;
};

/// Whether a text is in Matrix Market's format, or is mostly rows of numbers.
bool looks_like_matrix(const NamedText& file);

/// The JSON scene for w = A c − b. Each may be CSV, plain columns or Matrix Market. Without a file
/// for b, it is A's last column. Throws InputError, naming the line.
std::string import_matrix(const NamedText& a, const std::optional<NamedText>& b, bool equality);

}  // namespace sweeplab
