#pragma once

#include "lab/session/scene.hpp"

namespace sweeplab {

// Adding sliders and probes to a scene.

/// The place in "sliders" of the one for this path.
std::optional<int> slider_for(const Section& scene, const std::string& path);
/// Adds a slider for the number at a path, or takes away the one that it has. `value` is the number
/// now, which the slider's range must include.
Document with_slider_toggled(const Document& document, const std::string& path,
                             std::optional<double> value);
/// The path of the number at this place in the text, if a slider could set it.
std::optional<std::string> slider_path_at(const Document& document, int offset);

/// With that probe, and `against` too if it is given. The scene then opens on their plot.
Document with_probe(Document document, const std::string& probe, const std::string& against = {});

}  // namespace sweeplab
