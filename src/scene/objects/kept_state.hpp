#pragma once

#include "scene/objects/builder.hpp"

namespace sweeplab {

/// Moves the bodies from `first` on, which an object has just added, as its "state" says. Its
/// links, joints and springs keep the rest shape that they were made with. Throws PlacedError.
void apply_kept_state(Builder& builder, const Section& object, int first);

}  // namespace sweeplab
