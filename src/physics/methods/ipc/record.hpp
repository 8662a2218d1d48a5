#pragma once

#include "physics/methods/ipc/stepper.hpp"

namespace sweeplab::ipc {

/// A solve of IPC. An iteration's first move shows the direction, and each of the others is a
/// trial.
class IpcRecord final : public Record {
 public:
  explicit IpcRecord(const RecordRequest& request);

  const Parameters& parameters() const { return parameters_of(setup->settings); }

  static constexpr int most_printed_blocks = 6;

  struct PairMark {
    Vec2 point;
    Vec2 normal;
    double d = 0;
    double force = 0;
  };
  struct Moment {
    State state;
    std::vector<PairMark> pairs;
    std::vector<Term> terms;
    double energy = 0;
    std::optional<double> min_gap;
  };
  struct Iteration {
    Search search;
    State full_step;                            ///< Where α = 1 would be.
    std::vector<Vec2> profile;                  ///< (α, E) along the line.
    std::vector<std::pair<int, int>> sparsity;  ///< The Hessian's blocks.
    std::optional<Derivatives> numbers;         ///< Only if there are few enough to print.
    Unknowns direction;
  };
  std::vector<Moment> iterates;  ///< The start, then one for each iteration.
  std::vector<Iteration> history;
  int blocks = 0;
  Stop stop = Stop::converged;

 private:
  int count_moves(int iteration) const override {
    return 1 + count(history[iteration - 1].search.trials);
  }
  State bodies_within(Place place) const override;
  std::optional<double> own_value_of(const Quantity& quantity) const override;
};

}  // namespace sweeplab::ipc
