#pragma once

#include <iosfwd>

#include "lab/session/lane.hpp"

namespace sweeplab {

enum class TraceDetail { sweeps, rows };

struct TraceResult {
  bool diverged = false;
  std::string warning;
};

/// One solve from `state`, written as it goes. What a script prints goes to `console`.
TraceResult write_trace(std::ostream& out, const std::shared_ptr<const Lane>& lane,
                        const State& state, TraceDetail detail, std::ostream* console = nullptr);

/// The rows of the step from `state`, with their starting forces. Throws InputError if the method
/// has none.
Problem problem_at(const Setup& setup, const State& state);

}  // namespace sweeplab
