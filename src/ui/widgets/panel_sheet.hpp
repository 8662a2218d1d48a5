#pragma once

#include "ui/widgets/widgets.hpp"
#include "view/records/sheet.hpp"

namespace sweeplab::ui {

/// The panel that is open, as a sheet for a view to write on.
class PanelSheet final : public Sheet {
 public:
  explicit PanelSheet(Widgets& ui) : ui_(ui) {}

  const Look& look() const override { return ui_.look; }
  std::optional<Vec2> pointer() const override { return Widgets::pointer(); }
  double room_below() const override { return ImGui::GetContentRegionAvail().y; }
  bool is_watched(std::string_view part) const override { return ui_.watched == part; }

  void caption(std::string_view text) override { ui_.caption(text); }
  int tabbed_caption(const TabbedCaption& caption, int chosen) override;
  void paragraph(std::string_view text, Type type, Colour colour) override {
    ui_.paragraph(text, type, colour);
  }
  void fact(std::string_view name, std::string_view value) override { ui_.fact(name, value); }
  void card(std::span<const std::string> formula) override { ui_.card(formula, {}); }
  void figure(const std::function<double(Canvas&)>& draw) override { ui_.figure(draw); }
  void part(std::string_view name, const std::function<void()>& write) override;

 private:
  Widgets& ui_;
};

}  // namespace sweeplab::ui
