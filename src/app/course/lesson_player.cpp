#include "app/course/lesson_player.hpp"

#include "base/text.hpp"
#include "lab/course/lesson.hpp"
#include "lab/document/assignments.hpp"
#include "physics/settings/shared.hpp"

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

const BuiltIn* LessonPlayer::place_in_course() const {
  const auto found = std::ranges::find(course(), editor_.open().document().name(), &BuiltIn::name);
  return found != course().end() ? &*found : nullptr;
}

const BuiltIn& LessonPlayer::lesson_due() const {
  const auto due =
      std::ranges::find_if(course(), [this](const BuiltIn& one) { return !has_finished(one); });
  return due != course().end() ? *due : course().front();
}

const BuiltIn* LessonPlayer::next_in_course() const {
  const BuiltIn* now = place_in_course();
  return now != nullptr && now != &course().back() && step() + 1 >= count(steps()) ? now + 1
                                                                                   : nullptr;
}

void LessonPlayer::ask_again() {
  answers_.forget(asked_);
  question = {};
  kept_answer_ = {"", false};
}

void LessonPlayer::hide_earlier_answer() {
  if (!question.recalled) return;
  question = {};
  kept_answer_ = {"", false};
}

void LessonPlayer::note_progress() {
  if (const std::pair answer(question.typed, question.right);
      !asked_.empty() && std::exchange(kept_answer_, answer) != answer)
    answers_.keep(asked_, question);
  const BuiltIn* now = place_in_course();
  if (now == nullptr || has_finished(*now) || editor_.busy() || step() + 1 != count(steps()) ||
      (question_is_open() || frames_to_play() > 0))
    return;
  desk_.preferences.finished.push_back(now->name);
  desk_.save_preferences();
}

void LessonPlayer::start_afresh() {
  slide_ = {};
  asked_.clear();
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
  played_ = revealing_ = goes_on_after_ = false;
  tasks_.cancel();

  const Section now = steps()[step()];
  asked_ = now.has("question") ? fmt::format("{}\n{}\n{}", stage_.scene().title,
                                             now.section("question").text("ask"),
                                             now.section("question").text("answer"))
                               : "";
  question = asked_.empty() || desk_.presenting ? Quiz{} : answers_.recall(asked_);
  kept_answer_ = {question.typed, question.right};
  stepping_.reset();
  stage_.focus_on(now.integer("lane"));
  stage_.show_opening_view();
  stage_.view = view_at_step(stage_.scene(), now);
  stage_.plot = plot_at_step(stage_.scene(), now);
  if (now.integer("play") > 0)
    stage_.session().go_to(cursor_of(now));
  else
    stage_.open_at(cursor_of(now));
  slide_ = Slide(now);
  ++showings_;
  if (desk_.side != Side::editor) desk_.show(Side::slide);
}

void LessonPlayer::go_on() {
  note_progress();
  const BuiltIn* next = next_in_course();
  next != nullptr ? opener_.move_on_to(next->name) : turn_pages(1);
}

void LessonPlayer::do_next() {
  Session& session = stage_.session();
  const bool plays = frames_to_play() > 0;
  if (plays) {
    session.play_until(session.goal().frame + frames_to_play());
    played_ = true;
  }
  if (question_is_open() && revealing_ && tasks_.busy())
    goes_on_after_ = true;
  else if (question_is_open())
    check_answer(true);
  else if (!plays)
    go_on();
}

// The answer is always computed, from the scene as it is now, with whatever the student has
// changed.
void LessonPlayer::check_answer(bool give_up) {
  const Section now = steps()[step()];
  question.feedback.clear();
  revealing_ = give_up;
  tasks_.replace("",
                 [this, give_up, scene = editor_.open().scene(), index = step(),
                  lane = now.integer("lane")](const Progress&) -> Worker::Delivery {
                   const Question asked(
                       scene->document,
                       scene->section().sections("lesson")[index].section("question"), lane);
                   return [this, asked, give_up] { judge(asked, give_up); };
                 });
}

void LessonPlayer::judge(const Question& asked, bool give_up) {
  const Question::Marking marking =
      give_up ? Question::Marking{false, asked.reveal()} : asked.mark(question.typed);
  question.right = marking.right;
  question.settled = give_up || marking.right;
  question.wants_focus = !question.settled;
  question.feedback = marking.feedback;
  if (std::exchange(goes_on_after_, false)) return go_on();
  if (const auto& about = asked.asked_about(); about && question.settled) show_case(*about);
}

/// So that the answer can be seen in the picture. A step that plays is left to get there by itself.
void LessonPlayer::show_case(const Case& asked) {
  if (steps()[step()].integer("play") > 0) return;
  const auto assign = [asked](OpenScene& scene) {
    return scene.try_out([&](const Document& shown) {
      return with_assignments(shown, asked.lane, asked.assignments);
    });
  };
  editor_.push({assign, [this, asked, before = stage_.session().goal()] {
                  stage_.follow_scene();
                  stage_.focus_on(asked.lane);
                  // The answer is for a run that had these settings from its start.
                  if (!asked.assignments.empty()) stepping_.reset();
                  Cursor cursor = asked.cursor.value_or(before);
                  if (asked.row && stage_.lane().settings.solver[setting::order] == Order::forward)
                    cursor.place.moves = *asked.row + 1;
                  stage_.open_at(cursor);
                }});
}

}  // namespace sweeplab
