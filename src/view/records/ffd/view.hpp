#pragma once

#include "physics/methods/ffd/record.hpp"
#include "physics/methods/ffd/settings.hpp"
#include "view/records/record_view.hpp"

namespace sweeplab::ffd {

const RecordView& view();

// Its larger parts.

void draw_phase(Canvas& canvas, const Viewport& viewport, const Shot& shot);
void draw_ffd_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector);

/// The body whose resolution is on show at a place in the step.
const FfdRecord::BodyRecord* body_on_show(const FfdRecord& record, Place place, int chosen_body);
/// The first quadratic program: a plane through one body's velocities, with the infeasible ones
/// shaded, and its projection.
void draw_feasible_velocities(Canvas& canvas, const Bounds& area,
                              const FfdRecord::BodyRecord& body);
/// The second, which finds the friction.
void draw_friction_limits(Canvas& canvas, const Bounds& area, const FfdRecord::BodyRecord& body,
                          FrictionModel model);

}  // namespace sweeplab::ffd
