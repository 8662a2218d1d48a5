#include "physics/methods/rows/step_recorder.hpp"

namespace sweeplab {

Yardstick::Yardstick(const Problem& problem, const SolveStart& start, bool seeks_exact)
    : system_{problem, start.couplings}, seeks_exact_(seeks_exact), by_forces_(start.by_forces) {
  if (!start.find_exact_problem) return;
  std::optional<Problem> exact = seeks_exact ? start.find_exact_problem() : std::nullopt;
  is_found_ = exact.has_value();
  if (exact) system_.problem = std::move(*exact);
}

const Problem& Yardstick::measured(const Problem& now) {
  if (!by_forces_) return now;
  with_forces_ = is_found_ ? system_.problem : now;
  with_forces_.set_forces(now.c);
  for (int i = 0; i < count(system_.couplings.ahead); ++i)
    with_forces_.rows[i].b -= system_.couplings.times(i, now.c);
  return with_forces_;
}

}  // namespace sweeplab
