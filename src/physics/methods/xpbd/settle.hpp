#pragma once

#include "physics/methods/rows/position_rows.hpp"

namespace sweeplab {

/// The last sweep of a position-based step, which is over the velocities.
void settle_contacts(Step& step, const PositionRows& rows);

}  // namespace sweeplab
