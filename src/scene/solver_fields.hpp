#pragma once

#include "physics/settings/setting.hpp"
#include "scene/section.hpp"

// Between the methods' typed settings and a scene's text.
namespace sweeplab {

/// What a scene's "solver" section may be: a method, and every method's settings.
Rule solver_rule();
/// The settings that a checked section gives.
Settings read_settings(const Section& solver);
/// A setting's value, as a scene would have it.
std::string setting_as_json(const AnySetting& setting, std::optional<double> value);

}  // namespace sweeplab
