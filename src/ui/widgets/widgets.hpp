#pragma once

#include <deque>
#include <functional>
#include <map>
#include <utility>

#include "base/slider_range.hpp"
#include "platform/imgui_versions.hpp"
#include "platform/input.hpp"
#include "ui/widgets/fonts.hpp"
#include "ui/widgets/style.hpp"
#include "view/records/sheet.hpp"
#include "view/render/screen.hpp"
#include "view/render/shape_renderer.hpp"
#include "view/render/textures.hpp"

namespace sweeplab::ui {

/// What every control has. The id is ours; the label may be anyone's, and is only ever drawn.
struct Control {
  std::string id;
  std::string label;
  std::string tip;
  bool enabled = true;
};

enum class Emphasis { plain, primary, bare };

struct SliderSpec {
  SliderRange range;
  int multiple_of = 0;  ///< For a whole number.
  std::string unit;
  std::optional<double> value;  ///< Shown as "auto" if unset.
  double spare = 0;             ///< Room to leave on the right of the track.
};

/// SweepLab's widgets. ImGui lays them out and moves the focus, but never sees a label, so "##" and
/// "%s" in a scene stay text.
class Widgets {
 public:
  Look look;
  Fonts fonts;
  std::vector<KeyPress> keys;
  std::vector<Backdrop> backdrops;
  /// A symbol's tooltip, marked up; or nothing.
  std::function<std::string(std::string_view)> define;

  /// For --report: where each control is, and every text on the screen.
  bool keep_log = false;
  std::map<std::string, Bounds> places;
  std::vector<std::string> texts;
  std::vector<std::string> cut_texts;  ///< Those that are not wholly in view.

  /// Draws at another size, for as long as it lives.
  class Zoom {
   public:
    Zoom(Widgets& ui, double factor)
        : ui_(ui), scale_(std::exchange(ui.look.scale, ui.look.scale * factor)) {}
    ~Zoom() { ui_.look.scale = scale_; }
    Zoom(const Zoom&) = delete;
    Zoom& operator=(const Zoom&) = delete;

   private:
    Widgets& ui_;
    double scale_;
  };

  void begin_frame(std::vector<KeyPress> pressed);
  const Theme& theme() const { return look.theme; }
  static double room() {
    return std::max(1.0, static_cast<double>(ImGui::GetContentRegionAvail().x));
  }
  static Vec2 pen() { return from_im(ImGui::GetCursorScreenPos()); }
  double row_height() const { return look.px(35); }
  void gap(double at_scale_one) const { ImGui::Dummy({0, single(look.px(at_scale_one))}); }
  /// Stays on the line if something this wide still fits there.
  static void flow(double width);
  static std::optional<Vec2> pointer();

  // Text.
  void write(Vec2 at, std::string_view text, Type type, Colour colour, Align align = Align::left);
  void paragraph(std::string_view text, Type type, Colour colour);
  void note(std::string_view text) { paragraph(text, Type::small, theme().faint); }
  void caption(std::string_view text);
  /// Marked up, as a lesson's text is.
  void prose(std::string_view text, Type type, Colour colour);

  // Controls. Each returns true, or a value, when it is used.
  double button_width(std::string_view label) const {
    return look.width(label, Type::body) + look.px(24);
  }
  bool button(const Control& control, Emphasis emphasis = Emphasis::plain, double width = 0);
  bool tab(const Control& control, bool chosen, std::optional<Colour> swatch = {},
           double width = 0);
  /// As wide as the panel, with a marked-up label of any length.
  bool choice(const Control& control);
  /// An empty frame, for the caller to fill.
  bool card(const Control& control, Vec2 size, bool marked);
  bool checkbox(const Control& control, bool checked);
  /// A button that opens a list of `item`s.
  void menu(const Control& control, const std::function<void()>& items, double width = 0,
            Emphasis emphasis = Emphasis::plain);
  /// A list of `item`s at the pointer. It appears if it `opens` now, and this is false once it has
  /// gone.
  bool popup(const std::string& id, bool opens, const std::function<void()>& items);
  bool item(const Control& control, bool ticked = false, std::string_view aside = {});
  /// The bare track. Returns how far along it the user has put the knob, or ±infinity for an arrow
  /// key.
  std::optional<double> track(const Control& control, double share, double width);
  /// Returns the number that it was dragged to, or whatever was typed.
  std::optional<std::string> slider(const Control& control, const SliderSpec& spec);
  /// Until this is called, the slider that was last moved shows where it was moved to.
  void end_gesture() { dragged_id_.clear(); }
  /// As `text_box`, for a value that the scene holds. Returns what was typed, once it is entered.
  std::optional<std::string> value_field(const Control& control, std::string text, double width);
  /// Has a value that is being typed count as entered in this picture. False if there is none.
  bool enter_typed_value() { return enters_typed_ = typed_.has_value(); }
  /// True when Enter is pressed. The label is a hint, shown while it is empty.
  bool text_box(const Control& control, std::string& text, double width);

  /// Whether that box had the keyboard when it was last drawn.
  bool is_typing_in(const std::string& id) const { return active_box_ == id; }

  // Drawings.
  void box(const Bounds& area, Colour fill, std::optional<Colour> edge = {},
           double rounding = 0) const;
  void show(const Canvas& canvas);
  /// A canvas across the panel. `draw` returns the height that it used.
  void figure(const std::function<double(Canvas&)>& draw);
  /// The same, for a sheet. Its tabs become buttons.
  void sheet(const std::function<void(Sheet&)>& write);
  /// A line between two panes. Dragging it sets its entry in `shares` to what `share_at` gives for
  /// the pointer, and a double click takes that out.
  void divider(const std::string& id, const Bounds& line, std::map<std::string, double>& shares,
               const std::function<double(Vec2)>& share_at);

 private:
  struct Hit {
    bool pressed;
    bool hovered;
    Bounds area;
  };
  /// An invisible button with the control's tooltip.
  Hit hit(const Control& control, Vec2 size);
  void finish_item(const Control& control);
  void explain_symbols(const Canvas& canvas);
  void put_text(const Look& size, Vec2 corner, std::string_view text, Type type, Colour colour);
  std::optional<std::string> value_box(const Control& control, const std::string& shown,
                                       Vec2 top_right);

  /// For the box that was drawn last: what was typed in it, once the user has done with it.
  std::optional<std::string> take_typed(const std::string& id, const std::string& shown);

  ShapeRenderer renderer_;
  Textures textures_;
  std::deque<std::pair<ShapeRenderer*, int>> draw_calls_;
  bool pointer_rests_ =
      false;  // Since the last key. A tooltip would then only cover the next slide.
  std::string hovered_id_;
  double hovered_since_ = 0;
  std::string active_box_;
  std::string held_divider_;
  std::string dragged_id_;
  double dragged_to_ = 0;
  std::string typing_in_;  // The control whose value is being typed, and what it has come to.
  std::optional<std::string> typed_;
  bool enters_typed_ = false;
};

/// An ImGui child window at a place, for as long as this lives.
class Panel {
 public:
  Panel(const char* id, const Bounds& area, Vec2 padding, ImGuiWindowFlags flags = 0);
  ~Panel() { ImGui::EndChild(); }
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
};

inline constexpr ImGuiWindowFlags no_scrolling =
    ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse;

}  // namespace sweeplab::ui
