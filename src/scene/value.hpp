#pragma once

#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace sweeplab {

/// A JSON value that remembers where in the text it came from.
struct Value {
  enum class Kind { null, flag, number, text, list, section };

  Kind kind = Kind::null;
  int key_begin = 0;  ///< Byte offsets into the text.
  int begin = 0;
  int end = 0;
  double number = 0;  ///< 0 or 1 for a flag.
  std::string text;
  std::string key;  ///< If this is a member of a section.
  std::vector<Value> items;

  bool is(Kind other) const { return kind == other; }
  /// The member whose key matches apart from case and spaces, or the item with that index.
  const Value* child(std::string_view name) const;
  Value* child(std::string_view name);
};

/// A fault at an offset in the text. Document::explain turns it into file, line, column and path.
struct PlacedError : std::runtime_error {
  PlacedError(int place, const std::string& message) : std::runtime_error(message), offset(place) {}
  int offset;
};

[[noreturn]] inline void refuse(const Value& value, const std::string& message) {
  throw PlacedError(value.begin, message);
}

/// Parses JSON as people type it, with comments and trailing commas. Throws PlacedError.
Value parse_json(std::string_view text);

/// A copy of a tree that may be so large that the window needs a turn meanwhile.
Value patient_copy(const Value& value);

/// One line of JSON.
std::string to_json(const Value& value);
std::string json_string(std::string_view text);
/// `null` if it is not finite.
std::string json_number(double value);

}  // namespace sweeplab
