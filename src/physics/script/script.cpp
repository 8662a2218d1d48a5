#include "physics/script/script.hpp"

#include <fmt/format.h>

#include "physics/script/rows_in_lua.hpp"

namespace sweeplab {
namespace {

Outcome solve_by_script(const Solve& solve) {
  Sandbox sandbox(script_of(solve.settings), solve.step, [&](std::string_view line) {
    if (solve.recorder != nullptr) solve.recorder->printed(line);
  });
  RowsInLua rows(sandbox, solve);
  const int sweeps = solve.settings[setting::sweeps];
  for (int k = 1; k <= sweeps; ++k) {
    rows.begin_sweep(k);
    if (solve.problem.size() > 0) sandbox.run(k, instructions_allowed(solve.problem.size()));
    rows.end_sweep();
  }
  return {sweeps, false};
}

}  // namespace

const RowSolver solvers::script{.name = "script",
                                .title = "Your own script",
                                .summary = "A sweep that you write, in Lua, run K times.",
                                .why_it_diverges = "the script's forces grow without bound",
                                .solve = solve_by_script};

const Script& script_of(const Settings& settings) {
  static const Script usual{
      "-- One sweep. It is run K times.\n"
      "for i = 0, n - 1 do\n"
      "  local free = c[i] - w(i) / A(i, i)\n"
      "  c[i] = math.min(math.max(free, lower(i)), upper(i))\n"
      "end"};
  return settings.script ? *settings.script : usual;
}

ScriptFault::ScriptFault(const Script& script, int at_line, int in_sweep, const std::string& why)
    : InputError(script.file.empty() ? fmt::format("line {} of the script: {}", at_line, why)
                                     : fmt::format("{}:{}: {}", script.file, at_line, why)),
      script_line(at_line),
      sweep(in_sweep),
      reason(why) {}

// Enough to multiply all of A by a vector several times.
double instructions_allowed(int rows) { return std::min(1e6 + 200 * square(rows), 2e8); }

void try_script(Problem problem, Settings settings) {
  const int affordable = static_cast<int>(2e8 / instructions_allowed(problem.size()));
  settings.set(setting::sweeps, std::min(settings[setting::sweeps], affordable));
  SparseSystem workspace;
  solve_by_script({problem, settings, workspace});
}

}  // namespace sweeplab
