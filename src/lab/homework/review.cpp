#include "lab/homework/review.hpp"

#include "lab/report/trace.hpp"

namespace sweeplab {
namespace {

class ConsoleRecorder final : public RowRecorder {
 public:
  explicit ConsoleRecorder(ScriptReview& review) : review_(review) {}
  void iteration_done(const Problem& /*problem*/, const IterationReport& /*report*/) override {
    ++sweep_;
  }
  void printed(std::string_view line) override {
    review_.console.push_back({sweep_, std::string(line)});
  }

 private:
  ScriptReview& review_;
  int sweep_ = 1;
};

}  // namespace

ScriptReview review_script(const Lane& lane, const State& state, const Script& script,
                           const HomeworkTask& task) {
  ScriptReview review;
  Settings settings = lane.settings.solver;
  settings.script = std::make_shared<const Script>(script);
  try {
    Problem problem = problem_at(lane, state);
    ConsoleRecorder recorder(review);
    SparseSystem workspace;
    solvers::script.solve({problem, settings, workspace, &recorder, state.steps});
  } catch (const ScriptFault& fault) {
    review.fault = fault;
    return review;
  }
  if (task.hand_in != HandIn::sweeps || task.is_withheld() ||
      problem_at(*task.lane, task.state).size() == 0)
    return review;
  review.method = task.apart_from_script().method;
  review.result = judge_script(task, script);
  return review;
}

}  // namespace sweeplab
