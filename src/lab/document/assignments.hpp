#pragma once

#include "lab/session/scene.hpp"

namespace sweeplab {

// Changing one value of a scene, as a slider, --set or --vary does.

/// What someone typed for a value, as JSON. Bare words and fractions need no quotes.
/// Throws PlacedError.
std::string typed_as_json(std::string_view typed, const Rule& rule);

enum class Reach { shared, own };

/// Sets a path so that lane `lane` sees the value: in the lane's own changes if they would hide the
/// scene's value or `reach` says so, and otherwise in the scene. Throws PlacedError for a bad path.
Document with_setting(const Document& document, int lane, const std::string& path,
                      std::string_view json, Reach reach = Reach::shared);

/// Applies "PATH=VALUE" arguments of `option`, and checks the result. Throws InputError.
Document with_assignments(const Document& document, int lane,
                          std::span<const std::string> assignments,
                          std::string_view option = "--set");

}  // namespace sweeplab
