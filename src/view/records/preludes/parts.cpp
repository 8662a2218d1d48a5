#include "view/records/preludes/parts.hpp"

#include "base/text.hpp"
#include "physics/methods/probe.hpp"
#include "scene/markup/formula.hpp"
#include "view/plot/set_prose.hpp"

namespace sweeplab {
namespace {

double without_rounding(double value) { return std::abs(value) < 1e-10 ? 0 : value; }

}  // namespace

std::vector<int> body_numbers(const World& start, const World& now) {
  const std::vector<int> counted = counted_bodies(start);
  std::vector<int> numbers(now.bodies.size(), -1);
  int added = 0;
  for (const int body : counted_bodies(now)) {
    const std::optional<int> first_place = start.index_of(now.bodies[body].id);
    numbers[body] =
        first_place
            ? static_cast<int>(std::ranges::lower_bound(counted, *first_place) - counted.begin())
            : count(counted) + added++;
  }
  return numbers;
}

std::string math_value(double value) { return math_number(without_rounding(value)); }

std::string math_vector(Vec2 vector) {
  return fmt::format("({}, {})", math_value(vector.x), math_value(vector.y));
}

std::string math_factor(double value) {
  return without_rounding(value) < 0 ? "(" + math_value(value) + ")" : math_value(value);
}

std::string plain_value(double value) { return few_digits(without_rounding(value)); }

std::vector<Vec2> pixels_of(const Viewport& viewport, std::span<const Vec2> points) {
  std::vector<Vec2> pixels;
  pixels.reserve(points.size());
  for (const Vec2 point : points) pixels.push_back(viewport.pixel(point));
  return pixels;
}

PairView::PairView(std::span<const int> numbers, PairRecord pair) : pair_(std::move(pair)) {
  for (const int i : {0, 1})
    names_[i] = side(i == 1).is_ground() ? "the ground"
                                         : fmt::format("body {}", numbers[side(i == 1).body]);
}

void PairView::draw_pair(Canvas& canvas, const Viewport& viewport, bool with_names) const {
  constexpr int sides_of_circle = 64;
  std::array<std::vector<Vec2>, 2> outlines;
  for (const int i : {0, 1}) {
    const PairRecord::Side& own = side(i == 1);
    if (own.is_ground()) continue;
    Polygon outline = own.is_round() ? regular_polygon(own.radius, sides_of_circle) : own.core();
    if (own.is_round())
      for (Vec2& point : outline) point += own.centre;
    outlines[i] = pixels_of(viewport, outline);
    canvas.fill(outlines[i], canvas.theme().paper);
  }
  for (const int i : {0, 1}) {
    if (outlines[i].empty()) continue;
    const Colour colour = colour_of(i == 1, canvas.theme());
    canvas.fill(outlines[i], colour.faded(0.16));
    canvas.outline(outlines[i], colour, canvas.look.stroke(2.2));

    Vec2 middle;
    for (const Vec2 pixel : outlines[i]) middle += pixel / count(outlines[i]);
    if (with_names && bounds_of(outlines[i]).size().x > canvas.look.width(names_[i], Type::bold))
      canvas.text(middle, names_[i], Type::bold, colour, Align::centre);
  }
}

std::vector<std::string> PairView::opening_notes(std::string how_it_works) const {
  std::vector<std::string> notes{
      fmt::format("This pair is {} and {}. {}", name(false), name(true), how_it_works)};
  if (pair_.first.is_piece || pair_.second.is_piece)
    notes.emplace_back(
        "A concave body is cut into convex pieces. The engine tries every piece that is close, and "
        "the nearest is outlined here.");
  return notes;
}

}  // namespace sweeplab
