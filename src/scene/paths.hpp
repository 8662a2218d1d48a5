#pragma once

#include <span>
#include <string>
#include <vector>

#include "scene/rules.hpp"

namespace sweeplab {

/// The keys and indices that lead to a value: "objects.0.mass" is {"objects", "0", "mass"}.
using Path = std::vector<std::string>;

Path parse_path(std::string_view dotted);

/// What a path leads to.
struct Target {
  const Rule* rule = nullptr;
  const Field* field = nullptr;  ///< The last named field on the way.
  const Value* value = nullptr;  ///< As written, or else the default, which may be null.
};

/// Throws a PlacedError at `blame` if the path leads nowhere.
Target follow(const Value& root, const Rule& rule, std::span<const std::string> path, int blame);

/// Puts `value` at `path`, filling in defaults on the way. A null value removes what is there.
void set_path(Value& root, const Rule& rule, std::span<const std::string> path, Value value);

/// Applies a "set" section, member by member.
void apply_changes(Value& root, const Rule& rule, const Value& changes);

}  // namespace sweeplab
