#pragma once

#include <functional>

#include "view/plot/chart.hpp"

namespace sweeplab {

/// A column of text and figures that a record's view writes its inspector on. The window has one.
class Sheet {
 public:
  struct Tab {
    std::string id;
    std::string label;
    std::string tip;
  };

  /// A caption with tabs on its right, which take `width` at scale 1.
  struct TabbedCaption {
    std::string_view text;
    std::string_view short_text;
    std::vector<Tab> tabs;
    double width = 0;
  };

  virtual ~Sheet() = default;

  virtual const Look& look() const = 0;
  virtual std::optional<Vec2> pointer() const = 0;
  virtual double room_below() const = 0;
  /// Whether the lesson points at the part with this name.
  virtual bool is_watched(std::string_view part) const = 0;

  virtual void caption(std::string_view text) = 0;
  /// Returns the index of the tab that is now chosen.
  virtual int tabbed_caption(const TabbedCaption& caption, int chosen) = 0;
  virtual void paragraph(std::string_view text, Type type, Colour colour) = 0;
  /// A name on the left and its value on the right.
  virtual void fact(std::string_view name, std::string_view value) = 0;
  /// Lines of mathematics, in a box.
  virtual void card(std::span<const std::string> formula) = 0;
  /// A canvas across the sheet. `draw` returns the height that it used.
  virtual void figure(const std::function<double(Canvas&)>& draw) = 0;
  /// Frames what `write` writes, if the lesson points at it.
  virtual void part(std::string_view name, const std::function<void()>& write) = 0;

  void note(std::string_view text) { paragraph(text, Type::small, look().theme.faint); }
  /// `height` is at scale 1.
  void chart(const Chart& chart, double height) {
    figure([&](Canvas& canvas) {
      const Bounds area{canvas.area().low,
                        {canvas.area().high.x, canvas.area().low.y + look().px(height)}};
      canvas.fill(area, look().theme.paper);
      draw_chart(canvas, area.grown(-look().px(6)), chart, pointer());
      return area.size().y;
    });
  }
};

}  // namespace sweeplab
