#include "app/course/homework_checker.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {

void draw_starter_button(Widgets& ui, HomeworkChecker& homework) {
  const Control control{"homework/starter", "Python starter…",
                        "A program with this scene's numbers, and a function to fill in. Export "
                        "also has a notebook, and MATLAB."};
  Widgets::flow(ui.button_width(control.label));
  if (ui.button(control)) homework.write_starter(Language::python);
}

void draw_homework(Widgets& ui, HomeworkChecker& homework, bool is_brief) {
  if (homework.is_set() && !is_brief) {
    ui.caption("HOMEWORK");
    if (ui.button(
            {"homework/check", "Check my work…",
             "Choose the file that your program printed. Dropping it on the window works too."}))
      homework.choose_file();
    draw_starter_button(ui, homework);
    ui.gap(6);
  }
  if (!homework.checked) return;
  const auto& [file, verdict, basis, errors] = *homework.checked;
  ui.caption("YOUR WORK");
  ui.paragraph(file, Type::bold, ui.theme().ink);
  ui.paragraph(replaced(verdict.explanation, "\n  ", "\n"), Type::body,
               verdict.passes()                         ? ui.theme().good
               : verdict.kind == Verdict::Kind::not_run ? ui.theme().ink
                                                        : ui.theme().alarm);
  if (!basis.empty()) ui.note(basis);
  if (ui.button(
          {"homework/close", "Close", "Put this verdict away, and take your trace off the plot."}))
    homework.checked.reset();
  ui.gap(6);
}

}  // namespace sweeplab::ui
