#pragma once

#include <functional>

#include "lab/session/probes.hpp"
#include "scene/document.hpp"

namespace sweeplab {

// Sliders, lanes, lessons and probes refer to things by number. These keep them right when things
// are taken out. Whatever referred to such a thing goes too.

/// `new_index` has each object's new place, or nothing.
Document with_paths_renumbered(const Document& document,
                               std::span<const std::optional<int>> new_index);

/// `survives` is asked about the ids in `before`.
Document with_probes_renumbered(const Document& document, const World& before,
                                const std::function<bool(Probed, int id)>& survives);

Document without_probe(const Document& document, const std::string& name);

}  // namespace sweeplab
