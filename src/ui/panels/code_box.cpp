#include "ui/panels/code_box.hpp"

#include "base/text.hpp"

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

void draw_line_numbers(Widgets& ui, const Page& page, const CodeBox& box) {
  const int faulty_line = box.faulty_line;
  const auto [left, top] = page.corner;
  for (int line = std::max(1, static_cast<int>((page.visible.low.y - top) / page.pitch));
       line <= page.lines && top + (line - 1) * page.pitch < page.visible.high.y; ++line) {
    const double y = top + (line - 0.5) * page.pitch;
    if (line == faulty_line || line == box.lit_line)
      ui.box({{left, y - page.pitch / 2}, {left + page.gutter + page.size.x, y + page.pitch / 2}},
             line == faulty_line ? ui.theme().alarm.faded(0.2) : ui.theme().light);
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

/// ImGui has one colour for a box. So its own text is made invisible, and this is drawn instead,
/// with the box's font and measures.
void draw_in_colour(const Widgets& ui, const Page& page, std::string_view text, int caret) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Vec2 origin = page.corner + Vec2{page.gutter + ImGui::GetStyle().FramePadding.x, 0};
  const double pitch = ImGui::GetFontSize();
  const auto width_of = [&](std::string_view part) {
    return ImGui::GetFont()
        ->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, part.data(), part.data() + part.size())
        .x;
  };
  Vec2 at = origin;
  for (const CodeLine& line : pieces_of_lua(text)) {
    if (at.y + pitch > page.visible.low.y && at.y < page.visible.high.y)
      for (const CodePiece& piece : line) {
        list.AddText(im(at), packed(colour_of(piece.kind, ui.theme())), piece.text.data(),
                     piece.text.data() + piece.text.size());
        at.x += width_of(piece.text);
      }
    at = {origin.x, at.y + pitch};
  }
  if (caret < 0) return;
  const std::string_view above = text.substr(0, caret);
  at = origin + Vec2{width_of(above.substr(above.rfind('\n') + 1)),
                     pitch * static_cast<double>(std::ranges::count(above, '\n'))};
  ui.box({at, at + Vec2{std::max(1.0, ui.look.px(1.5)), pitch}}, ui.theme().ink);
}

/// The spaces that began the line which Enter has just ended.
int indent_above(std::string_view above) {
  if (!above.ends_with('\n')) return 0;
  above.remove_suffix(1);
  const std::string_view line = above.substr(above.rfind('\n') + 1);
  return static_cast<int>(std::min(line.find_first_not_of(' '), line.size()));
}

bool edit_text(Widgets& ui, const CodeBox& box, TypedText& typed, const Page& page) {
  struct Noted {
    int caret = -1;
    bool tab = false;
  } noted;
  const auto note = [](ImGuiInputTextCallbackData* data) {
    *static_cast<Noted*>(data->UserData) = {
        data->CursorPos, data->EventFlag == ImGuiInputTextFlags_CallbackCompletion};
    return 0;
  };
  // Spaces go in as if typed, in the next picture, so that ImGui's own undo knows of them.
  int& spaces = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("spaces"));
  for (; spaces > 0; --spaces) ImGui::GetIO().InputQueueCharacters.push_front(' ');

  ImGui::SetCursorScreenPos(im(Widgets::pen() + Vec2{page.gutter, 0}));
  ImGui::PushID(typed.version);  // A new id makes ImGui drop its own copy of the text.
  push_font(ui.fonts.at(ui.look, Type::code), ui.look.height(Type::code));
  ImGui::PushStyleColor(ImGuiCol_FrameBg, 0U);
  ImGui::PushStyleColor(ImGuiCol_Text, box.is_lua ? 0U : packed(ui.theme().ink));
  const std::string before = typed.text;
  const ImGuiInputTextFlags flags = ImGuiInputTextFlags_CallbackAlways |
                                    (box.is_lua ? ImGuiInputTextFlags_CallbackCompletion : 0) |
                                    (box.read_only ? ImGuiInputTextFlags_ReadOnly : 0);
  bool changed =
      ImGui::InputTextMultiline("##text", &typed.text, im(page.size), flags, note, &noted);
  ImGui::PopStyleColor(2);
  // To ImGui, Esc means "throw away what was typed". Here it only leaves the box.
  if (changed && std::ranges::count(ui.keys, escape_key) > 0) {
    typed.text = before;
    ++typed.version;
    changed = false;
  }
  if (box.is_lua) draw_in_colour(ui, page, typed.text, noted.caret);
  ImGui::PopFont();
  ImGui::PopID();

  if (noted.caret < 0) return changed;
  typed.caret = noted.caret;
  const std::string_view above = std::string_view(typed.text).substr(0, noted.caret);
  if (changed || !ui.keys.empty()) scroll_to_caret(ui, page, above);
  if (box.is_lua && !box.read_only)
    ImGui::GetStateStorage()->SetInt(ImGui::GetID("spaces"),
                                     noted.tab                                ? 2
                                     : typed.text.size() == before.size() + 1 ? indent_above(above)
                                                                              : 0);
  return changed;
}

}  // namespace

bool draw_code_box(Widgets& ui, const CodeBox& box, TypedText& typed, double height) {
  const Bounds area{Widgets::pen(), Widgets::pen() + Vec2{Widgets::room(), height}};
  ui.box(area, ui.theme().paper, ui.theme().rule, 6);
  if (ui.keep_log) ui.places[box.id] = area;
  const Panel panel("text", area.grown(-2), {}, ImGuiWindowFlags_HorizontalScrollbar);
  ui.fonts.need(typed.text);
  const Page page = lay_out_page(ui, area, typed.text);
  draw_line_numbers(ui, page, box);
  const bool changed = edit_text(ui, box, typed, page);

  const auto scroll_to = [&](int line) {
    ImGui::SetScrollY(single(page.pitch * line - height / 2));
  };
  // ImGui knows how far it can scroll only once the text has been laid out.
  if (typed.scrolls_to_fault) {
    scroll_to(box.faulty_line);
    typed.scrolls_to_fault = ImGui::GetScrollMaxY() == 0 && page.pitch * page.lines > height;
  }
  int& last_lit = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("lit"));
  const double lit_at = page.corner.y + page.pitch * box.lit_line;
  if (std::exchange(last_lit, box.lit_line) != box.lit_line && box.lit_line > 0 &&
      (lit_at - page.pitch < area.low.y || lit_at > area.high.y - page.pitch))
    scroll_to(box.lit_line);
  return changed;
}

bool draw_revert(Widgets& ui, const std::string& id, bool enabled) {
  // The button keeps its place, so that the text does not jump while it is being typed.
  ImGui::SetCursorScreenPos(
      im(Widgets::pen() + Vec2{std::max(0.0, Widgets::room() - 2 * ui.button_width("Revert")),
                               -ui.row_height() - ui.look.px(7)}));
  return ui.button({id, "Revert", "Go back to the last text that had no fault.", enabled},
                   Emphasis::bare);
}

}  // namespace sweeplab::ui
