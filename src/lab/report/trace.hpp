#pragma once

#include <iosfwd>

#include "lab/session/lane.hpp"
#include "physics/methods/record.hpp"
#include "physics/reference/coupled.hpp"

namespace sweeplab {

enum class TraceDetail { sweeps, rows };

struct TraceRequest {
  TraceDetail detail = TraceDetail::sweeps;
  std::string_view solve = solve_name::forces;
  std::ostream* console = nullptr;  ///< For what a script prints.
};

struct TraceResult {
  bool diverged = false;
  std::string warning;
};

/// One solve of the step from `state`, written as it goes. Throws InputError if it has no such
/// solve.
TraceResult write_trace(std::ostream& out, const std::shared_ptr<const Lane>& lane,
                        const State& state, const TraceRequest& request);
/// The same for any step that the window can stop in, such as a later substep or one with a pull,
/// and for the solve that has this place.
void write_trace(std::ostream& out, const RecordRequest& step, Place place);

/// The rows of the step from `state`, with their starting forces. Throws InputError if the method
/// has none.
CoupledProblem system_at(const Setup& setup, const State& state);
inline Problem problem_at(const Setup& setup, const State& state) {
  return system_at(setup, state).problem;
}

}  // namespace sweeplab
