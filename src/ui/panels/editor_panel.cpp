#include "app/running/tuning.hpp"
#include "base/text.hpp"
#include "lab/sandbox/instruments.hpp"
#include "ui/panels/code_box.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

void draw_slider_button(Widgets& ui, const SceneEditor& editor, Tuning& tuning) {
  const Document& authored = editor.open().authored();
  const std::optional<std::string> path =
      editor.typed.text == authored.text() ? slider_path_at(authored, editor.typed.buffer.caret())
                                           : std::nullopt;
  const bool has_one = path && slider_for(editor.open().scene()->section(), *path);
  if (ui.button({"editor/slider",
                 !path     ? "Click a number, to make a slider of it"
                 : has_one ? "Take away the slider for " + *path
                           : "Make a slider for " + *path,
                 "", path.has_value()},
                Emphasis::plain, Widgets::room()) &&
      path)
    tuning.toggle_slider(*path);
}

}  // namespace

void draw_editor(Widgets& ui, SceneEditor& editor, Tuning& tuning, const Host& host) {
  const bool mending = editor.open().broken_text().has_value();
  if (editor.open().is_stand_in() && !mending)
    return ui.note(
        "The file has a fault, so another scene stands in for it. Put it right in your own editor, "
        "and it will appear here.");
  if (editor.open().authored().text().size() > longest_editable_text)
    return ui.note(host.browser != nullptr ? "This scene is too long to edit here. Save it, use "
                                             "your own editor, and drop it here again."
                                           : "This scene is too long to edit here. Save it and use "
                                             "your own editor: the window reloads "
                                             "it each time.");
  if (!mending && draw_revert(ui, "editor/revert", editor.typed.fault.has_value()))
    editor.revert(editor.typed);
  if (!mending) editor.refresh_typed_text();
  const int faulty_line = editor.typed.fault ? editor.typed.fault->line : 0;
  ui.note(faulty_line > 0 ? fmt::format("Line {} has a fault, so {}.", faulty_line,
                                        mending ? "another scene stands in for this one"
                                                : "the last good scene is still on show")
                          : "Changes apply as you type.");

  if (draw_code_box(
          ui, {.id = "editor/text", .faulty_line = faulty_line}, editor.typed,
          std::max(1.0, ImGui::GetContentRegionAvail().y - ui.row_height() - ui.look.px(10))))
    editor.apply_typed_text();
  draw_slider_button(ui, editor, tuning);
}

}  // namespace sweeplab::ui
