#pragma once

#include <string>
#include <vector>

#include "base/math.hpp"
#include "base/slider_range.hpp"
#include "scene/value.hpp"

namespace sweeplab {

struct Field;

/// What a value may be.
struct Rule {
  enum class Kind {
    number,
    count,
    fraction,  ///< A number, or text such as "1/60".
    flag,
    choice,
    text,
    text_or_number,  ///< A number is tidied into its text.
    colour,
    list,         ///< Of parts[0], with from `min` to `max` items.
    either,       ///< One of `parts`, told apart by how deeply their lists nest.
    section,      ///< With `fields`.
    typed,        ///< A section whose "type" is one of `choices`, and picks one of `parts`.
    dimensional,  ///< A section whose "dimensions" picks one of `parts`: the plane's, or else
                  ///< space's.
    changes,      ///< Paths and their new values.
  };
  explicit Rule(Kind of_kind = Kind::number, double least = 0, double most = 0);

  Kind kind;
  double min;
  double max;
  std::string if_too_low;  ///< Advice to give instead of the range.
  int multiple_of = 1;
  int dimensions = 2;  ///< Of the scenes that an object's section is for.
  std::vector<std::string> choices;
  /// Types that only a scene with the other number of dimensions may have.
  std::vector<std::string> foreign_choices;
  std::vector<Rule> parts;
  std::vector<Field> fields;

  bool is_numeric() const {
    return kind == Kind::number || kind == Kind::count || kind == Kind::fraction;
  }
  const Field* field(std::string_view name) const;
  std::vector<std::string> field_names() const;
  /// Advice on a key that it does not have.
  std::string suggest_key(std::string_view typed) const;
  /// The rule that really applies to `value`: for `either`, `typed` and `dimensional`, one of the
  /// parts.
  const Rule& resolved_for(const Value& value) const;
};

/// One row of the table that drives validation, widgets, tooltips and the JSON Schema.
struct Field {
  std::string name;
  Rule rule;
  Value fallback;  ///< Null if the field is required or its default is worked out from others.
  std::string label;
  std::string unit;
  std::string help;
  SliderRange slider = {};
  bool required = false;
};

/// Checks `value` against `rule` and tidies it: keys and choices get their proper spelling, and
/// numbers in quotes become numbers. Throws PlacedError.
void check_and_tidy(Value& value, const Rule& rule);

}  // namespace sweeplab
