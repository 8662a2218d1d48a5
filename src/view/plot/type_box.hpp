#pragma once

#include "view/plot/canvas.hpp"

namespace sweeplab {

/// Typeset matter. Its origin is the left end of its baseline, and y points down.
struct TypeBox {
  struct Run {
    Vec2 at;  ///< The left end of its own baseline.
    std::string text;
    Type type = Type::body;
    bool in_formula = false;
  };
  struct Stroke {
    std::vector<Vec2> points;
    double width = 1;
  };

  double width = 0;
  double above = 0;
  double below = 0;
  std::vector<Run> runs = {};
  std::vector<Stroke> strokes = {};
  std::vector<Canvas::Symbol> symbols = {};

  static TypeBox of_text(const Look& look, std::string_view text, Type type, bool in_formula);

  double height() const { return above + below; }
  /// Puts the other's origin here, and grows to hold it.
  void add(const TypeBox& other, Vec2 at);
  void append(const TypeBox& other, double gap = 0) { add(other, {width + gap, 0}); }
  /// Puts the other under all that this holds.
  void stack(const TypeBox& other, double x, double gap) {
    add(other, {x, below + gap + other.above});
  }

  void draw(Canvas& canvas, Vec2 origin, Colour words, Colour formulas) const;
  /// `at` is level with the middle of its first line, as for Canvas::text.
  void draw_level(Canvas& canvas, Vec2 at, Type type, Colour colour, Align align) const;
};

}  // namespace sweeplab
