#include "base/text.hpp"
#include "lab/built_in.hpp"
#include "lab/lesson.hpp"
#include "lab/quantity.hpp"
#include "lab/your_turn.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

/// The built-in lesson after this one, if this is the last step of one.
const BuiltIn* next_in_course(const App& app) {
  if (app.lesson_step + 1 < count(app.lesson())) return nullptr;
  const auto& scenes = built_in_scenes();
  const auto now = std::ranges::find(scenes, app.open.document().name(), &BuiltIn::name);
  return now != scenes.end() && now + 1 != scenes.end() && now[1].topic == "Course" ? &now[1]
                                                                                    : nullptr;
}

/// As the student reads it, with formulas kept on one line.
std::string readable(const std::string& marked_up) {
  std::string text = read_prose(marked_up).text;
  for (const char* sign : {"=", "−", "+", "≥"})
    text = replaced(text, fmt::format(" {} ", sign), fmt::format("\u00a0{}\u00a0", sign));
  return replaced(replaced(text, "A c", "A\u00a0c"), "c w", "c\u00a0w");
}

void draw_question(App& app, const Section& question) {
  Widgets& ui = app.ui;
  ui.paragraph(readable(question.text("ask")), Type::bold, ui.theme().ink);
  const Reply reply = draw_quiz(ui, app.question, "answer", !app.question.settled);
  if (reply != Reply::none) check_answer(app, reply == Reply::give_up);
  if (app.question.settled)
    ui.paragraph(readable(question.text("explain")), Type::body, ui.theme().ink);
}

}  // namespace

Reply draw_quiz(Widgets& ui, Quiz& quiz, const std::string& id, bool open) {
  Reply reply = Reply::none;
  if (open) {
    const double buttons = ui.button_width("Check") + ui.button_width("Show") + ui.look.px(15);
    if (std::exchange(quiz.wants_focus, false)) ImGui::SetKeyboardFocusHere();
    if (ui.text_box({id, "your answer", "A number, or a fraction such as 35/4."}, quiz.typed,
                    std::max(ui.look.px(70), Widgets::room() - buttons)))
      reply = Reply::check;
    Widgets::flow(ui.button_width("Check"));
    if (ui.button({id + "/check", "Check", "Compare your answer with the solver's."},
                  Emphasis::primary))
      reply = Reply::check;
    Widgets::flow(ui.button_width("Show"));
    if (ui.button({id + "/show", "Show", "Give the answer away."})) reply = Reply::give_up;
  }
  ui.paragraph(quiz.feedback, Type::body,
               quiz.right     ? ui.theme().good
               : quiz.settled ? ui.theme().lanes[0]
                              : ui.theme().alarm);
  return reply;
}

bool question_is_open(const App& app) {
  return !app.question.settled && !app.lesson().empty() &&
         app.lesson()[app.lesson_step].has("question");
}

// The answer is always computed, from the scene as it is now, with whatever the student has
// changed.
void check_answer(App& app, bool give_up) {
  const Section step = app.lesson()[app.lesson_step];
  const Section question = step.section("question");
  app.question.feedback.clear();
  app.start_task(
      "",
      [&app, give_up, document = app.open.document(), quantity = question.text("answer"),
       lane = step.integer("lane"),
       tolerance = question.number("tolerance")](const Progress&) -> Worker::Delivery {
        return [&app, give_up, tolerance, answer = evaluate_quantity(document, quantity, lane)] {
          Quiz& quiz = app.question;
          const std::optional<bool> matches = matches_typed(quiz.typed, answer, tolerance);
          const std::string shown =
              rounded(std::abs(answer) < 1e-9 ? 0 : answer, tolerance > 0.02 ? 2 : 4);
          quiz.right = !give_up && matches.value_or(false);
          quiz.settled = give_up || quiz.right;
          quiz.wants_focus = !quiz.settled;
          quiz.feedback = quiz.settled ? fmt::format("{} solver gives {}.",
                                                     quiz.right ? "Right: the" : "The", shown)
                          : matches    ? "Not quite. Try again, or press Show."
                                       : "Type a number, such as 2.5 or 5/2.";
        };
      });
}

void go_on(App& app) {
  const BuiltIn* next = next_in_course(app);
  if (next == nullptr)
    app.turn_pages(1);
  else if (app.open.only_experiments() && !app.editor_fault)
    app.replace_scene(next->name);
  else
    app.open_scene(next->name);
}

void draw_lesson(App& app) {
  Widgets& ui = app.ui;
  const std::vector<Section> steps = app.lesson();
  if (steps.empty()) {
    const std::string& description = app.scene().section().text("description");
    if (description.empty() || app.presenting) return;
    ui.caption("WHAT TO LOOK FOR");
    ui.paragraph(description, Type::body, ui.theme().ink);
    if (app.open.document().name() == opening_scene &&
        ui.button({"course", "Start the course ▶", "Twelve lessons, from this stack to IPC."}))
      app.open_scene(std::ranges::find(built_in_scenes(), "Course", &BuiltIn::topic)->name);
  } else {
    const int step = app.lesson_step;
    ui.caption(fmt::format("LESSON · {} OF {}", step + 1, steps.size()));
    ui.paragraph(readable(steps[step].text("text")), Type::body, ui.theme().ink);
    if (steps[step].has("question")) draw_question(app, steps[step].section("question"));
    if (ui.button({"previous", "◀ Prev", "The lesson's previous step. (Page Up)", step > 0}))
      app.turn_pages(-1);
    Widgets::flow(ui.button_width("Next lesson ▶"));
    const BuiltIn* next = next_in_course(app);
    if (next != nullptr ? ui.button({"next", "Next lesson ▶", next->title}, Emphasis::primary)
                        : ui.button({"next", "Next ▶", "The lesson's next step. (Page Down)",
                                     step + 1 < count(steps)}))
      go_on(app);
  }
  ui.box({Widgets::pen() + Vec2{-ui.look.px(18), ui.look.px(6)},
          Widgets::pen() + Vec2{Widgets::room() + ui.look.px(18), ui.look.px(6) + 1}},
         ui.theme().rule);
  ui.gap(8);
}

}  // namespace sweeplab::ui
