#include "app/app.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

/// Lays buttons out in columns of equal width.
class ButtonRows {
 public:
  ButtonRows(Widgets& ui, double least_width) : ui_(ui) {
    const double gap = ImGui::GetStyle().ItemSpacing.x;
    columns_ = std::max(1, static_cast<int>((Widgets::room() + gap) / (least_width + gap)));
    width_ = std::floor((Widgets::room() + gap) / columns_ - gap);
  }

  bool button(const Control& control, Emphasis emphasis = Emphasis::plain) {
    if (placed_++ % columns_ != 0) ImGui::SameLine();
    return ui_.button(control, emphasis, width_);
  }

 private:
  Widgets& ui_;
  int columns_;
  double width_;
  int placed_ = 0;
};

void draw_tools(Widgets& ui, Workbench& bench) {
  const Widgets::Zoom smaller(ui, 0.86);
  std::optional<ButtonRows> rows;
  for (const ToolInfo& tool : tools) {
    if (!tool.heading.empty()) rows.emplace(ui, ui.button_width("Prismatic") - ui.look.px(14));
    if (tool.tool != Tool::drag && !tool.heading.empty()) ui.caption(tool.heading);
    if (rows && rows->button({fmt::format("build/{}", tool.name), std::string(tool.name),
                              std::string(tool.hint)},
                             bench.tool() == tool.tool ? Emphasis::primary : Emphasis::plain))
      bench.choose_tool(tool.tool);
  }
}

void draw_actions(Widgets& ui, App& app) {
  Workbench& bench = app.bench;
  const Selection selection = bench.selection();
  const Widgets::Zoom smaller(ui, 0.86);
  ButtonRows rows(ui, ui.button_width("Prismatic") - ui.look.px(14));
  if (rows.button({"build/undo", "Undo", "(Ctrl+Z)", app.editor.open().can_undo()}))
    app.editor.undo();
  if (rows.button({"build/redo", "Redo", "(Ctrl+Y)", app.editor.open().can_redo()}))
    app.editor.redo();
  if (rows.button({"build/duplicate", "Duplicate",
                   "Copy what is selected, with its joints. (Ctrl+D)", !selection.empty()}))
    bench.duplicate_selection();
  if (rows.button({"build/delete", "Delete", "Delete what is selected, with its joints. (Delete)",
                   !selection.empty()}))
    bench.delete_selection();
  if (ui.checkbox({"build/snap", "snap to the grid, and to touching", ""}, bench.snaps))
    bench.snaps = !bench.snaps;
  if (ui.button({"build/keep", "Keep this state", "Make the scene start as it is now. (K)",
                 bench.can_keep_state()},
                Emphasis::plain, Widgets::room()))
    bench.keep_state();
  if (selection.size() == 1 &&
      app.stage.lane().scene().sections("objects")[selection[0]].has("state") &&
      ui.button(
          {"build/forget", "Forget this object's kept state", "Start it as its other fields say."},
          Emphasis::plain, Widgets::room()))
    bench.forget_kept_state(selection[0]);
}

void list_templates(Widgets& ui, App& app) {
  for (const Template& start : templates)
    if (ui.item({fmt::format("new/{}", start.name), std::string(start.title),
                 std::string(start.description)}))
      app.start_new(start);
}

}  // namespace

void draw_build_panel(Widgets& ui, App& app, bool with_object) {
  if (!app.bench.has_objects())
    ui.note(app.stage.lane().world().is_in_space()
                ? "The drawing tools are planar. To change a scene in three dimensions, click a "
                  "body for its settings, or edit the text."
                : "This scene is a column or a matrix, which has no objects to move. Start a new "
                  "one to "
                  "build in.");
  ui.menu(
      {"new", "New scene", "Start from a template."}, [&] { list_templates(ui, app); },
      Widgets::room());
  if (!app.bench.has_objects()) return;
  draw_tools(ui, app.bench);
  ui.gap(2);
  draw_actions(ui, app);
  ui.paragraph(info_of(app.bench.tool()).hint, Type::small, ui.theme().ink);
  if (with_object) draw_object_settings(ui, app.stage, app.tuning);
}

}  // namespace sweeplab::ui
