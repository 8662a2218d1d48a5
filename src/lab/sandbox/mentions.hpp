#pragma once

#include <functional>

#include "lab/session/probes.hpp"
#include "scene/document.hpp"

namespace sweeplab {

// Sliders, lanes, lessons and probes refer to things by number. These keep them right when things
// are taken out. Whatever referred to such a thing goes too.

/// `move` is given each path into an object, with that object's index. It changes the path, or
/// returns false if that now leads nowhere.
Document with_paths_moved(const Document& document,
                          const std::function<bool(int object, Path&)>& move);

/// `survives` is asked about the ids in `before`.
Document with_probes_renumbered(const Document& document, const World& before,
                                const std::function<bool(Probed, int id)>& survives);

/// How many paths and probes the scene names.
int mentions_in(const Document& document);

Document without_probe(const Document& document, const std::string& name);

}  // namespace sweeplab
