#include "view/plot/canvas.hpp"

#include "base/text.hpp"

namespace sweeplab {

bool Canvas::add(Mark::Kind kind, std::span<const Vec2> points, Colour colour, double width) {
  Bounds box;
  double farthest = 0;
  for (const Vec2 p : points) {
    box.include(p);
    farthest = worst(farthest, std::abs(p.x) + std::abs(p.y));
  }
  // Leave out what cannot be seen, and what has flown beyond the reach of single precision.
  if (!(farthest < 1e7) || !box.grown(width + 1).overlaps(clips_.back())) return false;
  marks_.push_back(
      {kind, colour, width, count(clips_) - 1, count(points_), count(points), count(indices_), 0});
  points_.insert(points_.end(), points.begin(), points.end());
  return true;
}

void Canvas::fill(std::span<const Vec2> outline, Colour colour, std::span<const int> triangles) {
  if (outline.size() < 3 || !add(Mark::Kind::fill, outline, colour, 0)) return;
  indices_.insert(indices_.end(), triangles.begin(), triangles.end());
  marks_.back().indices = count(triangles);
}

void Canvas::fill(const Bounds& box, Colour colour) {
  const auto corners = loop_around(box);
  fill(std::span(corners).first(4), colour);
}

void Canvas::polyline(std::span<const Vec2> points, Colour colour, double width) {
  if (points.size() > 1) add(Mark::Kind::line, points, colour, width);
}

void Canvas::outline(std::span<const Vec2> points, Colour colour, double width) {
  if (!add(Mark::Kind::line, points, colour, width)) return;
  points_.push_back(points.front());
  ++marks_.back().points;
}

void Canvas::dashed(std::span<const Vec2> points, Colour colour, double width) {
  const double dash = look.px(3) + width;
  const double period = dash + look.px(2) + 1.5 * width;
  double phase = 0;  // How far into a period the next segment starts.
  for (int i = 1; i < count(points); ++i) {
    const double span = length(points[i] - points[i - 1]);
    if (!(span < 1e5)) continue;
    const Vec2 along = unit(points[i] - points[i - 1]);
    for (int n = 0; n * period - phase < span; ++n) {
      const double start = n * period - phase;
      if (start + dash > 0)
        line(points[i - 1] + std::max(0.0, start) * along,
             points[i - 1] + std::min(span, start + dash) * along, colour, width);
    }
    phase = std::fmod(phase + span, period);
  }
}

void Canvas::dot(Vec2 centre, double radius, Colour colour) {
  add(Mark::Kind::dot, {&centre, 1}, colour, 2 * radius);
}

void Canvas::arrow(Vec2 from, Vec2 to, Colour colour, double width) {
  const double head = std::min(look.px(4) + 2.5 * width, length(to - from));
  if (!(head > 1.5)) return;
  const Vec2 along = unit(to - from);
  const Vec2 neck = to - head * along;
  line(from, neck, colour, std::min(width, head / 2));
  const std::array tip{to, neck + 0.42 * head * perp(along), neck - 0.42 * head * perp(along)};
  fill(tip, colour);
  outline(tip, colour, 1);
}

double Canvas::text(Vec2 at, std::string_view text, Type type, Colour colour, Align align) {
  const double width = look.width(text, type);
  const Vec2 corner{std::round(at.x - width * static_cast<int>(align) / 2),
                    std::round(at.y - look.height(type) / 2)};
  if (std::isfinite(corner.x + corner.y) &&
      Bounds{corner, corner + Vec2{width, look.height(type)}}.overlaps(clips_.back()))
    labels_.push_back(
        {corner, replaced(std::string(text), "\n", " "), type, colour, count(clips_) - 1});
  return width;
}

void Canvas::message(const Bounds& area, std::string_view text, Colour colour) {
  const auto lines = look.wrapped(text, Type::body, area.size().x * 0.9);
  for (int i = 0; i < count(lines); ++i)
    this->text(
        area.centre() + Vec2{0, 1.3 * look.height(Type::body) * (i - (count(lines) - 1) / 2.0)},
        lines[i], Type::body, colour, Align::centre);
}

}  // namespace sweeplab
