#pragma once

#include <optional>

#include "scene/paths.hpp"

namespace sweeplab {

/// Writes what a checked tree's older keys mean in today's, so that nothing else need know them.
/// The scene's text stays as its author wrote it.
void migrate(Value& root);

/// The older key that would override a value at this path, if there is one.
std::optional<std::string> older_key_for(std::string_view path);

}  // namespace sweeplab
