#include "base/text.hpp"
#include "ui/widgets/widgets.hpp"

namespace sweeplab::ui {
namespace {

Bounds visible_area() {
  const ImDrawList& list = *ImGui::GetWindowDrawList();
  return {from_im(list.GetClipRectMin()), from_im(list.GetClipRectMax())};
}

}  // namespace

Panel::Panel(const char* id, const Bounds& area, Vec2 padding, ImGuiWindowFlags flags) {
  ImGui::SetCursorScreenPos(im(area.low));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(padding));
  begin_child(id, {std::max(4.0, area.size().x), std::max(4.0, area.size().y)}, flags);
  ImGui::PopStyleVar();
}

void Widgets::begin_frame(std::vector<KeyPress> pressed) {
  keys = std::move(pressed);
  backdrops.clear();
  places.clear();
  texts.clear();
  draw_calls_.clear();
  renderer_.begin_frame(from_im(ImGui::GetIO().DisplaySize));
  apply_style(look);
}

void Widgets::flow(double width) {
  ImGui::SameLine();
  if (room() < width) ImGui::NewLine();
}

std::optional<Vec2> Widgets::pointer() {
  return ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem) &&
                 ImGui::IsMousePosValid()
             ? std::optional(from_im(ImGui::GetMousePos()))
             : std::nullopt;
}

void Widgets::write(Vec2 at, std::string_view text, Type type, Colour colour, Align align) {
  if (text.empty()) return;
  fonts.need(text);
  if (keep_log) texts.emplace_back(text);
  const double shift =
      align == Align::left ? 0 : look.width(text, type) * static_cast<int>(align) / 2;
  const Vec2 corner{std::round(at.x - shift), std::round(at.y - look.height(type) / 2)};
  ImGui::GetWindowDrawList()->AddText(fonts[type], single(look.height(type)), im(corner),
                                      packed(colour), text.data(), text.data() + text.size());
}

void Widgets::paragraph(std::string_view text, Type type, Colour colour) {
  if (text.empty()) return;
  const double pitch = 1.32 * look.height(type);
  const auto lines = look.wrapped(text, type, room());
  for (int i = 0; i < count(lines); ++i)
    write(pen() + Vec2{0, (i + 0.5) * pitch}, lines[i], type, colour);
  ImGui::Dummy(im({room(), count(lines) * pitch}));
}

void Widgets::caption(std::string_view text) {
  write(pen() + Vec2{0, look.px(12)}, look.fitted(text, Type::caption, room()), Type::caption,
        theme().faint);
  gap(22);
}

void Widgets::fact(std::string_view name, std::string_view value) {
  write(pen() + Vec2{0, look.px(9)},
        look.fitted(name, Type::small, room() - look.width(value, Type::small) - look.px(8)),
        Type::small, theme().faint);
  write(pen() + Vec2{room(), look.px(9)}, value, Type::small, theme().ink, Align::right);
  gap(16);
}

bool Widgets::card(std::span<const std::string> formula, std::span<const std::string> notes) {
  const double margin = look.px(13);
  const double width = room() - 2 * margin;
  // A formula that is too long is set smaller before it is broken.
  const bool fits = std::ranges::all_of(formula, [&](const std::string& line) {
    return look.wrapped(line, Type::formula, width).size() == split(line, '\n').size();
  });
  std::vector<std::pair<std::string, Type>> lines;
  for (const std::string& text : formula)
    for (std::string& line : look.wrapped(text, fits ? Type::formula : Type::body, width))
      lines.emplace_back(std::move(line), fits ? Type::formula : Type::body);
  for (const std::string& text : notes)
    for (std::string& line : look.wrapped(text, Type::small, width))
      lines.emplace_back(std::move(line), Type::small);
  const auto pitch = [&](Type type) { return look.px(type == Type::small ? 22 : 30); };
  double height = 1.5 * margin;
  for (const auto& line : lines) height += pitch(line.second);

  const Bounds area{pen(), pen() + Vec2{room(), height}};
  box(area, theme().paper, theme().rule, 6);
  Vec2 at = area.low + Vec2{margin, 0.75 * margin};
  for (const auto& [text, type] : lines) {
    write(at + Vec2{0, pitch(type) / 2}, text, type,
          type == Type::small ? theme().faint : theme().ink);
    at.y += pitch(type);
  }
  ImGui::Dummy(im(area.size()));
  return ImGui::IsItemHovered();
}

void Widgets::box(const Bounds& area, Colour fill, std::optional<Colour> edge,
                  double rounding) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const ImVec2 low = im({std::round(area.low.x), std::round(area.low.y)});
  const ImVec2 high = im({std::round(area.high.x), std::round(area.high.y)});
  list.AddRectFilled(low, high, packed(fill), single(look.px(rounding)));
  if (edge)
    outline_box(list, low, high, packed(*edge), single(look.px(rounding)),
                single(std::max(1.0, std::floor(look.scale))));
}

void Widgets::show(const Canvas& canvas) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Bounds visible = visible_area();
  auto& call = draw_calls_.emplace_back(&renderer_, renderer_.add(canvas, visible));
  list.AddCallback(
      [](const ImDrawList*, const ImDrawCmd* command) {
        const auto [renderer, number] =
            *static_cast<std::pair<ShapeRenderer*, int>*>(command->UserCallbackData);
        renderer->draw(number);
      },
      &call);
  reset_render_state(list);
  for (const Canvas::Label& label : canvas.labels()) {
    const Bounds clip = canvas.clip(label.clip).within(visible);
    if (clip.empty()) continue;
    list.PushClipRect(im(clip.low), im(clip.high));
    write(label.corner + Vec2{0, look.height(label.type) / 2}, label.text, label.type,
          label.colour);
    list.PopClipRect();
  }
}

void Widgets::figure(const std::function<double(Canvas&)>& draw) {
  Canvas canvas(look, {pen(), pen() + Vec2{room(), 1e4}});
  const double height = draw(canvas);
  show(canvas);
  ImGui::Dummy(im({room(), height}));
}

void Widgets::mark_if_watched(std::string_view part, const Bounds& area) const {
  if (part != watched) return;
  const Bounds frame = area.within(visible_area().grown(-look.px(2)));
  if (!frame.empty())
    outline_box(*ImGui::GetWindowDrawList(), im(frame.low), im(frame.high), packed(theme().cursor),
                single(look.px(7)), single(look.stroke(2.5)));
}

}  // namespace sweeplab::ui
