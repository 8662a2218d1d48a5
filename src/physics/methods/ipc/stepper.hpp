#pragma once

#include <string_view>

#include "physics/methods/ipc/integrators.hpp"
#include "physics/methods/ipc/newton_system.hpp"
#include "physics/methods/ipc/objective.hpp"
#include "physics/methods/method.hpp"
#include "physics/world/grab.hpp"

namespace sweeplab::ipc {

enum class Stop {
  converged,
  round_off,
  iteration_cap,
  line_search_cap,
  uphill,
  singular,
  explicit_step
};
/// A sentence for the user; empty if all went well.
std::string_view explain(Stop stop);

struct Outcome {
  int iterations = 0;
  Stop stop = Stop::converged;
  std::optional<double> next_step_norm = {};  ///< Of the step that was not taken.
  int pairs = 0;
};

/// The slope of the Armijo line, as a share of the slope of E.
inline constexpr double armijo_share = 1e-4;

/// One Newton iteration's search along its direction δ.
struct Search {
  struct Trial {
    double alpha = 0;
    double energy = 0;
  };
  double start_energy = 0;
  double slope = 0;      ///< ∇E · δ
  double step_norm = 0;  ///< max|δ| / h
  double ccd_bound = 1;
  std::vector<Trial> trials;
  double step = 0;  ///< The α that was accepted, or 0.
  double work = 0;  ///< In evaluations of the gradient and Hessian.
};

/// Is told of each iteration of a step.
class Recorder {
 public:
  virtual ~Recorder() = default;
  virtual void begin(const Mesh& mesh, const Objective& objective) = 0;
  /// The objective is at the accepted step. It may be moved along the line, but must be put back.
  virtual void iteration_done(Objective& objective, const Derivatives& derivatives,
                              const Unknowns& direction, const Search& search) = 0;
};

/// The time step of Incremental Potential Contact. It keeps only memory between steps.
class IpcStepper final : public Stepper {
 public:
  StepReport step(State& state, const StepSettings& settings,
                  const std::optional<Grab>& grab) override {
    const Outcome outcome = take_step(state, settings, grab, nullptr);
    StepReport report{outcome.iterations, outcome.pairs};
    if (!explain(outcome.stop).empty()) report.warning = explain(outcome.stop);
    return report;
  }

  std::vector<Push> pushes(const State& after, double h) override;
  void account(const State& after, double h, std::span<Exchange> exchanges) override {
    account_for(objective_.pushes(), after, h, exchanges);
  }

  /// The recorder may be null.
  Outcome take_step(State& state, const StepSettings& settings, const std::optional<Grab>& grab,
                    Recorder* recorder);

 private:
  /// A step in hand.
  struct Task {
    const State& state;
    const StepSettings& settings;
    const std::optional<Grab>& grab;
    Recorder* recorder;
    Outcome outcome = {};
  };

  /// A smaller scene is quick anyway, and keeps to the published method.
  static constexpr int fewest_blocks_for_true_hessian = 500;
  static constexpr int iterations_before_true_hessian = 5;

  // These two are all that an integrator needs.
  Phase solve_stage(Task& task, const EulerStage& stage);
  Unknowns acceleration_at(Task& task, const Phase& phase, double elapsed);

  Outcome minimise(const StepSettings& settings, double h, Recorder* recorder);
  /// Finds `direction_` with no projection. False if that is not safe.
  bool try_true_hessian();
  /// Whether stopping short of `direction_` would. A tolerance that the scene gives is obeyed as it
  /// is.
  bool brakes(const Unknowns& start, const Parameters& parameters, double h) const;
  void search_line(Search& search);
  void record_explicit_step(Task& task, const Phase& end);

  std::unique_ptr<const Mesh> mesh_;
  Objective objective_;
  Derivatives derivatives_;
  NewtonSystem system_;
  Unknowns direction_;
  std::vector<Vec2> moves_;
  Stop last_stop_ = Stop::converged;
};

}  // namespace sweeplab::ipc
