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
  const BuiltIn* due = &course().front();
  bool went_further = false;
  for (int i = count(course()) - 1; i >= 0; --i) {
    const BuiltIn& lesson = course()[i];
    if (has_finished(lesson))
      went_further = true;
    else if (!lesson.is_optional || !went_further)
      due = &lesson;
  }
  return *due;
}

const BuiltIn* LessonPlayer::next_in_course() const {
  const BuiltIn* now = place_in_course();
  return now != nullptr && now != &course().back() && step() + 1 >= count(steps()) ? now + 1
                                                                                   : nullptr;
}

int LessonPlayer::frames_to_play() const {
  if (played_ || steps().empty()) return 0;
  const Section now = steps()[step()];
  return std::clamp(end_of_step(now).frame - stage_.session().goal().frame, 0, now.integer("play"));
}

void LessonPlayer::ask_again() {
  answers_.forget(asked_);
  turn_pages(0);
}

void LessonPlayer::hide_earlier_answer() {
  if (!question.recalled) return;
  question = {};
  kept_answer_ = {};
  if (has_strayed_ && !editor_.has_work()) turn_pages(0);  // The answer's own case is on show.
}

void LessonPlayer::note_progress() {
  // What a lecturer shows to a class is not an answer of theirs.
  const bool shown_to_class = desk_.presenting && question.settled && !question.right;
  if (const std::tuple answer(question.typed, question.right, question.settled);
      !asked_.empty() && std::exchange(kept_answer_, answer) != answer && !shown_to_class)
    answers_.keep(asked_, question);
  const BuiltIn* now = place_in_course();
  if (now == nullptr || has_finished(*now) || came_from_next_ || editor_.busy() ||
      step() + 1 != count(steps()))
    return;
  desk_.preferences.finished.push_back(now->name);
  desk_.save_preferences();
}

void LessonPlayer::start_afresh() {
  slide_ = {};
  asked_.clear();
  seen_ = editor_.open().scene();
  has_strayed_ = false;
  if (!steps().empty()) show_step();
}

void LessonPlayer::follow_scene() {
  const std::shared_ptr<const Scene> before = std::exchange(seen_, editor_.open().scene());
  if (before == seen_) return;
  if (steps().empty()) {
    slide_ = {};
    stage_.view.marks.clear();
    return;
  }
  has_strayed_ = editor_.open().is_off_step();
  // With the same text, it is a file that the scene names that has changed.
  if (before->document.text() != seen_->document.text() &&
      to_json(before->section()["lesson"]) == to_json(seen_->section()["lesson"]))
    return;
  slide_ = Slide(stage_.scene(), steps()[step()]);
  stage_.view.marks = marks_of(steps()[step()]);
  if (key_of_question(steps()[step()]) != asked_) pose_question(steps()[step()]);
}

// A step's numbers are for a run that had its settings from the start. But a run that is playing
// carries on, so that a motor can be driven.
void LessonPlayer::run_again() {
  if (steps().empty() || stage_.session().playing()) return;
  const Section now = steps()[step()];
  const bool was_played = now.integer("play") > 0 && frames_to_play() == 0;
  const int frame = (was_played ? end_of_step(now) : cursor_of(now)).frame;
  stage_.follow_scene();
  Session& session = stage_.session();
  if (frame == 0 && session.goal().frame == 0) return;
  session.reset();
  was_played ? session.go_to(end_of_step(now)) : stage_.open_at(cursor_of(now));
}

void LessonPlayer::turn_pages(int pages) {
  came_from_next_ = came_from_next_ && pages <= 0;
  const auto turn = [pages](OpenScene& scene) {
    const int step = scene.lesson_step() + pages;
    const bool exists = step >= 0 && step < count(scene.scene()->section()["lesson"].items);
    return exists ? scene.go_to_step(step) : Effect{Effect::Kind::declined};
  };
  editor_.push({turn, [this] { show_step(); }});
}

std::string LessonPlayer::key_of_question(const Section& step) const {
  if (!step.has("question")) return {};
  return fmt::format("{}\n{}\n{}", stage_.scene().title, step.section("question").text("ask"),
                     step.section("question").text("answer"));
}

void LessonPlayer::pose_question(const Section& step) {
  asked_ = key_of_question(step);
  question = asked_.empty() || desk_.presenting ? Quiz{} : answers_.recall(asked_);
  kept_answer_ = {question.typed, question.right, question.settled};
}

void LessonPlayer::show_step() {
  stepping_.end_your_turn();
  stage_.follow_scene();
  if (editor_.open().lesson_step() >= count(steps())) return;
  played_ = revealing_ = goes_on_after_ = false;
  tasks_.cancel();

  const std::vector<Section> all = steps();
  const Section& now = all[step()];
  unanswered_.clear();
  for (int s = 0; s < step() && step() + 1 == count(all); ++s)
    if (all[s].has("question") && !answers_.recall(key_of_question(all[s])).right)
      unanswered_.push_back(s + 1);
  has_strayed_ = editor_.open().is_off_step();
  pose_question(now);
  stepping_.reset();
  stage_.focus_on(now.integer("lane"));
  stage_.show_opening_view();
  stage_.view = view_at_step(stage_.scene(), now);
  stage_.plot = plot_at_step(stage_.scene(), now);
  if (now.integer("play") > 0)
    stage_.session().go_to(cursor_of(now));
  else
    stage_.open_at(cursor_of(now));
  slide_ = Slide(stage_.scene(), now);
  ++showings_;
  if (desk_.side != Side::editor) desk_.show(Side::slide);
}

void LessonPlayer::go_on() {
  note_progress();
  const BuiltIn* next = next_in_course();
  next != nullptr ? opener_.move_on_to(next->name, SceneOpener::Entry::first_step) : turn_pages(1);
}

void LessonPlayer::go_back() {
  if (step() > 0 || editor_.busy() || !can_go_back()) return turn_pages(-1);
  came_from_next_ = true;
  opener_.move_on_to((place_in_course() - 1)->name, SceneOpener::Entry::last_step);
}

void LessonPlayer::do_next() {
  Session& session = stage_.session();
  const bool plays = frames_to_play() > 0;
  if (plays) {
    session.play_until(end_of_step(steps()[step()]).frame);
    played_ = true;
  }
  if (question_is_open() && revealing_ && tasks_.busy())
    goes_on_after_ = true;
  else if (question_is_open())
    check_answer(true);
  else if (!plays)
    go_on();
}

// The question is about the scene as the step has it, whatever the student has changed since.
void LessonPlayer::check_answer(bool give_up) {
  question.feedback.clear();
  revealing_ = give_up;
  tasks_.replace(
      "",
      [this, give_up, open = editor_.open(), index = step()](const Progress&) -> Worker::Delivery {
        const Section now = open.scene()->section().sections("lesson")[index];
        const Question asked(open.as_printed(), now.section("question"), now.integer("lane"));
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
  if (steps()[step()].integer("play") > 0 || editor_.open().has_built()) return;
  const auto assign = [asked](OpenScene& scene) {
    const Document printed = scene.as_printed();
    const bool had_strayed = scene.is_off_step();
    // The sliders' changes are dropped, or Save would write values that are not on show.
    if (had_strayed) scene.go_to_step(scene.lesson_step());
    const Effect effect = scene.try_out(
        [&](const Document&) { return with_assignments(printed, asked.lane, asked.assignments); });
    return had_strayed ? Effect{Effect::Kind::changed,
                                "Your changes were set aside, to show the question's own scene. "
                                "Undo brings them back."}
                       : effect;
  };
  editor_.push(
      {assign, [this, asked, had_strayed = has_strayed_, before = stage_.session().goal()] {
         stage_.follow_scene();
         stage_.focus_on(asked.lane);
         // The answer is for a run that had these settings from its start.
         if (!asked.assignments.empty() || had_strayed) stepping_.reset();
         Cursor cursor = asked.cursor.value_or(before);
         if (asked.row && stage_.lane().method->goes_by_rows() &&
             stage_.lane().settings.solver[setting::order] == Order::forward)
           cursor.place.moves = *asked.row + 1;
         stage_.open_at(cursor);
       }});
}

}  // namespace sweeplab
