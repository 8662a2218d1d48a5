#pragma once

#include <array>
#include <cmath>
#include <string>
#include <vector>

#include "base/colour.hpp"

namespace sweeplab {

struct Theme {
  Colour paper, panel, rule, grid, ink, faint, ground;
  Colour light;  ///< Behind the current row.
  Colour cursor, alarm, good;
  std::array<Colour, 4> lanes;   ///< Distinct under the common kinds of colour blindness.
  std::array<Colour, 8> groups;  ///< Too many for that, so each is shown with its number.

  Colour group(int index) const { return groups[index % groups.size()]; }
};

/// "light" or "dark", from assets/themes.
Theme theme_named(std::string_view name);

enum class Type { body, bold, small, caption, title, formula, script, code };
inline constexpr int type_count = 8;

/// The embedded font file that a type is set in.
std::string_view font_file(Type type);

/// How everything is drawn. Lengths are in pixels.
struct Look {
  Theme theme = theme_named("light");
  double scale = 1;
  double line_weight = 1;

  double px(double at_scale_one) const { return at_scale_one * scale; }
  double stroke(double at_scale_one) const { return at_scale_one * scale * line_weight; }
  /// From the top of the tallest letter to the foot of the deepest.
  double height(Type type) const;
  /// These two are DejaVu's proportions.
  double em(Type type) const { return height(type) / 1.164; }
  double ascent(Type type) const { return std::round(0.928 * em(type)); }
  Look zoomed(double factor) const { return {theme, scale * factor, line_weight}; }
  double width(std::string_view text, Type type) const;
  /// Cut short with "…" if it is wider than `room`.
  std::string fitted(std::string_view text, Type type, double room) const;
  std::vector<std::string> wrapped(std::string_view text, Type type, double room) const;
};

/// One character as coverage values, placed from the top left of its line.
struct Glyph {
  int left = 0;
  int top = 0;
  int width = 0;
  int height = 0;
  double advance = 0;
  std::vector<unsigned char> coverage;
};
Glyph rasterise_glyph(char32_t character, Type type, double height, double shift);

}  // namespace sweeplab
