#include "lab/document/assignments.hpp"

#include "base/text.hpp"
#include "scene/migration.hpp"

namespace sweeplab {

std::string typed_as_json(std::string_view typed, const Rule& rule) {
  const std::string_view text = trimmed(typed);
  const std::string lower = folded(text);
  if (text.starts_with('"') || lower == "null")
    return to_json(parse_json(lower == "null" ? lower : text));
  if (rule.kind == Rule::Kind::text) return json_string(text);
  if (text.starts_with('[') || text.starts_with('{')) return to_json(parse_json(text));
  if (lower == "true" || lower == "false") return folded(text);
  const auto number = parse_number(text);
  return number ? all_digits(*number) : json_string(text);
}

namespace {

/// Whether a value at this path belongs among the lane's own changes, and not in the scene.
bool is_for_lane(const Document& document, int lane, const std::string& path, Reach reach) {
  const Value* lanes = document.root().child("compare");
  const Value* entry =
      lanes != nullptr && lane > 0 ? lanes->child(std::to_string(lane - 1)) : nullptr;
  const Value* changes = entry != nullptr ? entry->child("set") : nullptr;
  const auto hides = [&](const Value& change) {
    return (folded(path) + ".").starts_with(folded(change.key) + ".");
  };
  return entry != nullptr && (reach == Reach::own ||
                              (changes != nullptr && std::ranges::any_of(changes->items, hides)));
}

/// That key would override the integrator that has just been chosen.
bool sees_older_integrator(const Document& document, int lane) {
  if (folded(document.text()).find("explicit_euler") == std::string::npos) return false;
  const Value root = checked_root(document);
  return lane < lanes_in(root) && has_older_integrator(lane_root(root, lane));
}

}  // namespace

Document with_setting(const Document& document, int lane, const std::string& path,
                      std::string_view json, Reach reach) {
  const bool own = is_for_lane(document, lane, path, reach);
  Document changed = document.with(
      scene_format(),
      own ? Path{"compare", std::to_string(lane - 1), "set", path} : parse_path(path), json);
  if (folded(path) != "solver.integrator" || !sees_older_integrator(changed, lane)) return changed;
  return with_setting(changed, lane, "solver.explicit_euler", "false", own ? Reach::own : reach);
}

Document with_assignments(const Document& document, int lane,
                          std::span<const std::string> assignments, std::string_view option) {
  if (assignments.empty()) return document;
  // Faults in the file are reported at their own place, before any edit moves them.
  if (lane > 0) document.explaining([&] { check_structure(document); });
  Document result = document;
  std::string blamed;
  try {
    for (const std::string& assignment : assignments) {
      blamed = assignment;
      const std::size_t equals = assignment.find('=');
      if (equals == std::string::npos)
        throw PlacedError(0, "there is no value; write PATH=VALUE, such as solver.sweeps=20");
      const std::string path(trimmed(std::string_view(assignment).substr(0, equals)));
      const Value seen = lane > 0 && lane < lanes_in(checked_root(result))
                             ? lane_root(checked_root(result), lane)
                             : result.root();
      const Rule& rule = *follow(seen, scene_format(), parse_path(path), 0).rule;
      const std::string json = typed_as_json(std::string_view(assignment).substr(equals + 1), rule);
      if (Value value = parse_json(json); !value.is(Value::Kind::null)) check_and_tidy(value, rule);
      result = with_setting(result, lane, path, json);
    }
  } catch (const PlacedError& error) {
    const std::string shown = in_quotes(blamed);
    throw InputError(
        fmt::format("{} {}: {}", option, shown.substr(1, shown.size() - 2), error.what()));
  }
  return result;
}

}  // namespace sweeplab
