#include "ui/widgets/panel_sheet.hpp"

namespace sweeplab::ui {

int PanelSheet::tabbed_caption(const TabbedCaption& caption, int chosen) {
  const double room = Widgets::room() - ui_.look.px(caption.width);
  ui_.write(Widgets::pen() + Vec2{0, ui_.look.px(14)},
            room > ui_.look.px(205) ? caption.text : caption.short_text, Type::caption,
            ui_.theme().faint);
  ImGui::Dummy(im({std::max(1.0, room - ui_.look.px(7)), ui_.look.px(26)}));
  for (int i = 0; i < count(caption.tabs); ++i) {
    const auto& [id, label, tip] = caption.tabs[i];
    ImGui::SameLine();
    if (ui_.tab({id, label, tip}, i == chosen)) chosen = i;
  }
  return chosen;
}

void PanelSheet::part(std::string_view name, const std::function<void()>& write) {
  const Vec2 corner = Widgets::pen();
  write();
  ui_.mark_if_watched(
      name, Bounds{corner, {corner.x + Widgets::room(), Widgets::pen().y - ui_.look.px(5)}}.grown(
                ui_.look.px(5)));
  ui_.gap(4);
}

}  // namespace sweeplab::ui
