#include "app/course/lesson_player.hpp"
#include "base/text.hpp"
#include "lab/course/lesson.hpp"
#include "lab/document/built_in.hpp"
#include "ui/panels/panels.hpp"
#include "view/plot/set_prose.hpp"

namespace sweeplab::ui {
namespace {

void write_place_in_course(Widgets& ui, const LessonPlayer& lesson) {
  const BuiltIn* place = lesson.place_in_course();
  ui.caption(fmt::format("LESSON{}{} · STEP {} OF {}",
                         place != nullptr ? fmt::format(" {}", place->lesson) : "",
                         place != nullptr && place->is_optional ? " (OPTIONAL)" : "",
                         lesson.step() + 1, lesson.steps().size()));
}

/// Tinted, to tell it from the paragraphs that follow.
void write_in_box(Widgets& ui, const std::string& text, Colour tint) {
  ui.figure([&](Canvas& canvas) {
    const Vec2 margin = ui.look.px(1) * Vec2{12, 8};
    const double room = Widgets::room() - 2 * margin.x;
    const double height =
        draw_prose(canvas, Widgets::pen() + margin, room, text, Type::body, ui.theme().ink) +
        2 * margin.y;
    // The window draws this at once, and the canvas afterwards, so it lies under the text.
    ui.box({Widgets::pen(), Widgets::pen() + Vec2{Widgets::room(), height}},
           ui.theme().panel.towards(tint, 0.11));
    return height;
  });
}

void write_progress(Widgets& ui, const LessonPlayer& lesson) {
  std::vector<std::string> open;
  open.reserve(lesson.unanswered().size());
  for (const int step : lesson.unanswered()) open.push_back(std::to_string(step));
  ui.paragraph(
      open.empty()
          ? "✓ This lesson is marked done."
          : fmt::format("✓ This lesson is marked done. You have yet to get the {} {} right.",
                        open.size() == 1 ? "question in step" : "questions in steps",
                        joined(open, ", ")),
      Type::small, ui.theme().good);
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

void draw_description(Widgets& ui, LessonPlayer& lesson, const Scene& scene) {
  const std::string& description = scene.section().text("description");
  if (description.empty()) return;
  ui.caption("WHAT TO LOOK FOR");
  ui.paragraph(description, Type::body, ui.theme().ink);
  if (lesson.invites_to_course() &&
      ui.button({"course",
                 lesson.lesson_due().lesson > 1 ? "Continue the course ▶" : "Start the course ▶",
                 lesson.lesson_due().title}))
    lesson.start_course();
  ui.gap(2);
}

void draw_step_text(Widgets& ui, const LessonPlayer& lesson, const Desk& desk,
                    bool with_explanation) {
  const Section step = lesson.steps()[lesson.step()];
  write_place_in_course(ui, lesson);
  ui.prose(read_prose(step.text("title")).text, Type::bold, ui.theme().ink);
  const std::string text = read_prose(step.text("text")).text;
  with_explanation = with_explanation && step.has("explanation");
  with_explanation ? write_in_box(ui, text, ui.theme().lanes[0])
                   : ui.prose(text, Type::body, ui.theme().ink);
  ui.paragraph(lesson.slide().fault, Type::small, ui.theme().alarm);
  if (desk.shows_notes && step.has("notes")) {
    ui.caption("SPEAKER'S NOTES");
    write_in_box(ui, read_prose(step.paragraphs("notes")).text, ui.theme().cursor);
  }
  if (with_explanation)
    ui.prose(read_prose(step.paragraphs("explanation")).text, Type::body, ui.theme().ink);
}

bool draw_step_question(Widgets& ui, LessonPlayer& lesson) {
  const Section step = lesson.steps()[lesson.step()];
  if (!step.has("question")) return false;
  const Section question = step.section("question");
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
  return ui.is_typing_in("answer");
}

void draw_step_buttons(Widgets& ui, LessonPlayer& lesson, bool presenting) {
  const bool is_last = lesson.step() + 1 == count(lesson.steps());
  if (is_last && lesson.place_in_course() != nullptr && !presenting) write_progress(ui, lesson);
  if (ui.button({"previous", "◀ Prev", "The step before. (Page Up)", lesson.can_go_back()}))
    lesson.go_back();
  const BuiltIn* next = lesson.next_in_course();
  Widgets::flow(ui.button_width(next != nullptr ? "Next lesson ▶" : "Next ▶"));
  const Emphasis emphasis = lesson.question_is_open() ? Emphasis::plain : Emphasis::primary;
  if (lesson.frames_to_play() > 0) {
    if (ui.button({"next", "Play ▶", "Play this step, and show any answer. (Page Down)"}, emphasis))
      lesson.do_next();
  } else if (ui.button(next != nullptr ? Control{"next", "Next lesson ▶", next->title}
                                       : Control{"next", "Next ▶",
                                                 "The lesson's next step. (Page Down)", !is_last},
                       emphasis)) {
    lesson.go_on();
  }
  if (!lesson.has_strayed() || presenting) return;
  const Control restore{
      "restore", "Put the scene back",
      "The scene on show has been changed. The text and the question are about it as it was."};
  Widgets::flow(ui.button_width(restore.label));
  if (ui.button(restore)) lesson.turn_pages(0);
}

}  // namespace sweeplab::ui
