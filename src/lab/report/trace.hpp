#pragma once

#include <iosfwd>

#include "lab/session/lane.hpp"
#include "physics/methods/record.hpp"
#include "physics/reference/coupled.hpp"

namespace sweeplab {

enum class TraceDetail { sweeps, rows };

struct TraceResult {
  bool diverged = false;
  std::string warning;
};

/// One solve from `state`, written as it goes. What a script prints goes to `console`.
TraceResult write_trace(std::ostream& out, const std::shared_ptr<const Lane>& lane,
                        const State& state, TraceDetail detail, std::ostream* console = nullptr);
/// The same for any step that the window can stop in: a later substep, or one with a pull.
void write_trace(std::ostream& out, const RecordRequest& step);

/// The rows of the step from `state`, with their starting forces. Throws InputError if the method
/// has none.
CoupledProblem system_at(const Setup& setup, const State& state);
inline Problem problem_at(const Setup& setup, const State& state) {
  return system_at(setup, state).problem;
}

}  // namespace sweeplab
