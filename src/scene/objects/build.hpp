#pragma once

#include "physics/world/state.hpp"
#include "scene/document.hpp"
#include "scene/rules.hpp"
#include "scene/section.hpp"

namespace sweeplab {

Vec3 gravity_of(const Section& scene);

/// Expands a checked scene into its world and the state at frame 0. Throws PlacedError.
State build_world(const Section& scene, const Document::Folder& folder = {});

}  // namespace sweeplab
