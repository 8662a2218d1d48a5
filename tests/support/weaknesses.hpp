#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace sweeplab {

enum class Weakness {
  pulls,
  never_bounces,
  looks_no_step_ahead,
  has_no_particles,
  jitters,
  overshoots,
  loses_momentum,
  drags_a_motor,
  drifts_off_a_limit,
  has_polygons_for_discs,
  runs_out_on_piles,
  creeps_on_redundant_rows,
};

struct DocumentedWeakness {
  std::string_view method;
  Weakness weakness;
  std::string_view page;  ///< In docs/.
  std::string_view words;
};

/// No method is let off a shared test. If it cannot pass one, the manual says why, and the test
/// checks that it fails in just that way. contract_test.cpp looks for these words in the manual.
inline constexpr auto documented_weaknesses = std::to_array<DocumentedWeakness>({
    {"gauss-seidel", Weakness::pulls, "solvers.md", "its contacts pull as well as push"},
    {"gauss-seidel", Weakness::never_bounces, "solvers.md", "nothing bounces"},
    {"jacobi", Weakness::overshoots, "solvers.md", "together they overshoot"},
    {"staggered", Weakness::runs_out_on_piles, "solvers.md", "often run out of iterations"},
    {"apgd", Weakness::runs_out_on_piles, "solvers.md", "often run out of iterations"},
    {"nncg", Weakness::runs_out_on_piles, "solvers.md", "often run out of iterations"},
    {"admm", Weakness::creeps_on_redundant_rows, "solvers.md", "its forces creep"},
    {"avbd", Weakness::loses_momentum, "engines.md", "An unfinished solve does not keep momentum"},
    {"avbd", Weakness::drags_a_motor, "engines.md", "keeps the penalty that it had"},
    {"avbd", Weakness::drifts_off_a_limit, "engines.md", "drift off a limit with a few per cent"},
    {"ffd", Weakness::looks_no_step_ahead, "ffd.md", "It looks no step ahead"},
    {"ffd", Weakness::has_no_particles, "ffd.md", "It has only rigid shapes"},
    {"ffd", Weakness::jitters, "ffd.md", "the force on a resting body jitters"},
    {"ipc", Weakness::never_bounces, "ipc.md", "`restitution` plays no part"},
    {"ipc", Weakness::has_polygons_for_discs, "ipc.md", "a 32-sided polygon"},
});

inline bool has_weakness(std::string_view method, Weakness weakness) {
  return std::ranges::any_of(documented_weaknesses, [&](const DocumentedWeakness& one) {
    return one.method == method && one.weakness == weakness;
  });
}

}  // namespace sweeplab
