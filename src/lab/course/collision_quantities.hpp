#pragma once

#include "lab/session/lane.hpp"

namespace sweeplab {

/// What a lesson may ask of the collision detection.
inline constexpr std::string_view collision_quantities =
    "box_tests box_pairs cell_entries face_gap contact_gap pair_gap lower_bound upper_bound";

/// One of those, for the broad phase and the pair that the lane's "view" names. Throws InputError
/// for a bad index.
std::optional<double> value_in_collisions(const Lane& lane, const State& state,
                                          const Quantity& quantity);

}  // namespace sweeplab
