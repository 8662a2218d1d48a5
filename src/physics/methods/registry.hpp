#pragma once

#include "physics/methods/method.hpp"

namespace sweeplab {

/// In the order of the menu.
std::span<const std::shared_ptr<const Method>> all_methods();
/// For a program that has a method of its own. It must come before any use of the methods.
void register_method(std::shared_ptr<const Method> method);

/// By name or alias, which must exist.
const Method& method_named(std::string_view name);
/// For a scene that names none: the usual one for its bodies, unless another ignores fewer of its
/// objects' keys and of the `wanted` settings.
const Method& usual_method(const World& world, std::span<const AnySetting* const> wanted = {});

/// Every method's, each once.
const SettingList& all_settings();
/// Null if there is none.
const AnySetting* setting_named(std::string_view key);

}  // namespace sweeplab
