#include "app/scene_editor.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"

namespace sweeplab::ui {
namespace {

/// Where the text lies. It is as large as it needs to be, and scrolls with its line numbers inside
/// `visible`.
struct Page {
  Bounds visible;
  Vec2 corner;
  Vec2 size;
  double gutter = 0;
  double pitch = 0;
  int lines = 0;
};

Page lay_out_page(const Widgets& ui, const Bounds& visible, std::string_view text) {
  const auto lines = split(text, '\n');
  const double pitch = ui.look.height(Type::code);
  const double gutter = ui.look.px(40);
  const double widest =
      ui.look.width("m", Type::code) *
      static_cast<double>(std::ranges::max(lines, {}, &std::string_view::size).size() + 8);
  const Vec2 size{std::max(widest, Widgets::room() - gutter),
                  std::max(pitch * (count(lines) + 3), ImGui::GetContentRegionAvail().y - 2.0)};
  return {visible, Widgets::pen() + Vec2{0, ImGui::GetStyle().FramePadding.y},
          size,    gutter,
          pitch,   count(lines)};
}

void draw_line_numbers(Widgets& ui, const Page& page, int faulty_line) {
  const auto [left, top] = page.corner;
  for (int line = std::max(1, static_cast<int>((page.visible.low.y - top) / page.pitch));
       line <= page.lines && top + (line - 1) * page.pitch < page.visible.high.y; ++line) {
    const double y = top + (line - 0.5) * page.pitch;
    if (line == faulty_line)
      ui.box({{left, y - page.pitch / 2}, {left + page.gutter + page.size.x, y + page.pitch / 2}},
             ui.theme().alarm.faded(0.2));
    ui.write({left + page.gutter - ui.look.px(2), y}, std::to_string(line), Type::code,
             line == faulty_line ? ui.theme().alarm : ui.theme().faint.faded(0.7), Align::right);
  }
}

/// `above` is the text before the caret.
void scroll_to_caret(const Widgets& ui, const Page& page, std::string_view above) {
  const Vec2 at = page.corner +
                  Vec2{page.gutter + ui.look.width(above.substr(above.rfind('\n') + 1), Type::code),
                       page.pitch * static_cast<double>(std::ranges::count(above, '\n'))};
  const Bounds seen = page.visible.grown(-2.5 * page.pitch);
  ImGui::SetScrollX(single(ImGui::GetScrollX() + std::max(0.0, at.x - seen.high.x) -
                           std::max(0.0, seen.low.x + page.gutter - at.x)));
  ImGui::SetScrollY(single(ImGui::GetScrollY() + std::max(0.0, at.y - seen.high.y) -
                           std::max(0.0, seen.low.y - at.y)));
}

void edit_text(Widgets& ui, SceneEditor& editor, const Page& page) {
  int caret = -1;
  const auto note_caret = [](ImGuiInputTextCallbackData* data) {
    *static_cast<int*>(data->UserData) = data->CursorPos;
    return 0;
  };
  ImGui::SetCursorScreenPos(im(Widgets::pen() + Vec2{page.gutter, 0}));
  ImGui::PushID(editor.typed.version);  // A new id makes ImGui drop its own copy of the text.
  push_font(ui.fonts.at(ui.look, Type::code), ui.look.height(Type::code));
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
  const std::string before = editor.typed.text;
  const bool typed =
      ImGui::InputTextMultiline("##scene", &editor.typed.text, im(page.size),
                                ImGuiInputTextFlags_CallbackAlways, note_caret, &caret);
  ImGui::PopStyleColor();
  ImGui::PopFont();
  ImGui::PopID();

  // To ImGui, Esc means "throw away what was typed". Here it only leaves the box.
  if (typed && std::ranges::count(ui.keys, escape_key) > 0) {
    editor.typed.text = before;
    ++editor.typed.version;
  } else if (typed) {
    editor.apply_typed_text();
  }
  if (caret >= 0 && (typed || !ui.keys.empty()))
    scroll_to_caret(ui, page, std::string_view(editor.typed.text).substr(0, caret));
}

void draw_revert(Widgets& ui, SceneEditor& editor) {
  // The button keeps its place, so that the text does not jump while it is being typed.
  ImGui::SetCursorScreenPos(
      im(Widgets::pen() + Vec2{std::max(0.0, Widgets::room() - 2 * ui.button_width("Revert")),
                               -ui.row_height() - ui.look.px(7)}));
  if (ui.button({"editor/revert", "Revert", "Go back to the last text that had no fault.",
                 editor.typed.fault.has_value()},
                Emphasis::bare))
    editor.revert_typed_text();
}

}  // namespace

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
  if (!mending) draw_revert(ui, editor);
  editor.refresh_typed_text();
  const int faulty_line = editor.typed.fault ? editor.typed.fault->line : 0;
  ui.note(faulty_line > 0 ? fmt::format("Line {} has a fault, so {}.", faulty_line,
                                        mending ? "another scene stands in for this one"
                                                : "the last good scene is still on show")
                          : "Changes apply as you type.");

  const Bounds area{Widgets::pen(), Widgets::pen() + from_im(ImGui::GetContentRegionAvail())};
  ui.box(area, ui.theme().paper, ui.theme().rule, 6);
  if (ui.keep_log) ui.places["editor/text"] = area;
  const Panel panel("text", area.grown(-2), {}, ImGuiWindowFlags_HorizontalScrollbar);
  ui.fonts.need(editor.typed.text);
  const Page page = lay_out_page(ui, area, editor.typed.text);
  draw_line_numbers(ui, page, faulty_line);
  edit_text(ui, editor, page);
  // ImGui knows how far it can scroll only once the text has been laid out.
  if (editor.typed.scrolls_to_fault) {
    ImGui::SetScrollY(single(page.pitch * faulty_line - area.size().y / 2));
    editor.typed.scrolls_to_fault =
        ImGui::GetScrollMaxY() == 0 && page.pitch * page.lines > area.size().y;
  }
}

}  // namespace sweeplab::ui
