#pragma once

#include "lab/inspection.hpp"
#include "plot/chart.hpp"

// The small figures that show the inside of one step.
namespace sweeplab {

/// The barrier's force against the gap, with the active pairs on it.
Chart barrier_chart(const Inspection& inspection, int iterate, const Theme& theme);
/// E along the direction of an iteration, with the CCD bound, the Armijo line and the trials so
/// far.
Chart line_search_chart(const Inspection& inspection, Place place, const Theme& theme);
void draw_hessian_pattern(Canvas& canvas, const Bounds& area, const IpcRecord& record,
                          int iteration);

/// A plane through one body's velocities, with the infeasible ones shaded, and its projection.
void draw_feasible_velocities(Canvas& canvas, const Bounds& area, const FfdRecord::BodyRecord& body,
                              InverseMass inverse);

}  // namespace sweeplab
