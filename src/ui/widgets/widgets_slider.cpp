#include "base/text.hpp"
#include "ui/widgets/widgets.hpp"

namespace sweeplab::ui {
namespace {

/// A log slider that starts at 0 spaces value + 1 by ratio.
double warp(const SliderRange& range, double value) {
  return range.log ? std::log(std::max(value, range.min) + (range.min <= 0 ? 1 - range.min : 0))
                   : value;
}

double share_of(const SliderRange& range, double value) {
  return std::clamp((warp(range, value) - warp(range, range.min)) /
                        (warp(range, range.max) - warp(range, range.min)),
                    0.0, 1.0);
}

/// The value at a place on the track, rounded to one that a person would have typed.
double value_at(const SliderSpec& spec, double share) {
  const SliderRange& range = spec.range;
  if (share <= 0 || share >= 1) return share <= 0 ? range.min : range.max;
  const double warped =
      warp(range, range.min) + share * (warp(range, range.max) - warp(range, range.min));
  const double value = range.log ? std::exp(warped) - (range.min <= 0 ? 1 - range.min : 0) : warped;
  const double fineness = range.log ? std::abs(value) / 10 : (range.max - range.min) / 100;
  const double step = std::max(spec.multiple_of > 0 ? spec.multiple_of : 1e-30,
                               std::pow(10, std::floor(std::log10(fineness))));
  return std::clamp(
      parse_number(fmt::format("{:.12g}", step * std::round(value / step))).value_or(value),
      range.min, range.max);
}

/// The nearest value in one direction that differs from the present one.
double nudged(const SliderSpec& spec, double now, double direction) {
  for (int steps = 1; steps <= 100; ++steps)
    if (const double next = value_at(spec, share_of(spec.range, now) + direction * steps / 100);
        (next - now) * direction > 0)
      return next;
  return now;
}

}  // namespace

std::optional<double> Widgets::track(const Control& control, double share, double width) {
  const Hit at = hit(control, {width, look.px(22)});
  const double radius = look.px(9);
  const double left = at.area.low.x + radius;
  const double span = std::max(1.0, width - 2 * radius);
  std::optional<double> moved;
  if (ImGui::IsItemActive() && ImGui::IsMouseDown(0) && ImGui::IsMousePosValid() && control.enabled)
    moved = std::clamp((ImGui::GetMousePos().x - left) / span, 0.0, 1.0);
  for (const KeyPress& press : keys)
    if (ImGui::IsItemFocused() && !press.control &&
        (press.key == Key::left || press.key == Key::right))
      moved = press.key == Key::left ? -infinity : infinity;

  const Vec2 knob{left + span * share, at.area.centre().y};
  const Colour colour = control.enabled ? theme().lanes[0] : theme().ground;
  box({{at.area.low.x, knob.y - look.px(3)}, {at.area.high.x, knob.y + look.px(3)}}, theme().rule,
      {}, 3);
  box({{at.area.low.x, knob.y - look.px(3)}, {knob.x, knob.y + look.px(3)}}, colour, {}, 3);
  ImGui::GetWindowDrawList()->AddCircleFilled(
      im(knob), single(radius + (at.hovered ? look.px(1.5) : look.px(0.5))), packed(colour), 24);
  ImGui::GetWindowDrawList()->AddCircleFilled(im(knob), single(radius - look.px(2)),
                                              packed(theme().paper), 24);
  return moved;
}

/// A slider's value, which looks like a label until it is clicked.
std::optional<std::string> Widgets::value_box(const Control& control, const std::string& shown,
                                              Vec2 top_right) {
  std::string text = shown;
  const double width = std::max(look.width(shown, Type::bold) + look.px(10),
                                look.px(control.id == typing_in_ ? 96 : 34));
  ImGui::SetCursorScreenPos(im(top_right - Vec2{width, 0}));
  ImGui::PushID(control.id.c_str());
  push_font(fonts.at(look, Type::bold), look.height(Type::bold));
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, im({look.px(4), look.px(2)}));
  ImGui::PushStyleColor(ImGuiCol_FrameBg,
                        packed(theme().paper.faded(control.id == typing_in_ ? 1 : 0)));
  ImGui::PushStyleColor(ImGuiCol_Text, packed(theme().ink.faded(control.id == typing_in_ ? 1 : 0)));
  ImGui::SetNextItemWidth(single(width));
  if (ImGui::InputText("##value", &text, one_line_flags)) typed_ = text;
  ImGui::PopStyleColor(2);
  ImGui::PopStyleVar();
  ImGui::PopFont();
  ImGui::PopID();
  if (control.id != typing_in_)
    write(top_right + Vec2{0, look.px(11.5)}, shown, Type::bold, theme().ink, Align::right);
  finish_item(control);
  return take_typed(control.id, shown);
}

std::optional<std::string> Widgets::value_field(const Control& control, std::string text,
                                                double width) {
  const std::string shown = text;
  text_box(control, text, width);
  if (text != shown || (ImGui::IsItemActive() && typed_)) typed_ = text;
  return take_typed(control.id, shown);
}

std::optional<std::string> Widgets::take_typed(const std::string& id, const std::string& shown) {
  const bool active = ImGui::IsItemActive();
  if (active) typing_in_ = id;
  if (id != typing_in_ || (active && !enters_typed_)) return std::nullopt;
  if (!active) typing_in_.clear();
  if (typed_ == shown) typed_.reset();
  return std::exchange(typed_, std::nullopt);
}

std::optional<std::string> Widgets::slider(const Control& control, const SliderSpec& spec) {
  const Vec2 corner = pen();
  const double width = room();
  // A large scene takes a moment to follow the knob, and the knob does not wait for it.
  const std::optional<double> now = control.id == dragged_id_ ? dragged_to_ : spec.value;
  const std::string number = now ? rounded(*now) : "auto";
  const std::string shown = now && !spec.unit.empty()
                                ? number + (spec.unit.starts_with("°") ? "" : " ") + spec.unit
                                : number;
  write(corner + Vec2{0, look.px(11.5)},
        look.fitted(control.label, Type::body, width - look.width(shown, Type::bold) - look.px(8)),
        Type::body, theme().ink);
  std::optional<std::string> result = value_box(
      {control.id + "/value", "", "Click to type any value, or \"auto\" for the default."}, shown,
      corner + Vec2{width, 0});
  if (result && !spec.unit.empty() && result->ends_with(spec.unit))
    result->resize(result->size() - spec.unit.size());

  ImGui::SetCursorScreenPos(im(corner + Vec2{0, look.px(24)}));
  if (const auto share =
          track(control, now ? share_of(spec.range, *now) : 0, std::max(1.0, width - spec.spare))) {
    const double value = std::isfinite(*share)
                             ? value_at(spec, *share)
                             : nudged(spec, now.value_or(spec.range.min), *share > 0 ? 1 : -1);
    if (value != now) result = all_digits(value);
    std::tie(dragged_id_, dragged_to_) = std::pair(control.id, value);
  }
  return result;
}

}  // namespace sweeplab::ui
