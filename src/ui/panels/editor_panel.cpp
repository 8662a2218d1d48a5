#include "app/scene_editor.hpp"
#include "base/text.hpp"
#include "ui/panels/code_box.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {

void draw_editor(Widgets& ui, SceneEditor& editor, const Host& host) {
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
    editor.revert_typed_text();
  editor.refresh_typed_text();
  const int faulty_line = editor.typed.fault ? editor.typed.fault->line : 0;
  ui.note(faulty_line > 0 ? fmt::format("Line {} has a fault, so {}.", faulty_line,
                                        mending ? "another scene stands in for this one"
                                                : "the last good scene is still on show")
                          : "Changes apply as you type.");

  if (draw_code_box(ui, {.id = "editor/text", .faulty_line = faulty_line}, editor.typed,
                    ImGui::GetContentRegionAvail().y))
    editor.apply_typed_text();
}

}  // namespace sweeplab::ui
