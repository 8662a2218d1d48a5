#pragma once

#include "physics/methods/ipc/record.hpp"
#include "view/records/record_view.hpp"

namespace sweeplab::ipc {

const RecordView& view();

// Its larger parts.

void draw_search(Canvas& canvas, const Viewport& viewport, const Shot& shot);
void draw_ipc_inspector(Sheet& sheet, const Shot& shot, const Inspector& inspector);

/// The barrier's force against the gap, with the active pairs on it.
Chart barrier_chart(const IpcRecord& record, int iterate, const Theme& theme);
/// E along the direction of an iteration, with the CCD bound, the Armijo line and the trials so
/// far.
Chart line_search_chart(const IpcRecord& record, Place place, const Theme& theme);
void draw_hessian_pattern(Canvas& canvas, const Bounds& area, const IpcRecord& record,
                          int iteration);

}  // namespace sweeplab::ipc
