#pragma once

#include "app/course/answers.hpp"
#include "app/files/scene_opener.hpp"
#include "app/running/stepping.hpp"
#include "app/task_queue.hpp"
#include "lab/course/question.hpp"
#include "lab/document/built_in.hpp"

namespace sweeplab {

/// Follows the scene's lesson, and goes on through the course.
class LessonPlayer {
 public:
  LessonPlayer(const Host& host, Desk& desk, SceneEditor& editor, Stage& stage, Stepping& stepping,
               SceneOpener& opener, TaskQueue& tasks)
      : desk_(desk),
        editor_(editor),
        stage_(stage),
        stepping_(stepping),
        opener_(opener),
        tasks_(tasks),
        answers_(host) {}

  std::vector<Section> steps() const { return stage_.scene().section().sections("lesson"); }
  int step() const {
    return std::clamp(editor_.open().lesson_step(), 0,
                      std::max(0, count(stage_.scene().section()["lesson"].items) - 1));
  }
  /// The paths of the settings that the step names. Nothing if there is no lesson.
  std::optional<std::vector<std::string>> controls() const;
  const Slide& slide() const { return slide_; }
  /// Goes up each time that a step is put on show.
  int showings() const { return showings_; }
  bool question_is_open() const;
  /// Whether the scene on show is not the one that the step's text is about.
  bool has_strayed() const { return has_strayed_; }
  /// The course's text says for itself what a method ignores, and why it fails.
  bool explains_scene() const { return place_in_course() != nullptr && !has_strayed_; }
  /// The numbers, from 1, of the steps whose questions have no right answer yet. It is kept up only
  /// on the last step.
  const std::vector<int>& unanswered() const { return unanswered_; }
  /// Null unless this is a lesson of the course.
  const BuiltIn* place_in_course() const;
  bool has_finished(const BuiltIn& lesson) const {
    return std::ranges::count(desk_.preferences.finished, lesson.name) > 0;
  }
  /// The first that is not finished, apart from optional ones that were passed over.
  const BuiltIn& lesson_due() const;
  /// The built-in lesson after this one, if this is the last step of one.
  const BuiltIn* next_in_course() const;
  bool invites_to_course() const { return editor_.open().document().name() == opening_scene; }

  /// For when another scene has been opened.
  void start_afresh();
  /// Takes on any change that has been made to the step itself, or to its image.
  void follow_scene();
  /// After a change of setting: runs the scene from its start to where the step is.
  void run_again();
  /// Moves on through the lesson, or back, from wherever earlier changes have left it.
  void turn_pages(int pages);
  /// To the lesson's next step or, from its last, to the next lesson of the course.
  void go_on();
  /// To the step before or, from the first, to the end of the lesson before.
  void go_back();
  bool can_go_back() const {
    return step() > 0 || (place_in_course() != nullptr && place_in_course()->lesson > 1);
  }
  /// What Page Down does: plays the step's frames and shows its answer, and after that goes on.
  void do_next();
  /// The frames that the step has yet to play.
  int frames_to_play() const;
  void start_course() { opener_.open(lesson_due().name); }
  /// Keeps the answer so far, and remembers the lesson as finished on going forward to its last
  /// step.
  void note_progress();
  void check_answer(bool give_up);
  /// Forgets a right answer, so that the question can be tried again.
  void ask_again();
  /// A lecturer who has rehearsed still wants to put the question to the class.
  void hide_earlier_answer();

  Quiz question;

 private:
  void show_step();
  void pose_question(const Section& step);
  std::string key_of_question(const Section& step) const;
  void judge(const Question& asked, bool give_up);
  void show_case(const Case& asked);

  Desk& desk_;
  SceneEditor& editor_;
  Stage& stage_;
  Stepping& stepping_;
  SceneOpener& opener_;
  TaskQueue& tasks_;
  Answers answers_;
  std::string asked_;  // Tells the question on show from all others; empty if there is none.
  std::tuple<std::string, bool, bool> kept_answer_;
  std::vector<int> unanswered_;
  std::shared_ptr<const Scene> seen_;
  Slide slide_;
  int showings_ = 0;
  bool played_ = false;
  bool has_strayed_ = false;
  bool came_from_next_ = false;  // Page Up led here, and no step has been taken forward since.
  bool revealing_ = false;
  bool goes_on_after_ = false;  // Page Down came again while the answer was being worked out.
};

}  // namespace sweeplab
