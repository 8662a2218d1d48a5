#include "ui/widgets/style.hpp"

#include "platform/imgui_versions.hpp"

namespace sweeplab::ui {

void apply_style(const Look& look) {
  const Theme& theme = look.theme;
  ImGuiStyle& style = ImGui::GetStyle();
  const auto set = [&](std::initializer_list<ImGuiCol> parts, Colour c) {
    for (const ImGuiCol part : parts)
      style.Colors[part] = {single(c.r), single(c.g), single(c.b), single(c.alpha)};
  };
  set({ImGuiCol_Text}, theme.ink);
  set({ImGuiCol_TextDisabled}, theme.faint);
  set({ImGuiCol_WindowBg, ImGuiCol_PopupBg, ImGuiCol_FrameBg}, theme.paper);
  set({ImGuiCol_ChildBg, ImGuiCol_ScrollbarBg, ImGuiCol_BorderShadow, ImGuiCol_Button,
       ImGuiCol_ButtonHovered, ImGuiCol_ButtonActive},
      theme.paper.faded(0));
  set({ImGuiCol_Border, ImGuiCol_Separator}, theme.rule);
  set({ImGuiCol_ScrollbarGrab}, theme.ground);
  set({ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive}, theme.faint);
  set({ImGuiCol_TextSelectedBg}, theme.lanes[0].faded(0.3));
  set({focus_ring_colour}, theme.cursor);
  set({ImGuiCol_ModalWindowDimBg}, Colour{0.1, 0.12, 0.18, 0.45});
  style.WindowPadding = im(look.px(1) * Vec2{12, 10});
  style.FramePadding = im(look.px(1) * Vec2{8, 8});
  style.ItemSpacing = im(look.px(1) * Vec2{7, 7});
  style.FrameRounding = style.PopupRounding = style.WindowRounding = single(look.px(6));
  style.ScrollbarSize = single(look.px(11));
  ImGui::GetIO().MouseDragThreshold = ImGui::GetIO().MouseDoubleClickMaxDist = single(look.px(6));
  style.WindowMinSize = {4, 4};
}

}  // namespace sweeplab::ui
