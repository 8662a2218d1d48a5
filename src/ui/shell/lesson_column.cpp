#include "ui/shell/lesson_column.hpp"

#include "ui/panels/panels.hpp"
#include "ui/shell/panes.hpp"

namespace sweeplab::ui {
namespace {

void draw_task(Shell& shell, App& app) {
  Widgets& ui = shell.ui;
  shell.is_answering = draw_step_question(ui, app.lesson);
  draw_essential_settings(ui, app.stage, app.tuning, app.lesson.controls());
  draw_step_buttons(ui, app.lesson, app.desk.presenting);
}

/// A trouble's cure could be the answer to an open question.
void draw_failures(Widgets& ui, const App& app) {
  if (!app.lesson.question_is_open() && !app.lesson.explains_scene())
    draw_troubles(ui, app.stage.session(), true);
}

void draw_fitted(Shell& shell, App& app, const Bounds& area) {
  constexpr double least_zoom = 0.7;
  Widgets& ui = shell.ui;
  const Panel panel = open_side_panel(ui, area, "lesson", shell.fit.text > least_zoom);
  if (!app.desk.presenting) draw_side_tabs(ui, app, false);
  const double top = Widgets::pen().y;
  const double room = ImGui::GetContentRegionAvail().y;
  {
    const Widgets::Zoom zoom(ui, shell.fit.text);
    draw_step_text(ui, app.lesson, app.desk, false);
    ui.gap(0);
    draw_task(shell, app);
    draw_failures(ui, app);
  }
  const double height = Widgets::pen().y - top - ui.look.px(7);
  if (height <= room + ImGui::GetScrollY() || shell.fit.text <= least_zoom) return;
  shell.fit.text = std::max(least_zoom, shell.fit.text - 0.05);
  shell.unsettled = true;
}

void draw_reading(Shell& shell, App& app) {
  if (std::exchange(shell.scrolled_for, app.lesson.showings()) != app.lesson.showings()) {
    ImGui::SetScrollY(0);
    shell.unsettled = true;
  }
  draw_side_tabs(shell.ui, app, false);
  draw_step_text(shell.ui, app.lesson, app.desk, true);
  draw_failures(shell.ui, app);
}

void draw_over_task(Shell& shell, App& app, const Bounds& area) {
  Widgets& ui = shell.ui;
  const double tallest = 0.6 * area.size().y;
  const double line = std::round(area.high.y - std::clamp(shell.fit.task_height, ui.row_height(),
                                                          std::max(tallest, ui.row_height())));
  {
    const Panel panel = open_side_panel(ui, {area.low, {area.high.x, line}}, "lesson", false);
    draw_reading(shell, app);
  }
  ui.box({{area.low.x, line}, {area.high.x, line + 1}}, ui.theme().ground);
  const Panel panel = open_side_panel(ui, {{area.low.x, line + 1}, area.high}, "task",
                                      shell.fit.task_height <= tallest);
  const double top = Widgets::pen().y;
  draw_task(shell, app);
  const double height = std::ceil(Widgets::pen().y - top + ui.look.px(22));
  shell.unsettled = std::exchange(shell.fit.task_height, height) != height || shell.unsettled;
}

void draw_under_picture(Shell& shell, App& app, const Bounds& area) {
  const Panel panel = open_side_panel(shell.ui, area, "lesson", false);
  const bool was_answering = shell.is_answering;
  if (was_answering) {
    ImGui::SetScrollY(0);
    shell.is_answering = draw_step_question(shell.ui, app.lesson);
  } else {
    draw_reading(shell, app);
    if (std::exchange(shell.returns_to_task, false)) ImGui::SetScrollY(ImGui::GetCursorPosY());
    draw_task(shell, app);
  }
  // The verdict comes a little after the answer, and makes the task taller.
  const Quiz& question = app.lesson.question;
  const bool has_verdict = std::exchange(shell.verdict, question.feedback) != question.feedback &&
                           !question.feedback.empty() && !question.recalled;
  shell.returns_to_task = has_verdict || (was_answering && !shell.is_answering);
  shell.unsettled = shell.unsettled || has_verdict || was_answering != shell.is_answering;
}

}  // namespace

bool has_explanations(const App& app) {
  return !app.desk.presenting && std::ranges::any_of(app.lesson.steps(), [](const Section& step) {
    return step.has("explanation");
  });
}

void draw_lesson_column(Shell& shell, App& app, const Bounds& area, bool is_under_picture) {
  if (is_under_picture && !app.desk.presenting)
    draw_under_picture(shell, app, area);
  else if (has_explanations(app))
    draw_over_task(shell, app, area);
  else
    draw_fitted(shell, app, area);
}

}  // namespace sweeplab::ui
