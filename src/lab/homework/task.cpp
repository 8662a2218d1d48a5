#include "lab/homework/task.hpp"

#include "lab/homework/conjugate_gradients.hpp"
#include "lab/session/scene.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/rows/row_method.hpp"
#include "physics/methods/simulation.hpp"

namespace sweeplab {
namespace {

bool has_homework_keys(const Value& root) {
  return std::ranges::any_of(std::array{"homework", "exercise", "vary"}, [&](const char* key) {
    return root.child(key) != nullptr && !root.child(key)->is(Value::Kind::null);
  });
}

Lane with_exercises_method(Lane lane) {
  if (!lane.scene().has("exercise")) return lane;
  const std::string& exercise = lane.scene().text("exercise");
  lane.run_by(method_named(exercise == "jacobi" ? "jacobi" : "pgs"));
  lane.settings.solver.set(setting::omega, exercise == "sor" ? 1.5 : 1)
      .set(setting::order, Order::forward)
      .set(setting::clamp, Clamp::total);
  return lane;
}

HandIn hand_in_of(const Lane& lane) {
  const Section homework = lane.scene().section("homework");
  const HandIn usual = with_rows(*lane.method) != nullptr   ? HandIn::sweeps
                       : lane.method->trace_columns.empty() ? HandIn::trajectory
                                                            : HandIn::iterates;
  if (!homework.has("hand_in")) return homework.has("frames") ? HandIn::trajectory : usual;
  const std::string& asked = homework.text("hand_in");
  if (asked == "trajectory" && lane.world().moves()) return HandIn::trajectory;
  if (asked == "trajectory" || usual != (asked == "sweeps" ? HandIn::sweeps : HandIn::iterates))
    throw InputError(fmt::format(
        "homework.hand_in: {} gives no {} in this scene; choose another, or leave the key out",
        lane.method->name, asked));
  return usual;
}

}  // namespace

HomeworkTask::HomeworkTask(const Lane& given, std::optional<int> at_frame)
    : HomeworkTask(given, given.start) {
  if (hand_in != HandIn::trajectory)
    state = state_at(*lane, at_frame.value_or(lane->scene().section("homework").integer("frame")));
}

HomeworkTask::HomeworkTask(const Lane& given, State reached)
    : lane(std::make_shared<const Lane>(with_exercises_method(given))),
      state(std::move(reached)),
      hand_in(hand_in_of(*lane)),
      method(lane->method->name),
      solver(row_solver_of(*lane->method)),
      is_set(has_homework_keys(lane->root)),
      has_model_script(lane->scene().section("homework").has("model")) {
  if (lane->scene().text("exercise") == "sor") method = "sor";
  if (lane->scene().text("exercise") != "conjugate-gradients") return;
  solver = &conjugate_gradients;
  method = solver->name;
}

HomeworkTask HomeworkTask::apart_from_script() const {
  if (has_model_script || !runs_script(*lane->method)) return *this;
  Lane plain = *lane;
  plain.run_by(method_named("pgs"));
  HomeworkTask task(plain, state);
  task.is_set = is_set;
  return task;
}

bool sets_homework(const Document& document) { return has_homework_keys(document.root()); }

HomeworkTask task_in_window(const std::optional<Document>& given, const Lane& shown,
                            const State& state) {
  const HomeworkTask task =
      given ? HomeworkTask(load_lane(*given, homework_lane(*given))) : HomeworkTask(shown, state);
  return task.apart_from_script();
}

int homework_lane(const Document& document) {
  const Value root = document.explaining([&] { return check_structure(document); });
  return Section(root, scene_format()).section("homework").integer("lane");
}

}  // namespace sweeplab
