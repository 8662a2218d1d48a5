#pragma once

#include "scene/document.hpp"

namespace sweeplab {

/// A start for a new scene.
struct Template {
  std::string_view name;  ///< Of its file, in assets/templates.
  std::string_view title;
  std::string_view description;

  Document document() const;
};

inline constexpr auto templates = std::to_array<Template>({
    {"empty", "Empty", "Nothing but gravity."},
    {"ground", "A ground", "A floor to build on."},
    {"pendulum", "A pendulum", "A bar on a hinge, with a probe on its angle."},
    {"slope", "A slope", "A box and a disc, at the top of a ramp."},
    {"soft", "Soft bodies", "A solid and a lattice on a floor, under IPC."},
});

}  // namespace sweeplab
