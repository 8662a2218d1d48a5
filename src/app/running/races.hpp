#pragma once

#include "app/desk.hpp"
#include "app/running/stage.hpp"
#include "app/task_queue.hpp"
#include "view/charts/race_chart.hpp"

namespace sweeplab {

/// The solvers that are entered for a race, and the result of the last.
class Races {
 public:
  Races(Messages& messages, Desk& desk, Stage& stage, TaskQueue& tasks);

  bool is_entered(const Method& method) const { return std::ranges::count(entered_, &method) > 0; }
  void toggle(const Method& method);
  /// Pauses, and races on the step that the lane with the focus is in. Any fault becomes the error
  /// on show.
  void run();
  void start_afresh() { result_.reset(); }

  /// Null until a race has finished.
  const Race* result() const { return result_.get(); }
  /// Whose problem the result is of, which need not be the one on show.
  std::string describe_result() const;

  RaceView view;

 private:
  Messages& messages_;
  Desk& desk_;
  Stage& stage_;
  TaskQueue& tasks_;
  std::vector<const Method*> entered_;
  std::shared_ptr<const Race> result_;
  RecordRequest raced_;
};

}  // namespace sweeplab
