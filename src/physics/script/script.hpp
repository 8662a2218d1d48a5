#pragma once

#include "base/errors.hpp"
#include "physics/solvers/solver.hpp"

namespace sweeplab {

inline constexpr int max_script_bytes = 100'000;

/// One sweep of a student's own solver, in Lua.
struct Script {
  std::string text;
  std::string file = {};  ///< What errors call it, if it is not written in the scene.
};

/// The one in these settings, or else projected Gauss-Seidel.
const Script& script_of(const Settings& settings);

/// A script went wrong, as it was read or as it ran.
struct ScriptFault : InputError {
  ScriptFault(const Script& script, int at_line, int in_sweep, const std::string& why);

  int script_line;  ///< From 1.
  int sweep;        ///< 0 if it never began.
  std::string reason;
};

/// How many of Lua's instructions a sweep of so many rows may take.
double instructions_allowed(int rows);

/// Runs the first sweeps, so that most faults show before a scene is played. Throws ScriptFault.
void try_script(Problem problem, Settings settings);

namespace solvers {
/// Runs the script in its settings K times. Throws ScriptFault.
extern const RowSolver script;
}  // namespace solvers

}  // namespace sweeplab
