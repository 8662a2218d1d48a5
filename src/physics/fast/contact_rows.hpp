#pragma once

#include "physics/constraints/rows.hpp"

namespace sweeplab {

/// The twin of `add_contact_rows`. In the plane it writes both rows of a contact at once, and asks
/// no constraint for them.
void add_contact_rows_quickly(const State& state, std::span<const Contact> contacts,
                              std::span<const double> v_star_over_h, const Baumgarte& baumgarte,
                              Problem& problem, FrictionCone cone = {ConeShape::exact});

}  // namespace sweeplab
