#pragma once

#include "scene/paths.hpp"

namespace sweeplab {

/// Whether a checked tree has "explicit_euler": true, which overrides its "integrator".
bool has_older_integrator(const Value& root);

/// Writes what a checked tree's older keys mean in today's, so that the physics need not know them.
/// The scene's text stays as its author wrote it.
void migrate(Value& root);

}  // namespace sweeplab
