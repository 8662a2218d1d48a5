#include "lab/homework/review.hpp"

#include "lab/homework/verify.hpp"
#include "lab/report/trace.hpp"

namespace sweeplab {
namespace {

class ConsoleRecorder final : public RowRecorder {
 public:
  explicit ConsoleRecorder(ScriptReview& review) : review_(review) {}
  void begin(const Problem& /*problem*/) override {}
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

ScriptReview review_script(const Lane& lane, const State& state, const Script& script) {
  ScriptReview review;
  Settings settings = lane.settings.solver;
  settings.script = std::make_shared<const Script>(script);
  try {
    Problem problem = problem_at(with_pgs_for_script(lane), state);
    ConsoleRecorder recorder(review);
    SparseSystem workspace;
    solvers::script.solve({problem, settings, workspace, &recorder, state.steps});
    if (lane.scene().has("exercise"))
      review.exercise = check_exercise(lane.scene().text("exercise"), script);
    else if (problem.size() > 0)
      review.against_pgs = verify_script(lane, state, script);
  } catch (const ScriptFault& fault) {
    review.fault = fault;
  }
  return review;
}

}  // namespace sweeplab
