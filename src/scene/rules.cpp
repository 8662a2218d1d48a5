#include "scene/rules.hpp"

#include <set>

#include "base/cancel.hpp"
#include "base/colour.hpp"
#include "base/text.hpp"

namespace sweeplab {
namespace {

using Kind = Value::Kind;

int nesting(const Rule& rule) {
  return rule.kind == Rule::Kind::list ? 1 + nesting(rule.parts[0]) : 0;
}
int nesting(const Value& value) {
  if (!value.is(Kind::list)) return 0;
  return 1 + (value.items.empty() ? 0 : nesting(value.items[0]));
}

[[noreturn]] void refuse_type(const Value& value, std::string_view wanted) {
  const std::string found = value.is(Kind::list)      ? "a list"
                            : value.is(Kind::section) ? "a section in { }"
                            : value.is(Kind::text)    ? in_quotes(value.text)
                                                      : to_json(value);
  refuse(value, fmt::format("this must be {}, not {}", wanted, found));
}

std::optional<double> parse_fraction(std::string_view text) {
  const auto halves = split(text, '/');
  if (halves.size() != 2) return std::nullopt;
  const auto top = parse_number(halves[0]);
  const auto bottom = parse_number(halves[1]);
  if (!top || !bottom || *bottom == 0) return std::nullopt;
  return *top / *bottom;
}

void check_number(Value& value, const Rule& rule) {
  const bool fraction = rule.kind == Rule::Kind::fraction;
  if (value.is(Kind::text)) {
    auto number = parse_number(value.text);
    if (!number && fraction) number = parse_fraction(value.text);
    if (!number && parse_number(replaced(value.text, ",", ".")))
      refuse(value, fmt::format("{} has a comma; use a decimal point, and no thousands separator",
                                in_quotes(value.text)));
    if (number) {
      value.kind = Kind::number;
      value.number = *number;
    }
  }
  if (!value.is(Kind::number))
    refuse_type(value, fraction ? R"(a number or a fraction such as "1/60")" : "a number");
  if (rule.kind == Rule::Kind::count && value.number != std::floor(value.number))
    refuse_type(value, "a whole number");
  if (rule.multiple_of > 1 && std::fmod(value.number, rule.multiple_of) != 0)
    refuse_type(value, rule.multiple_of == 2 ? "an even number"
                                             : fmt::format("a multiple of {}", rule.multiple_of));
  if (value.number < rule.min && !rule.if_too_low.empty()) refuse(value, rule.if_too_low);
  if (value.number < rule.min || value.number > rule.max)
    refuse(value,
           fmt::format("{} is out of range; use a value from {} to {}", all_digits(value.number),
                       all_digits(rule.min), all_digits(rule.max)));
}

int choice_index(const Value& value, const std::vector<std::string>& choices) {
  if (!value.is(Kind::text)) refuse_type(value, "one of " + joined(choices, ", "));
  const auto found = std::ranges::find(choices, folded(value.text), folded);
  if (found == choices.end())
    refuse(value, fmt::format("unknown choice {}; {}", in_quotes(value.text),
                              suggestion(value.text, choices)));
  return static_cast<int>(found - choices.begin());
}

void check_list(Value& value, const Rule& rule) {
  const bool exact = rule.min == rule.max;
  if (!value.is(Kind::list))
    refuse_type(value, !exact          ? "a list in [ ]"
                       : rule.min == 3 ? "three numbers, such as [1, 2, 3]"
                                       : "a pair such as [1, 2]");
  const int size = count(value.items);
  if (size < rule.min || size > rule.max)
    refuse(value, fmt::format("this list has {}; give {}", counted(size, "item"),
                              exact ? fmt::format("exactly {}", rule.min)
                                    : fmt::format("from {} to {}", rule.min, rule.max)));
  for (Value& item : value.items) check_and_tidy(item, rule.parts[0]);
}

void refuse_repeats(const Value& section) {
  if (!section.is(Kind::section)) refuse_type(section, "a section in { }");
  std::set<std::string> seen;
  for (const Value& member : section.items)
    if (!seen.insert(folded(member.key)).second)
      throw PlacedError(member.key_begin, "this key is repeated; keep only one");
}

void check_section(Value& value, const Rule& rule) {
  refuse_repeats(value);
  for (Value& member : value.items) {
    const Field* field = rule.field(member.key);
    if (field == nullptr)
      throw PlacedError(member.key_begin, "unknown key; " + rule.suggest_key(member.key));
    member.key = field->name;

    check_and_tidy(member, field->rule);
  }
  for (const Field& field : rule.fields)
    if (field.required && value.child(field.name) == nullptr)
      refuse(value, fmt::format("\"{}\" is missing; add it. {}", field.name, field.help));
}

}  // namespace

Rule::Rule(Kind of_kind, double least, double most) : kind(of_kind), min(least), max(most) {}

const Field* Rule::field(std::string_view name) const {
  auto found = std::ranges::find(fields, name, &Field::name);
  if (found == fields.end())
    found = std::ranges::find(fields, folded(name), [](const Field& f) { return folded(f.name); });
  return found == fields.end() ? nullptr : &*found;
}

std::vector<std::string> Rule::field_names() const {
  std::vector<std::string> names;
  names.reserve(fields.size());
  for (const Field& f : fields) names.push_back(f.name);
  return names;
}

std::string Rule::suggest_key(std::string_view typed) const {
  // Other engines' and textbooks' words for our keys.
  constexpr auto synonyms =
      std::to_array<std::pair<std::string_view, std::string_view>>({{"iterations", "sweeps"},
                                                                    {"iters", "sweeps"},
                                                                    {"max_iterations", "sweeps"},
                                                                    {"h", "dt"},
                                                                    {"timestep", "dt"},
                                                                    {"time_step", "dt"},
                                                                    {"mu", "friction"},
                                                                    {"e", "restitution"},
                                                                    {"m", "mass"},
                                                                    {"colour", "color"},
                                                                    {"angle", "rotation"},
                                                                    {"orientation", "rotation"},
                                                                    {"rotation", "angle"}});
  const std::string wanted = folded(typed);
  for (const auto& [theirs, ours] : synonyms)
    if (wanted == theirs && field(ours) != nullptr)
      return fmt::format("did you mean \"{}\"?", ours);
  // A label ends in the symbol that the window shows, as "sweeps K" does.
  for (const Field& known : fields)
    if (const auto parts = words(known.label); parts.size() > 1 && folded(parts.back()) == wanted)
      return fmt::format("did you mean \"{}\"?", known.name);
  return suggestion(typed, field_names());
}

const Rule& Rule::resolved_for(const Value& value) const {
  if (kind == Kind::either) return nesting(value) >= nesting(parts[1]) ? parts[1] : parts[0];
  if (kind == Kind::dimensional) {
    const Value* given = value.child("dimensions");
    return parts[given != nullptr && (given->is(Value::Kind::text) ? parse_number(given->text)
                                                                   : given->number) == 3
                     ? 1
                     : 0];
  }
  if (kind != Kind::typed) return *this;
  if (!value.is(Value::Kind::section)) refuse_type(value, R"(an object such as {"type": "box"})");
  const Value* type = value.child("type");
  if (type == nullptr)
    refuse(value, "\"type\" is missing; add it, and choose from " + joined(choices, ", "));
  if (std::ranges::count(foreign_choices, folded(type->text)) > 0)
    refuse(
        *type,
        dimensions == 3
            ? fmt::format("a {} is planar, and this scene is in three dimensions; choose from {}",
                          folded(type->text), joined(choices, ", "))
            : fmt::format(
                  R"(a {} needs three dimensions; add "dimensions": 3 to the scene, or choose from {})",
                  folded(type->text), joined(choices, ", ")));
  return parts[choice_index(*type, choices)];
}

void check_and_tidy(Value& value, const Rule& rule) {
  give_way(1);
  switch (rule.kind) {
    case Rule::Kind::number:
    case Rule::Kind::count:
    case Rule::Kind::fraction:
      return check_number(value, rule);
    case Rule::Kind::flag:
      if (!value.is(Kind::flag)) refuse_type(value, "true or false, without quotes");
      return;
    case Rule::Kind::choice:
      value.text = rule.choices[choice_index(value, rule.choices)];
      return;
    case Rule::Kind::text_or_number:
      if (value.is(Kind::number))
        std::tie(value.kind, value.text) = std::pair(Kind::text, all_digits(value.number));
      [[fallthrough]];
    case Rule::Kind::text:
      if (!value.is(Kind::text)) refuse_type(value, "text in double quotes");
      if (count(value.text) > rule.max)
        refuse(value, fmt::format("this text is too long; keep it to {} bytes", rule.max));
      return;
    case Rule::Kind::colour:
      if (!value.is(Kind::text) || !parse_colour(value.text))
        refuse_type(value,
                    "a colour such as \"#0072b2\", or one of " + joined(colour_names(), ", "));
      return;
    case Rule::Kind::list:
      return check_list(value, rule);
    case Rule::Kind::either:
    case Rule::Kind::typed:
    case Rule::Kind::dimensional:
      return check_and_tidy(value, rule.resolved_for(value));
    case Rule::Kind::section:
      return check_section(value, rule);
    case Rule::Kind::changes:
      refuse_repeats(value);
      if (count(value.items) > rule.max)
        refuse(value, fmt::format("there are too many changes here; keep to {}", rule.max));
      return;
  }
}

}  // namespace sweeplab
