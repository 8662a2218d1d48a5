#include "app/app.hpp"
#include "app/editing/wrapped_text.hpp"
#include "base/text.hpp"
#include "ui/panels/code_box.hpp"
#include "ui/panels/panels.hpp"
#include "view/records/inspector.hpp"

namespace sweeplab::ui {
namespace {

void draw_check(Widgets& ui, ScriptEditor& script, bool is_exercise) {
  const std::optional<ScriptReview>& review = script.review();
  const std::optional<InputError>& refusal = script.typed().fault;
  if (review && review->fault)
    ui.paragraph(fmt::format("Line {}: {}.", review->fault->script_line, review->fault->reason),
                 Type::small, ui.theme().alarm);
  else if (refusal)
    ui.paragraph(refusal->what(), Type::small, ui.theme().alarm);
  if (refusal) return ui.note("The last good script is still on show.");
  if (script.is_starter())
    return ui.note(
        "Edit the script. As you type, it is checked on systems that you have not seen.");
  if (!review || !review->result) return;
  const auto& [passed, systems, verdict] = *review->result;
  ui.caption(is_exercise ? fmt::format("UNSEEN SYSTEMS · {} OF {} RIGHT", passed, systems)
                         : "COMPARED WITH " + capitals(review->method));
  ui.paragraph(replaced(verdict.explanation, "\n  ", "\n"), Type::small,
               verdict.passes() ? ui.theme().good : ui.theme().ink);
}

void draw_console(Widgets& ui, const ScriptReview& review) {
  if (review.console.empty()) return;
  ui.caption("PRINTED");
  const double pitch = 1.2 * ui.look.height(Type::code);
  const double indent =
      ui.look.width(fmt::format("sweep {}  ", review.console.back().sweep), Type::small);
  const Vec2 top = Widgets::pen();
  const double room = Widgets::room() - indent;
  int rows = 0;
  for (int i = 0; i < count(review.console); ++i) {
    const auto& [sweep, text] = review.console[i];
    bool names_sweep = i == 0 || sweep != review.console[i - 1].sweep;
    const WrappedText wrapped(text, static_cast<int>(room / ui.look.width("m", Type::code)));
    for (const WrappedText::Row& row : wrapped.rows()) {
      const Vec2 at = top + Vec2{0, (rows++ + 0.5) * pitch};
      const bool is_first = std::exchange(names_sweep, false);
      if (!ImGui::IsRectVisible(im(at - Vec2{0, pitch}), im(at + Vec2{1, pitch}))) continue;
      if (is_first) ui.write(at, fmt::format("sweep {}", sweep), Type::small, ui.theme().faint);
      ui.write(at + Vec2{indent, 0},
               std::string(row.indent, ' ') + text.substr(row.begin, row.end - row.begin),
               Type::code, ui.theme().ink);
    }
  }
  ImGui::Dummy(im({1, pitch * rows}));
}

void draw_script_move(Widgets& ui, Stage& stage) {
  const Shot shot = recorded_shot(stage.session(), stage.view, ui.theme());
  const Place place = stage.session().cursor().place;
  if (shot.record != nullptr && place != solve_start && place != solve_end &&
      !stage.session().playing())
    ui.sheet([&](Sheet& sheet) {
      write_update(sheet, shot, {stage.session(), stage.view, stage.next_hovered_row});
    });
}

}  // namespace

void draw_script(Widgets& ui, App& app, bool with_sweeps) {
  ScriptEditor& script = app.script;
  Stage& stage = app.stage;
  const bool is_exercise = stage.scene().section().has("exercise");
  const std::string file = script.file();
  if (file.empty() && draw_revert(ui, "script/revert", script.typed().fault.has_value()))
    script.revert();
  if (is_exercise)
    ui.paragraph(stage.scene().section().text("description"), Type::small, ui.theme().ink);
  else if (file.empty())
    ui.note(
        "One sweep in Lua, run K times as you type. It sees n, k, c[i], b[i], A(i, j), w(i), "
        "lower(i) and upper(i).");
  if (!file.empty()) {
    ui.note(fmt::format("This is {}, which reloads whenever you save it.", in_quotes(file)));
    if (ui.button({"script/copy", "Edit a copy here",
                   "Put the script in the scene itself, and leave the file alone."}))
      script.copy_file_into_scene();
  }

  const double lines = static_cast<double>(std::ranges::count(script.typed().text, '\n'));
  const double room = ImGui::GetContentRegionAvail().y;
  const double height = std::clamp((lines + 5) * 1.2 * ui.look.height(Type::code),
                                   0.3 * std::max(room, 200.0), 0.55 * std::max(room, 200.0));
  if (draw_code_box(ui,
                    {"script/text", true, !file.empty(), script.faulty_line(), script.lit_line()},
                    script.typed(), std::round(height)))
    script.apply_typed_text();

  ui.gap(0);
  if (with_sweeps) draw_field(ui, stage, app.tuning, "solver.sweeps");
  draw_script_move(ui, stage);
  draw_check(ui, script, is_exercise);
  if (file.empty() && !app.desk.presenting) {
    if (ui.button({"script/save", "Save as .lua…", "The script by itself, to hand in."}))
      app.saver.save_script();
    if (is_exercise) draw_starter_button(ui, app.homework);
  }
  draw_troubles(ui, stage.session(), false);
  if (const auto& review = script.review()) draw_console(ui, *review);
}

}  // namespace sweeplab::ui
