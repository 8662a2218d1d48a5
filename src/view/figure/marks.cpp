#include "view/figure/marks.hpp"

#include "view/figure/picture.hpp"
#include "view/plot/set_prose.hpp"

namespace sweeplab {
namespace {

/// Just clear of a point, on the side that `away` gives, and kept within the picture.
void write_clear_of(Canvas& canvas, const Bounds& area, Vec2 point, Vec2 away,
                    const PictureMark& mark, Colour colour) {
  if (mark.text.empty() || !area.grown(canvas.look.px(30)).contains(point)) return;
  const Look& look = canvas.look;
  const Vec2 half{set_label(look, mark.text, Type::body).width / 2, look.height(Type::body) / 2};
  const Vec2 at =
      point + (std::abs(away.x) * half.x + std::abs(away.y) * half.y + look.px(6)) * away;
  const Vec2 inside{std::max(area.low.x + half.x, std::min(at.x, area.high.x - half.x)),
                    std::max(area.low.y + half.y, std::min(at.y, area.high.y - half.y))};
  draw_clear_label(canvas, inside, mark.text, colour);
}

Vec2 nearest_axis(Vec2 along) {
  if (along == Vec2{}) return along;
  return unit(std::abs(along.x) > 2 * std::abs(along.y) ? Vec2{along.x, 0} : Vec2{0, along.y});
}

void draw_angle(Canvas& canvas, const Bounds& area, Vec2 corner, const PictureMark& mark,
                const PictureMark::Placed& placed, Colour colour) {
  const double radius = std::min(canvas.look.px(64), area.size().y / 4);
  const auto towards = [&](double share) {
    return flipped(direction(std::lerp(placed.first_angle, placed.last_angle, share)));
  };
  constexpr int pieces = 32;
  std::array<Vec2, pieces + 1> arc;
  for (int i = 0; i <= pieces; ++i) arc[i] = corner + radius * towards(1.0 * i / pieces);
  canvas.polyline(arc, colour, canvas.look.stroke(1.8));
  canvas.dashed(
      std::array{corner + 1.5 * radius * towards(0), corner, corner + 1.5 * radius * towards(1)},
      colour, canvas.look.stroke(1.1));
  write_clear_of(canvas, area, arc[pieces / 2], towards(0.5), mark, colour);
}

}  // namespace

void draw_marks(Canvas& canvas, const Viewport& viewport, const Shot& shot,
                std::span<const PictureMark> marks, int lane) {
  using Kind = PictureMark::Kind;
  const Look& look = canvas.look;
  const auto pixel = [&](const Vec3& point) {
    return shot.state.world->is_column() ? pixel_in_column(look, viewport, shot, in_plane(point))
                                         : viewport.pixel(point);
  };
  for (const PictureMark& mark : marks) {
    const std::optional<PictureMark::Placed> placed = mark.place_in(shot.state);
    if (!placed || mark.lane.value_or(lane) != lane) continue;
    const Colour colour = mark.colour.value_or(look.theme.ink);
    const Vec2 start = pixel(placed->start);
    const Vec2 end = pixel(placed->end);
    const Vec2 along = start == end ? Vec2{} : unit(end - start);
    switch (mark.kind) {
      case Kind::angle:
        draw_angle(canvas, viewport.area, start, mark, *placed, colour);
        break;
      case Kind::label:  // With an end, its words go there, and a thin line leads back.
        if (start != end) canvas.line(start, end, colour, look.stroke(1));
        write_clear_of(canvas, viewport.area, end, nearest_axis(along), mark, colour);
        break;
      case Kind::line:
        canvas.dashed(std::array{start, end}, colour, look.stroke(1.6));
        write_clear_of(canvas, viewport.area, (start + end) / 2, -perp(along), mark, colour);
        break;
      case Kind::arrow:
        canvas.arrow(start, end, colour, look.stroke(2.4));
        write_clear_of(canvas, viewport.area, (start + end) / 2 - look.px(3) * perp(along),
                       -perp(along), mark, colour);
        break;
    }
  }
}

}  // namespace sweeplab
