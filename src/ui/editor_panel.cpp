
#include "base/text.hpp"
#include "ui/panels.hpp"

namespace sweeplab::ui {

void draw_editor(App& app) {
  constexpr std::size_t longest_text = 300'000;
  Widgets& ui = app.ui;
  if (panel_heading(ui, "THE SCENE'S TEXT")) app.side = Side::inspector;
  const std::string& current = app.open.authored().text();
  if (current.size() > longest_text)
    return ui.note(
        "This scene is too long to edit here. Save it and use your own editor: the window reloads "
        "it each time.");
  // The button keeps its place, so that the text does not jump while it is being typed.
  ImGui::SetCursorScreenPos(
      im(Widgets::pen() + Vec2{std::max(0.0, Widgets::room() - 2 * ui.button_width("Revert")),
                               -ui.row_height() - ui.look.px(7)}));
  const bool revert =
      ui.button({"editor/revert", "Revert", "Go back to the last text that had no fault.",
                 app.has_faulty_text()},
                Emphasis::bare);
  if (revert) app.open.error.reset();
  if (revert || (current != app.editor_base && !app.has_faulty_text())) {
    // The scene was changed some other way. A new id makes ImGui drop its own copy of the text.
    app.editor_text = app.editor_base = current;
    ++app.editor_version;
  }
  const int faulty_line = app.has_faulty_text() && app.open.error ? app.open.error->line : 0;
  ui.note(faulty_line > 0
              ? fmt::format("Line {} has a fault, so the last good scene is still on show.",
                            faulty_line)
              : "Changes apply as you type.");

  // The text box is as large as its text, and scrolls with its line numbers in one child window.
  const Bounds area{Widgets::pen(), Widgets::pen() + from_im(ImGui::GetContentRegionAvail())};
  ui.box(area, ui.theme().paper, ui.theme().rule, 6);
  const Panel panel("text", area.grown(-2), {}, ImGuiWindowFlags_HorizontalScrollbar);
  ui.fonts.need(app.editor_text);
  const auto lines = split(app.editor_text, '\n');
  const double pitch = ui.look.height(Type::code);
  const double gutter = ui.look.px(40);
  const Vec2 corner = Widgets::pen() + Vec2{0, ImGui::GetStyle().FramePadding.y};
  const double widest =
      ui.look.width("m", Type::code) *
      static_cast<double>(std::ranges::max(lines, {}, &std::string_view::size).size() + 8);
  const Vec2 size{std::max(widest, Widgets::room() - gutter),
                  std::max(pitch * (count(lines) + 3), ImGui::GetContentRegionAvail().y - 2.0)};
  for (int line = std::max(1, static_cast<int>((area.low.y - corner.y) / pitch));
       line <= count(lines) && corner.y + (line - 1) * pitch < area.high.y; ++line) {
    const double y = corner.y + (line - 0.5) * pitch;
    if (line == faulty_line)
      ui.box({{corner.x, y - pitch / 2}, {corner.x + gutter + size.x, y + pitch / 2}},
             ui.theme().alarm.faded(0.2));
    ui.write({corner.x + gutter - ui.look.px(2), y}, std::to_string(line), Type::code,
             line == faulty_line ? ui.theme().alarm : ui.theme().faint.faded(0.7), Align::right);
  }

  struct Caret {
    int offset = -1;
  } caret;
  const auto note_caret = [](ImGuiInputTextCallbackData* data) {
    static_cast<Caret*>(data->UserData)->offset = data->CursorPos;
    return 0;
  };
  ImGui::SetCursorScreenPos(im(Widgets::pen() + Vec2{gutter, 0}));
  ImGui::PushID(app.editor_version);
  ImGui::PushFont(ui.fonts[Type::code]);
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
  const std::string before = app.editor_text;
  const bool typed =
      ImGui::InputTextMultiline("##scene", &app.editor_text, im(size),
                                ImGuiInputTextFlags_CallbackAlways, note_caret, &caret);
  ImGui::PopStyleColor();
  ImGui::PopFont();
  ImGui::PopID();
  if (ui.keep_log) ui.places["editor/text"] = area;

  // To ImGui, Esc means "throw away what was typed". Here it only leaves the box.
  if (typed && std::ranges::count(ui.keys, escape_key) > 0) {
    app.editor_text = before;
    ++app.editor_version;
  } else if (typed && app.open.retype(app.editor_text)) {
    app.editor_base = app.editor_text;
  }
  if (caret.offset >= 0 && (typed || !ui.keys.empty())) {
    const std::string_view above = std::string_view(app.editor_text).substr(0, caret.offset);
    const Vec2 at =
        corner + Vec2{gutter + ui.look.width(above.substr(above.rfind('\n') + 1), Type::code),
                      pitch * static_cast<double>(std::ranges::count(above, '\n'))};
    const Bounds seen = area.grown(-2.5 * pitch);
    ImGui::SetScrollX(single(ImGui::GetScrollX() + std::max(0.0, at.x - seen.high.x) -
                             std::max(0.0, seen.low.x + gutter - at.x)));
    ImGui::SetScrollY(single(ImGui::GetScrollY() + std::max(0.0, at.y - seen.high.y) -
                             std::max(0.0, seen.low.y - at.y)));
  }
}

}  // namespace sweeplab::ui
