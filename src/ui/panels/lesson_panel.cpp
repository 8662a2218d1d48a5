#include "app/course/lesson_player.hpp"
#include "base/text.hpp"
#include "lab/course/lesson.hpp"
#include "lab/document/built_in.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

void draw_question(Widgets& ui, LessonPlayer& lesson, const Section& question) {
  ui.gap(0);
  const Vec2 top = Widgets::pen();
  ui.prose(read_prose(question.text("ask")).text, Type::body, ui.theme().ink);
  ui.box({top - Vec2{ui.look.px(11), 0}, {top.x - ui.look.px(7), Widgets::pen().y - ui.look.px(7)}},
         ui.theme().cursor);
  const std::vector<Value>& choices = question["choices"].items;
  for (int i = 0; i < count(choices) && !lesson.question.settled; ++i)
    if (ui.choice({fmt::format("choice/{}", i), read_prose(choices[i].text).text, ""})) {
      lesson.question.typed = choices[i].text;
      lesson.check_answer(false);
    }
  if (!choices.empty() && !lesson.question.settled &&
      ui.button({"answer/show", "Show", "Give the answer away."}))
    lesson.check_answer(true);
  const Reply reply =
      draw_quiz(ui, lesson.question, "answer", !lesson.question.settled && choices.empty());
  if (reply != Reply::none) lesson.check_answer(reply == Reply::give_up);
  if (lesson.question.settled)
    ui.prose(read_prose(question.text("explain")).text, Type::body, ui.theme().ink);
  if (lesson.question.recalled &&
      ui.button({"answer/again", "Try it again", "Forget your answer to this question."}))
    lesson.ask_again();
}

}  // namespace

Reply draw_quiz(Widgets& ui, Quiz& quiz, const std::string& id, bool open) {
  Reply reply = Reply::none;
  if (open) {
    const double buttons = ui.button_width("Check") + ui.button_width("Show") + ui.look.px(15);
    if (std::exchange(quiz.wants_focus, false)) ImGui::SetKeyboardFocusHere();
    if (ui.text_box({id, "your answer", "A number, or a sum such as (10 + 25)/4."}, quiz.typed,
                    std::max(ui.look.px(70), Widgets::room() - buttons)))
      reply = Reply::check;
    Widgets::flow(ui.button_width("Check"));
    if (ui.button({id + "/check", "Check", "Compare your answer with the solver's."},
                  Emphasis::primary))
      reply = Reply::check;
    Widgets::flow(ui.button_width("Show"));
    if (ui.button({id + "/show", "Show", "Give the answer away."})) reply = Reply::give_up;
  }
  ui.prose(quiz.feedback, Type::body,
           quiz.right     ? ui.theme().good
           : quiz.settled ? ui.theme().lanes[0]
                          : ui.theme().alarm);
  return reply;
}

void draw_lesson(Widgets& ui, LessonPlayer& lesson, const Scene& scene, bool presenting) {
  const std::vector<Section> steps = lesson.steps();
  if (steps.empty()) {
    const std::string& description = scene.section().text("description");
    if (description.empty() || presenting) return;
    ui.caption("WHAT TO LOOK FOR");
    ui.paragraph(description, Type::body, ui.theme().ink);
    if (lesson.invites_to_course() &&
        ui.button({"course",
                   lesson.lesson_due().lesson > 1 ? "Continue the course ▶" : "Start the course ▶",
                   lesson.lesson_due().title}))
      lesson.start_course();
  } else {
    const int step = lesson.step();
    const BuiltIn* place = lesson.place_in_course();
    ui.caption(fmt::format("LESSON{} · STEP {} OF {}",
                           place != nullptr ? fmt::format(" {}", place->lesson) : "", step + 1,
                           steps.size()));
    ui.prose(read_prose(steps[step].text("text")).text, Type::body, ui.theme().ink);
    if (steps[step].has("question")) draw_question(ui, lesson, steps[step].section("question"));
    ui.gap(0);
    if (ui.button({"previous", "◀ Prev", "The lesson's previous step. (Page Up)", step > 0}))
      lesson.turn_pages(-1);
    const BuiltIn* next = lesson.next_in_course();
    Widgets::flow(ui.button_width(next != nullptr ? "Next lesson ▶" : "Next ▶"));
    if (lesson.frames_to_play() > 0) {
      if (ui.button({"next", "Play ▶", "Play this step. (Page Down)"}, Emphasis::primary))
        lesson.do_next();
    } else if (next != nullptr
                   ? ui.button({"next", "Next lesson ▶", next->title},
                               lesson.question_is_open() ? Emphasis::plain : Emphasis::primary)
                   : ui.button({"next", "Next ▶", "The lesson's next step. (Page Down)",
                                step + 1 < count(steps)}))
      lesson.go_on();
  }
  ui.gap(2);
}

}  // namespace sweeplab::ui
