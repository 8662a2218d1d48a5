#include "app/lesson_player.hpp"

#include "base/text.hpp"
#include "lab/course/lesson.hpp"
#include "lab/course/quantity.hpp"
#include "lab/course/your_turn.hpp"

namespace sweeplab {

std::optional<std::vector<std::string>> LessonPlayer::controls() const {
  if (steps().empty()) return std::nullopt;
  std::vector<std::string> paths;
  const Section now = steps()[step()];
  for (const Value& control : now["controls"].items) paths.push_back(control.text);
  return paths;
}

bool LessonPlayer::question_is_open() const {
  return !question.settled && !steps().empty() && steps()[step()].has("question");
}

const BuiltIn* LessonPlayer::next_in_course() const {
  if (step() + 1 < count(steps())) return nullptr;
  const auto& scenes = built_in_scenes();
  const auto now = std::ranges::find(scenes, editor_.open().document().name(), &BuiltIn::name);
  return now != scenes.end() && now + 1 != scenes.end() && now[1].topic == "Course" ? &now[1]
                                                                                    : nullptr;
}

void LessonPlayer::start_afresh() {
  watched_.clear();
  if (!steps().empty()) show_step();
}

void LessonPlayer::turn_pages(int pages) {
  const auto turn = [pages](OpenScene& scene) {
    const int step = scene.lesson_step() + pages;
    const bool exists = step >= 0 && step < count(scene.scene()->section()["lesson"].items);
    return exists ? scene.go_to_step(step) : Effect{Effect::Kind::declined};
  };
  editor_.push({turn, [this] { show_step(); }});
}

void LessonPlayer::show_step() {
  stepping_.end_your_turn();
  stage_.follow_scene();
  if (editor_.open().lesson_step() >= count(steps())) return;
  question = {};
  tasks_.cancel();

  const Section now = steps()[step()];
  stepping_.reset();
  stage_.focus_on(now.integer("lane"));
  stage_.session().go_to(cursor_of(now));
  stage_.show_opening_view();
  stage_.plot.adopt(now);
  stage_.system_tab = now.text("tab") == "J"            ? SystemTab::jacobian
                      : now.text("tab") == "J unscaled" ? SystemTab::unscaled_jacobian
                                                        : SystemTab::matrix;
  watched_ = now.text("watch");
  if (desk_.side != Side::editor) desk_.side = Side::inspector;
}

void LessonPlayer::go_on() {
  const BuiltIn* next = next_in_course();
  if (next == nullptr)
    turn_pages(1);
  else if (editor_.open().only_experiments() && !editor_.typed.fault)
    files_.replace(next->name);
  else
    files_.open(next->name);
}

void LessonPlayer::start_course() {
  files_.open(std::ranges::find(built_in_scenes(), "Course", &BuiltIn::topic)->name);
}

// The answer is always computed, from the scene as it is now, with whatever the student has
// changed.
void LessonPlayer::check_answer(bool give_up) {
  const Section now = steps()[step()];
  const Section asked = now.section("question");
  question.feedback.clear();
  tasks_.replace("",
                 [this, give_up, document = editor_.open().document(),
                  quantity = asked.text("answer"), lane = now.integer("lane"),
                  tolerance = asked.number("tolerance")](const Progress&) -> Worker::Delivery {
                   return [=, this, answer = evaluate_quantity(document, quantity, lane)] {
                     judge(answer, tolerance, give_up);
                   };
                 });
}

void LessonPlayer::judge(double answer, double tolerance, bool give_up) {
  const std::optional<bool> matches = matches_typed(question.typed, answer, tolerance);
  const std::string shown = rounded(std::abs(answer) < 1e-9 ? 0 : answer, tolerance > 0.02 ? 2 : 4);
  question.right = !give_up && matches.value_or(false);
  question.settled = give_up || question.right;
  question.wants_focus = !question.settled;
  question.feedback = question.settled ? fmt::format("{} solver gives {}.",
                                                     question.right ? "Right: the" : "The", shown)
                      : matches        ? "Not quite. Try again, or press Show."
                                       : "Type a number, such as 2.5 or 5/2.";
}

}  // namespace sweeplab
