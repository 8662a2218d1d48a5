#pragma once

#include "lab/sandbox/object_list.hpp"

namespace sweeplab {

/// A scene that starts as `now` is, at `time` in a run of this lane. Links keep their lengths,
/// springs their rest shape, and joints their limits. Throws InputError if part of a chain or a
/// soft body has been taken out, which no scene can say.
Document with_state_kept(const Document& document, const Lane& lane, const State& now, double time);

}  // namespace sweeplab
