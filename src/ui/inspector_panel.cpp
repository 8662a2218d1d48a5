#include "base/text.hpp"
#include "figure/explain.hpp"
#include "lab/your_turn.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {
namespace {

constexpr int most_rows_by_hand = 40;

/// Draws a part of the panel, and frames it if the lesson points at it.
void part(Widgets& ui, std::string_view name, const std::function<void()>& draw) {
  const Vec2 corner = Widgets::pen();
  draw();
  ui.mark_if_watched(
      name, Bounds{corner, {corner.x + Widgets::room(), Widgets::pen().y - ui.look.px(5)}}.grown(
                ui.look.px(5)));
  ui.gap(4);
}

bool can_take_turns(const Inspection* inspection) {
  return inspection != nullptr && inspection->rows() != nullptr &&
         inspection->lane->method->goes_by_rows() && inspection->rows()->problem.size() > 0 &&
         inspection->rows()->problem.size() <= most_rows_by_hand;
}

void draw_turn(App& app, const Shot& shot) {
  const bool asking = shot.current_row >= 0 && !app.turn.settled;
  const Reply reply = draw_quiz(app.ui, app.turn, "turn", asking);
  if (!asking) app.ui.note("Press Row for the next one.");
  if (reply == Reply::give_up) app.turn = {"", "", false, true, false};
  if (reply != Reply::check) return;
  const Verdict verdict = judge_update(*shot.inspection, shot.place, app.turn.typed);
  if (verdict.agrees) app.step(Stride::row, true);
  app.turn = {verdict.agrees ? "" : app.turn.typed, verdict.explanation, verdict.agrees, false,
              true};
}

void draw_update(App& app, const Shot& shot) {
  Widgets& ui = app.ui;
  const Place place = shot.inspection->rows() != nullptr ? shot.place : app.session->cursor().place;
  const bool whole = app.session->cursor().place == solve_end;
  ui.caption(fmt::format("{} UPDATE{}", whole ? "THE LAST" : "THIS",
                         app.scene().lanes.size() > 1 ? " · " + capitals(shot.lane->label) : ""));
  const Explanation explanation =
      explain_move(*shot.inspection, place, app.view.hide_update && shot.current_row >= 0);
  if (ui.card(explanation.formula, explanation.notes) && shot.rows && shot.rows->update)
    app.next_hovered_row = shot.rows->update->row;
  if (!can_take_turns(shot.inspection)) return;
  if (app.your_turn) draw_turn(app, shot);
  if ((app.your_turn || !app.presenting) &&
      ui.checkbox(
          {"your-turn", "your turn", "Work out each force yourself, and have it checked. (Y)"},
          app.your_turn))
    toggle_your_turn(app);
}

void draw_system_part(App& app, const Shot& shot) {
  Widgets& ui = app.ui;
  const bool bodies = shot.rows->problem->has_bodies();
  const bool links = !shot.state.world->links.empty();
  if (!bodies || (!links && app.system_tab == SystemTab::unscaled_jacobian))
    app.system_tab = SystemTab::matrix;
  const Vec2 corner = Widgets::pen();
  const double tabs = !bodies ? 0 : ui.look.px(links ? 185 : 90);
  ui.write(corner + Vec2{0, ui.look.px(14)},
           Widgets::room() - tabs > ui.look.px(205) ? "THE SYSTEM  w = A c − b" : "THE SYSTEM",
           Type::caption, ui.theme().faint);
  ImGui::Dummy(im({std::max(1.0, Widgets::room() - tabs - ui.look.px(7)), ui.look.px(26)}));
  const std::array<Control, 4> controls{
      {{"system/A", "A", "The Delassus matrix J M⁻¹ Jᵀ."},
       {"system/J", "J",
        "The Jacobian: a row for each constraint, and a column for each unknown velocity."},
       {"system/unscaled", "unscaled",
        "J as it comes from C = ½(|e|² − d²), before each link's row is divided by −|e|."},
       {"system/impulses", "λ", "The same forces as impulses, in N s."}}};
  for (int i = 0; bodies && i < count(controls); ++i) {
    if (static_cast<SystemTab>(i) == SystemTab::unscaled_jacobian && !links) continue;
    ImGui::SameLine();
    if (ui.tab(controls[i], app.system_tab == static_cast<SystemTab>(i)))
      app.system_tab = static_cast<SystemTab>(i);
  }
  ui.figure([&](Canvas& canvas) {
    const DrawnTable drawn = draw_system(canvas, shot, app.system_tab, Widgets::pointer());
    app.next_hovered_row = std::max(app.next_hovered_row, drawn.row_at_pointer);
    return drawn.height;
  });
  if (shot.hides_exact || (app.session->playing() && shot.exact().status == Status::unknown))
    return;
  ui.note(describe_reference(shot.exact()));
  if (shot.inspection->frame > 0 && shot.lane->settings.solver.beta > 0 &&
      shot.exact().status == Status::unique)
    ui.note(
        "c* is not just the weight: it would also stop the motion, and undo β of the position "
        "error, in this one step.");
}

void draw_homework(App& app) {
  Widgets& ui = app.ui;
  ui.caption("YOUR TRACE");
  ui.paragraph(replaced(app.homework->explanation, "\n  ", "\n"), Type::body,
               app.homework->agrees ? ui.theme().good : ui.theme().alarm);
  if (ui.button({"homework/close", "Close", "Take your trace off the plot."})) app.homework.reset();
  ui.gap(6);
}

}  // namespace

void toggle_your_turn(App& app) {
  app.your_turn = !app.your_turn && can_take_turns(app.session->inspection(app.session->focus));
  if (!app.your_turn) return;
  app.side = Side::inspector;
  if (app.session->cursor().place == solve_end)
    app.session->go_to({app.session->cursor().frame, 0, solve_start});
  app.step(Stride::row, true);
}

void draw_inspector(App& app) {
  Widgets& ui = app.ui;
  if (app.homework) draw_homework(app);
  const Shot shot = recorded_shot(*app.session, app.view, ui.theme());
  if (shot.inspection == nullptr)
    return ui.note(app.session->busy()        ? "Solving…"
                   : app.session->cancelled() ? "The solve was cancelled."
                                              : "This lane has no solve to show.");
  part(ui, "update", [&] { draw_update(app, shot); });
  if (shot.inspection->ipc() != nullptr)
    return part(ui, "system", [&] { draw_ipc_inspector(app, shot); });
  if (shot.inspection->ffd() != nullptr)
    return part(ui, "system", [&] { draw_ffd_inspector(app, shot); });
  if (shot.rows->c.empty()) return;
  part(ui, "system", [&] { draw_system_part(app, shot); });
  part(ui, "table", [&] {
    ui.caption(capitals(shot.lane->method->iteration_name()) + "S SO FAR");
    ui.figure([&](Canvas& canvas) {
      return draw_sweep_table(canvas, shot, app.view.hide_update, ImGui::GetContentRegionAvail().y)
          .height;
    });
  });
}

}  // namespace sweeplab::ui
