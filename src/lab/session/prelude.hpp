#pragma once

#include <array>

#include "physics/geometry/broad_phases.hpp"
#include "physics/world/world.hpp"
#include "scene/fields.hpp"
#include "scene/section.hpp"

namespace sweeplab {

/// A part of a step that comes before its solve, and that can be stepped by hand in its place.
enum class Prelude { none, broad_phase, narrow_phase, mass_matrix, bias, accelerations };
enum class NarrowPhase { sat, gjk };

/// Which prelude is on show, and how far it has been stepped. None of this changes a run.
struct PreludeChoice {
  Prelude shown = Prelude::none;
  BroadPhase broad_phase = BroadPhase::grid;
  NarrowPhase narrow_phase = NarrowPhase::sat;
  std::optional<double> cell_size = {};
  std::optional<std::pair<int, int>> pair = {};  ///< The ids of two bodies.
  int move = 0;  ///< Any number past the last move stays at the end.

  bool operator==(const PreludeChoice&) const = default;
  bool is_of_collisions() const {
    return shown == Prelude::broad_phase || shown == Prelude::narrow_phase;
  }
  /// Takes on a value of "step_through", "broad_phase" or "narrow_phase", unless it is empty.
  void choose(std::string_view key, std::string_view name);
  /// The value of one of those keys.
  std::string_view name_of(std::string_view key) const;
};
inline constexpr auto prelude_keys =
    std::to_array<std::string_view>({"step_through", "broad_phase", "narrow_phase"});

/// What a scene's "view" asks for. A "pair" that is not two of the world's bodies is left unset.
PreludeChoice prelude_of(const Section& view, const World& world);

}  // namespace sweeplab
