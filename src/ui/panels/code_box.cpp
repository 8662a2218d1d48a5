#include "ui/panels/code_box.hpp"

#include "app/editing/wrapped_text.hpp"
#include "base/text.hpp"

// ImGui's own box cannot fold long lines, or indent a selection. So an empty and invisible one only
// holds the focus and reports the letters that are typed, and the rest is done here.
namespace sweeplab::ui {
namespace {

/// Where the text lies. It scrolls, with its line numbers, inside `visible`.
struct Page {
  Bounds visible;
  Vec2 corner;  ///< Of the first character.
  Vec2 cell;    ///< The size of one.
  int columns = 0;

  Vec2 at(int row, double column) const { return corner + Vec2{column * cell.x, row * cell.y}; }
};

struct Focus {
  bool active = false;
  bool was_active = false;
  std::string letters = {};
};

Focus hold_focus(const CodeBox& box, Vec2 size) {
  Focus focus;
  const auto note = [](ImGuiInputTextCallbackData* data) {
    if (data->EventFlag != ImGuiInputTextFlags_CallbackCharFilter) return 0;
    if (data->EventChar >= ' ')
      static_cast<Focus*>(data->UserData)->letters += utf8_of(data->EventChar);
    return 1;  // Keeps it out of ImGui's own text.
  };
  // With a completion callback, ImGui leaves Tab to us.
  const ImGuiInputTextFlags flags = ImGuiInputTextFlags_CallbackCharFilter |
                                    (box.is_lua ? ImGuiInputTextFlags_CallbackCompletion : 0) |
                                    (box.read_only ? ImGuiInputTextFlags_ReadOnly : 0);
  std::string nothing;
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1e-3F);
  ImGui::InputTextMultiline("##text", &nothing, im(size), flags, note, &focus);
  ImGui::PopStyleVar();
  focus.active = ImGui::IsItemActive();
  focus.was_active = std::exchange(*ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("active")),
                                   focus.active) != 0;
  return focus;
}

void follow_mouse(const Page& page, const WrappedText& wrapped, TypedText& typed) {
  if (!ImGui::IsMouseDown(0) ||
      !page.visible.contains(from_im(ImGui::GetIO().MouseClickedPos[0])) ||
      !ImGui::IsMousePosValid())
    return;
  const Vec2 from_corner = from_im(ImGui::GetMousePos()) - page.corner;
  const int place = wrapped.place_at(static_cast<int>(std::floor(from_corner.y / page.cell.y)),
                                     from_corner.x / page.cell.x);
  if (ImGui::IsMouseDoubleClicked(0))
    typed.buffer.select_word(typed.text, place);
  else if (ImGui::IsMouseClicked(0) || ImGui::IsMouseDragging(0))
    typed.buffer.move_to(place, !ImGui::IsMouseClicked(0) || ImGui::GetIO().KeyShift);
}

void move_caret(const KeyPress& press, const Page& page, const WrappedText& wrapped,
                TypedText& typed) {
  TextBuffer& buffer = typed.buffer;
  const int row = wrapped.row_of(buffer.caret());
  const int column = wrapped.column_of(wrapped.rows()[row], buffer.caret());
  const int screenful = std::max(1, static_cast<int>(page.visible.size().y / page.cell.y) - 2);
  const auto go = [&](int to_row, double to_column) {
    buffer.move_to(wrapped.place_at(to_row, to_column), press.shift);
  };
  if (press.key == Key::left || press.key == Key::right)
    buffer.move(typed.text, press.key == Key::right, press.control, press.shift);
  if (press.key == Key::up || press.key == Key::down)
    go(row + (press.key == Key::up ? -1 : 1), column);
  if (press.key == Key::page_up || press.key == Key::page_down)
    go(row + (press.key == Key::page_up ? -screenful : screenful), column);
  if (press.key == Key::home) go(press.control ? 0 : row, 0);
  if (press.key == Key::end) go(press.control ? count(wrapped.rows()) : row, infinity);
  if (press != KeyPress{Key{'a'}, false, true}) return;
  buffer.move_to(0, false);
  buffer.move_to(count(typed.text), true);
}

bool pastes(const KeyPress& press) {
  return (press.control && press.key == Key{'v'}) || press == KeyPress{Key::insert, true};
}

void edit_by_key(const KeyPress& press, const CodeBox& box, TypedText& typed) {
  TextBuffer& buffer = typed.buffer;
  std::string& text = typed.text;
  const auto is = [&](char letter) {
    return press.control && press.key == Key{static_cast<char32_t>(letter)};
  };
  if ((is('c') || is('x')) && buffer.low() < buffer.high())
    ImGui::SetClipboardText(text.substr(buffer.low(), buffer.high() - buffer.low()).c_str());
  if (box.read_only) return;
  if (is('x')) buffer.insert(text, "");
  if (const char* pasted = pastes(press) ? ImGui::GetClipboardText() : nullptr;
      pasted != nullptr && *pasted != 0)
    buffer.insert(text, valid_utf8(pasted));
  if (is('z') || is('y')) is('z') && !press.shift ? buffer.undo(text) : buffer.redo(text);
  if (press.key == Key::backspace || press.key == Key::del)
    buffer.erase(text, press.key == Key::del, press.control);
  if (press.key == Key::enter) buffer.break_line(text);
  if (press.key == Key::tab && box.is_lua) buffer.indent(text, press.shift);
}

void scroll_to_show(const Page& page, int row, double margin) {
  const double top = page.at(row, 0).y;
  const double past = std::max(0.0, top + (1 + margin) * page.cell.y - page.visible.high.y) -
                      std::max(0.0, page.visible.low.y - top + margin * page.cell.y);
  if (past != 0) ImGui::SetScrollY(single(ImGui::GetScrollY() + past));
}

void draw_row(Widgets& ui, const Page& page, const CodeBox& box, const WrappedText& wrapped,
              int index, const TypedText& typed, const CodeLine& pieces, bool active) {
  const WrappedText::Row& row = wrapped.rows()[index];
  const auto at = [&](int place) { return page.at(index, wrapped.column_of(row, place)); };
  const Vec2 down{0, page.cell.y};
  const bool is_faulty = row.line == box.faulty_line;
  const double top = page.at(index, 0).y;
  if (is_faulty || row.line == box.lit_line)
    ui.box({{page.visible.low.x, top}, Vec2{page.visible.high.x, top} + down},
           is_faulty ? ui.theme().alarm.faded(0.2) : ui.theme().light);
  if (row.starts_line)
    ui.write(page.at(index, -1) + down / 2, std::to_string(row.line), Type::code,
             is_faulty ? ui.theme().alarm : ui.theme().faint.faded(0.7), Align::right);

  const TextBuffer& buffer = typed.buffer;
  if (active && buffer.low() < buffer.high() && buffer.low() <= row.end &&
      buffer.high() > row.begin)
    ui.box({at(buffer.low()),
            at(buffer.high()) + down + Vec2{buffer.high() > row.end ? page.cell.x / 2 : 0, 0}},
           ui.theme().lanes[0].faded(0.25));
  const char* const text = typed.text.data();
  for (const CodePiece& piece : pieces) {
    const int begin = std::max(row.begin, static_cast<int>(piece.text.data() - text));
    const int end =
        std::min(row.end, static_cast<int>(piece.text.data() - text) + count(piece.text));
    if (begin < end)
      ImGui::GetWindowDrawList()->AddText(im(at(begin)), packed(colour_of(piece.kind, ui.theme())),
                                          text + begin, text + end);
  }
  if (active && wrapped.row_of(buffer.caret()) == index)
    ui.box(
        {at(buffer.caret()), at(buffer.caret()) + down + Vec2{std::max(1.0, ui.look.px(1.5)), 0}},
        ui.theme().ink);
}

void draw_text(Widgets& ui, const Page& page, const CodeBox& box, const WrappedText& wrapped,
               const TypedText& typed, bool active) {
  const std::vector<CodeLine> coloured =
      box.is_lua ? pieces_of_lua(typed.text) : std::vector<CodeLine>();
  const CodeLine plain{{typed.text}};
  const int first =
      std::max(0, static_cast<int>((page.visible.low.y - page.corner.y) / page.cell.y));
  for (int i = first; i < count(wrapped.rows()) && page.at(i, 0).y < page.visible.high.y; ++i)
    draw_row(ui, page, box, wrapped, i, typed,
             box.is_lua ? coloured[wrapped.rows()[i].line - 1] : plain, active);
}

void follow_marked_lines(const Page& page, const CodeBox& box, const WrappedText& wrapped,
                         TypedText& typed) {
  const auto show = [&](int line) {
    const auto row = std::ranges::find(wrapped.rows(), line, &WrappedText::Row::line);
    scroll_to_show(page, static_cast<int>(row - wrapped.rows().begin()),
                   std::min(4.0, page.visible.size().y / page.cell.y / 3));
  };
  // ImGui knows how far it can scroll only once the text has been laid out.
  if (typed.scrolls_to_fault && box.faulty_line > 0) {
    show(box.faulty_line);
    typed.scrolls_to_fault =
        ImGui::GetScrollMaxY() == 0 && page.cell.y * count(wrapped.rows()) > page.visible.size().y;
  }
  int& last_lit = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("lit"));
  if (std::exchange(last_lit, box.lit_line) != box.lit_line && box.lit_line > 0) show(box.lit_line);
}

}  // namespace

bool draw_code_box(Widgets& ui, const CodeBox& box, TypedText& typed, double height) {
  const Bounds area{Widgets::pen(), Widgets::pen() + Vec2{Widgets::room(), height}};
  ui.box(area, ui.theme().paper, ui.theme().rule, 6);
  if (ui.keep_log) ui.places[box.id] = area;
  // A scrollbar that came and went would fold the text differently each time.
  const Panel panel("text", area.grown(-2), {}, ImGuiWindowFlags_AlwaysVerticalScrollbar);
  ui.fonts.need(typed.text);
  push_font(ui.fonts.at(ui.look, Type::code), ui.look.height(Type::code));
  const Vec2 cell{ImGui::GetFont()->CalcTextSizeA(ImGui::GetFontSize(), FLT_MAX, 0, "m").x,
                  std::round(1.12 * ImGui::GetFontSize())};
  const double gutter = 4.5 * cell.x;
  const Page page{{area.low, {Widgets::pen().x + Widgets::room(), area.high.y}},
                  Widgets::pen() + Vec2{std::round(gutter), ui.look.px(6)},
                  cell,
                  static_cast<int>((Widgets::room() - gutter) / cell.x - 0.5)};

  typed.buffer.keep_within(typed.text);
  const std::string before = typed.text;
  const int caret = typed.buffer.caret();
  WrappedText wrapped(before, page.columns);
  const Focus focus =
      hold_focus(box, {Widgets::room(), std::max(cell.y * (count(wrapped.rows()) + 2),
                                                 ImGui::GetContentRegionAvail().y - 2.0)});
  if (focus.active) follow_mouse(page, wrapped, typed);
  // The key that gave the box the focus is not for its text.
  for (const KeyPress& press :
       focus.active&& focus.was_active ? ui.keys : std::vector<KeyPress>()) {
    move_caret(press, page, wrapped, typed);
    edit_by_key(press, box, typed);
  }
  if (!focus.letters.empty() && std::ranges::none_of(ui.keys, pastes))
    typed.buffer.insert(typed.text, focus.letters);
  const bool changed = typed.text != before;
  if (changed) wrapped = WrappedText(typed.text, page.columns);

  draw_text(ui, page, box, wrapped, typed, focus.active);
  ImGui::PopFont();
  if (changed || typed.buffer.caret() != caret)
    scroll_to_show(page, wrapped.row_of(typed.buffer.caret()), ImGui::IsMouseDown(0) ? 0 : 1);
  follow_marked_lines(page, box, wrapped, typed);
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
