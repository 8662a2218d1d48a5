#pragma once

#include "physics/settings/setting.hpp"
#include "scene/section.hpp"

// Between the methods' typed settings and a scene's text.
namespace sweeplab {

/// What a scene's "solver" section may be: a method, and every method's settings.
Rule solver_rule();
/// Adds those of the wanted settings that a checked section gives, and `settings` lacks.
void read_settings(const Section& solver, const SettingList& wanted, Settings& settings);
/// A setting's value, as a scene would have it.
std::string setting_as_json(const AnySetting& setting, std::optional<double> value);

}  // namespace sweeplab
