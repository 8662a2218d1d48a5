#include "base/text.hpp"
#include "view/figure/picture.hpp"

namespace sweeplab {
namespace {

void draw_cone(Canvas& canvas, Vec2 at, const ContactMark& mark, double size) {
  const Colour colour = mark.sliding ? canvas.theme().alarm : canvas.theme().good;
  const auto edge = [&](double side) {
    return at + size * flipped(unit(mark.normal + side * mark.mu * perp(mark.normal)));
  };
  canvas.fill(std::array{at, edge(1), edge(-1)}, colour.faded(0.22));
  canvas.polyline(std::array{edge(1), at, edge(-1)}, colour, canvas.look.stroke(1.2));
}

/// Those in view or, if they would be a blur, an even sample of them.
std::vector<ContactMark> marks_to_draw(const Shot& shot, const Viewport& viewport,
                                       const Overlays& overlays) {
  constexpr int most = 2500;
  if (!overlays.contacts && !overlays.forces && !overlays.cones && !overlays.penetration) return {};
  const Bounds reach = viewport.area.grown(0.1 * length(viewport.area.size()));
  std::vector<const ContactMark*> in_view;
  for (const ContactMark& mark : shot.marks)
    if (reach.contains(viewport.pixel(mark.point))) in_view.push_back(&mark);
  std::vector<ContactMark> marks;
  for (int i = 0; i < count(in_view); i += 1 + count(in_view) / most) marks.push_back(*in_view[i]);
  return marks;
}

/// Where a row acts.
Vec2 place_of_row(const Shot& shot, int row) {
  return source_of(shot.rows.problem->rows[row], shot.state, shot.rows_record->contacts).place;
}

int light_rows(Canvas& canvas, const Viewport& viewport, const Shot& shot,
               std::optional<Vec2> pointer) {
  const Look& look = canvas.look;

  const int rows = count(shot.rows.c);
  for (const int row : {shot.hovered_row, shot.current_row}) {
    if (row < 0 || row >= rows) continue;
    const Vec2 at = viewport.pixel(place_of_row(shot, row));
    canvas.dot(at, look.px(15), look.theme.light.faded(row == shot.current_row ? 0.9 : 0.6));
    canvas.dot(at, look.stroke(4), look.theme.ink);
    if (row == shot.current_row && shot.hovered_row >= 0 && shot.hovered_row != row) continue;
    std::string label = fmt::format("{} = {}", subscripted("c", row), rounded(shot.rows.c[row]));
    const std::optional<double> exact = shot.exact().force(row);
    label += exact ? fmt::format(" of {} N", rounded(*exact)) : " N";
    // In a corner, where it covers no body.
    const Vec2 left = viewport.area.low + look.px(1) * Vec2{4, 13};
    label = look.fitted(label, Type::bold, viewport.area.size().x - look.px(8));
    canvas.fill(Bounds{left, left + Vec2{look.width(label, Type::bold), 0}}
                    .grown(look.px(12))
                    .within(viewport.area),
                look.theme.light);
    canvas.text(left, label, Type::bold, look.theme.ink);
  }
  for (int row = 0; pointer && row < rows; ++row)
    if (length(viewport.pixel(place_of_row(shot, row)) - *pointer) < look.px(9)) return row;
  return -1;
}

}  // namespace

int draw_rows(Canvas& canvas, const Viewport& viewport, const Shot& shot, const Overlays& overlays,
              std::optional<Vec2> pointer) {
  const Look& look = canvas.look;
  const auto exact_push = [&](const ContactMark& mark) {
    return shot.has_rows() ? shot.exact().force(mark.row) : std::nullopt;
  };
  double largest = 1e-9;
  for (const ContactMark& mark : shot.marks)
    largest = std::max({largest, std::abs(mark.push), exact_push(mark).value_or(0)});
  const double size = std::clamp(viewport.scale * 0.55, look.px(10), look.px(70));

  for (const ContactMark& mark : marks_to_draw(shot, viewport, overlays)) {
    const Vec2 at = viewport.pixel(mark.point);
    const bool touching = mark.push != 0 || mark.gap * viewport.scale < 0.5;
    if (overlays.penetration && mark.gap * viewport.scale < -0.25) {
      canvas.dot(at, look.px(3) + std::min(-mark.gap * viewport.scale, look.px(14)),
                 look.theme.alarm.faded(0.35));
      canvas.line(at, viewport.pixel(mark.point + mark.gap * mark.normal), look.theme.alarm,
                  look.stroke(2));
    }
    if (overlays.cones && mark.mu > 0 && mark.push > 1e-6 * largest)
      draw_cone(canvas, at, mark, 0.8 * size);
    if (overlays.forces) {
      if (const auto exact = exact_push(mark))
        canvas.line(at, at + (size * *exact / largest) * flipped(mark.normal),
                    look.theme.faint.faded(0.3), look.stroke(7));
      canvas.arrow(at,
                   at + (size / largest) *
                            flipped(mark.push * mark.normal - mark.friction * perp(mark.normal)),
                   mark.push < 0 ? look.theme.alarm : look.theme.ink, look.stroke(1.8));
    }
    if (overlays.contacts && touching)
      canvas.dot(at, std::min(look.stroke(3.5), std::max(1.5, size / 7)), look.theme.ink);
  }
  if (overlays.cones && viewport.area.size().x > look.px(200)) {
    const Vec2 corner{viewport.area.high.x, viewport.area.low.y + look.px(36)};
    const double width =
        canvas.text(corner, "sliding", Type::small, look.theme.alarm, Align::right);
    canvas.text(corner - Vec2{width + look.px(10), 0}, "sticking", Type::small, look.theme.good,
                Align::right);
  }
  return shot.has_rows() ? light_rows(canvas, viewport, shot, pointer) : -1;
}

}  // namespace sweeplab
