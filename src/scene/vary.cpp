#include "scene/vary.hpp"

#include "base/text.hpp"
#include "scene/field_builders.hpp"
#include "scene/fields.hpp"
#include "scene/paths.hpp"
#include "scene/section.hpp"

namespace sweeplab {
namespace {

std::vector<Value> values_in_range(Value range) {
  using namespace fields;
  constexpr int most_values = 100'000;
  static const Rule rule =
      section({field("min", number(), required, "", "", "The least value."),
               field("max", number(), required, "", "", "The greatest."),
               field("step", positive(), required, "", "", "From one to the next.")});
  check_and_tidy(range, rule);
  const Section given(range, rule);
  const double steps = (given.number("max") - given.number("min")) / given.number("step");
  if (steps < 0) given.refuse("max", "this is below min; raise it");
  if (steps > most_values)
    given.refuse("step", fmt::format("this gives over {} values; raise it", most_values));
  std::vector<Value> values(static_cast<int>(steps + 1e-9) + 1, given["min"]);
  for (int i = 0; i < count(values); ++i) {
    // So that three steps of 0.1 are 0.3.
    const double value = given.number("min") + i * given.number("step");
    values[i].number = std::abs(value) < 1e-9 * given.number("step")
                           ? 0
                           : parse_number(fmt::format("{:.12g}", value)).value_or(value);
  }
  return values;
}

}  // namespace

std::vector<Varied> read_varied(const Value& root) {
  std::vector<Varied> all;
  for (const Value& entry : Section(root, scene_format())["vary"].items) {
    const Path path = parse_path(entry.key);
    const Rule& rule = *follow(root, scene_format(), path, entry.key_begin).rule;
    if (folded(path[0]) == "vary")
      throw PlacedError(entry.key_begin,
                        "this cannot vary itself; name a path such as column.top_mass");
    if (entry.items.empty())
      refuse(
          entry,
          R"(give a list such as [3, 4, 5], or a range such as {"min": 1, "max": 5, "step": 0.5})");
    Varied& varied = all.emplace_back(Varied{entry.key, {}});
    for (Value& value :
         entry.is(Value::Kind::list) ? std::vector(entry.items) : values_in_range(entry)) {
      check_and_tidy(value, rule);
      varied.values.push_back(to_json(value));
    }
  }
  return all;
}

}  // namespace sweeplab
