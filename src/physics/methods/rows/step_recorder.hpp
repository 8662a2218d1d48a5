#pragma once

#include <functional>

#include "physics/methods/recorded_solve.hpp"

namespace sweeplab {

/// What a method says of a solve as it begins.
struct SolveStart {
  std::string_view name = solve_name::forces;
  Couplings couplings = {};
  /// If c* is not the answer of the problem itself, this looks for the problem that it solves.
  std::function<std::optional<Problem>()> find_exact_problem = {};
  /// Whether the bodies are somewhere else than the forces alone would put them. The residual is
  /// then that of the forces in the problem that c* solves, so that it is 0 only at c*.
  bool by_forces = false;
  const RowSolver* solver = nullptr;            ///< If one makes the whole solve.
  std::string note = {};                        ///< What a later solve is for.
  std::function<double()> position_error = {};  ///< What a correction has left so far, in metres.

  /// As in a `RecordedSolve`.
  bool has_own_rows() const { return name == solve_name::forces || solver != nullptr; }
};

/// A sweep whose rows are not simply those that its solve began with.
struct Pass {
  std::string_view name = {};
  std::string_view note = {};
  bool relinearised = false;  ///< Its accelerations were made by earlier J, and are not M⁻¹ Jᵀ c.
  Couplings couplings = {};
};

/// Is told of a whole step: its solves, and what its solvers tell of each.
class StepRecorder : public RowRecorder {
 public:
  /// The problem has its starting forces.
  virtual void begin_solve(const Problem& problem, const SolveStart& start) = 0;
  /// Comes after a later solve that has rows of its own.
  virtual void end_solve(const Problem& /*problem*/, const Outcome& /*outcome*/) {}
  /// Each row's impulse in this step has come to `totals`, and this names what has changed them.
  virtual void impulses_changed(std::string_view /*cause*/, std::span<const double> /*totals*/,
                                const std::string& /*note*/) {}
  virtual void begin_pass(const Problem& /*problem*/, const Pass& /*pass*/) {}
  /// Comes after the move that did it.
  virtual void body_moved(int /*body*/, const State& /*state*/) {}
};

/// What a solve's forces are measured against.
class Yardstick {
 public:
  Yardstick() = default;
  /// `seeks_exact` says whether c* is worth the search.
  Yardstick(const Problem& problem, const SolveStart& start, bool seeks_exact);

  /// The one that c* solves or, if that was not found, the solve's own.
  const CoupledProblem& system() const { return system_; }
  Reference answer() const {
    return seeks_exact_ && is_found_ ? exact_answer(system_) : Reference{};
  }
  /// The problem in which to measure the residual of `now`. It lasts until the next call.
  const Problem& measured(const Problem& now);
  const Problem& measured(Problem&& now) = delete;

 private:
  CoupledProblem system_;
  bool seeks_exact_ = false;
  bool is_found_ = true;
  bool by_forces_ = false;
  Problem with_forces_;
};

}  // namespace sweeplab
