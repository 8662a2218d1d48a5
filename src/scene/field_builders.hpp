#pragma once

#include <utility>

#include "scene/rules.hpp"

// Shorthand that lets the tables of fields read as tables.
namespace sweeplab::fields {

inline constexpr double largest = 1e9;
inline constexpr double smallest = 1e-9;

inline Rule number(double min = -largest, double max = largest) {
  return Rule(Rule::Kind::number, min, max);
}
inline Rule positive(double max = largest) { return number(smallest, max); }
inline Rule whole(double min, double max) { return Rule(Rule::Kind::count, min, max); }
inline Rule fraction(double min, double max) { return Rule(Rule::Kind::fraction, min, max); }
inline Rule flag() { return Rule(Rule::Kind::flag); }
inline Rule colour() { return Rule(Rule::Kind::colour); }
inline Rule text(double longest = 200) { return Rule(Rule::Kind::text, 0, longest); }
inline Rule text_or_number() { return Rule(Rule::Kind::text_or_number, 0, 200); }
inline Rule changes() { return Rule(Rule::Kind::changes, 0, 100); }
inline Rule choice(std::vector<std::string> choices) {
  Rule rule(Rule::Kind::choice);
  rule.choices = std::move(choices);
  return rule;
}
inline Rule list(Rule item, double min, double max) {
  Rule rule(Rule::Kind::list, min, max);
  rule.parts = {std::move(item)};
  return rule;
}
inline Rule pair(Rule item = number()) { return list(std::move(item), 2, 2); }
inline Rule triple(Rule item = number()) { return list(std::move(item), 3, 3); }
/// A point or a direction.
inline Rule vector(int dimensions) { return dimensions == 3 ? triple() : pair(); }
inline std::string_view origin(int dimensions) { return dimensions == 3 ? "[0, 0, 0]" : "[0, 0]"; }

/// `deeper` has one more level of lists than `flatter`.
inline Rule either(Rule flatter, Rule deeper) {
  Rule rule(Rule::Kind::either);
  rule.parts = {std::move(flatter), std::move(deeper)};
  return rule;
}
inline Rule section(std::vector<Field> members) {
  Rule rule(Rule::Kind::section);
  rule.fields = std::move(members);
  return rule;
}

/// Stand-ins for a default.
inline constexpr std::string_view required = "required";
inline constexpr std::string_view automatic = "null";

/// `fallback` is the default, in JSON.
inline Field field(std::string name, Rule rule, std::string_view fallback, std::string label,
                   std::string unit, std::string help, SliderRange slider = {}) {
  Value value = fallback == required ? Value{} : parse_json(fallback);
  if (!value.is(Value::Kind::null)) check_and_tidy(value, rule);
  return {std::move(name), std::move(rule), std::move(value), std::move(label),
          std::move(unit), std::move(help), slider,           fallback == required};
}

inline constexpr SliderRange mass_range{0.01, 1000, true};

}  // namespace sweeplab::fields
