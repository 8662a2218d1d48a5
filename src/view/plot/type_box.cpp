#include "view/plot/type_box.hpp"

namespace sweeplab {

TypeBox TypeBox::of_text(const Look& look, std::string_view text, Type type, bool in_formula) {
  return {look.width(text, type),
          look.ascent(type),
          look.height(type) - look.ascent(type),
          {{{}, std::string(text), type, in_formula}}};
}

void TypeBox::add(const TypeBox& other, Vec2 at) {
  width = std::max(width, at.x + other.width);
  above = std::max(above, other.above - at.y);
  below = std::max(below, other.below + at.y);
  for (const Run& run : other.runs) runs.emplace_back(run).at += at;
  for (const Stroke& stroke : other.strokes)
    for (Vec2& point : strokes.emplace_back(stroke).points) point += at;
  for (const auto& [area, name] : other.symbols)
    symbols.push_back({{area.low + at, area.high + at}, name});
}

void TypeBox::draw(Canvas& canvas, Vec2 origin, Colour words, Colour formulas) const {
  const Look& look = canvas.look;
  origin.y = std::round(origin.y);
  for (const Run& run : runs)
    canvas.text(origin + run.at + Vec2{0, look.height(run.type) / 2 - look.ascent(run.type)},
                run.text, run.type, run.in_formula ? formulas : words);
  for (Stroke stroke : strokes) {
    for (Vec2& point : stroke.points) point += origin;
    canvas.polyline(stroke.points, formulas, stroke.width);
  }
  for (const auto& [area, name] : symbols)
    canvas.symbols.push_back({{area.low + origin, area.high + origin}, name});
}

void TypeBox::draw_level(Canvas& canvas, Vec2 at, Type type, Colour colour, Align align) const {
  draw(canvas,
       at + Vec2{-width * static_cast<int>(align) / 2,
                 canvas.look.ascent(type) - canvas.look.height(type) / 2},
       colour, colour);
}

}  // namespace sweeplab
