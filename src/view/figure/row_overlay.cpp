#include "physics/problem/colouring.hpp"
#include "view/figure/outlines.hpp"
#include "view/figure/picture.hpp"
#include "view/plot/set_prose.hpp"

namespace sweeplab {
namespace {

/// `size` is the length of its sides.
void draw_cone(Canvas& canvas, const Viewport& viewport, const ContactMark& mark, double size,
               bool in_space) {
  const Colour colour = mark.sliding ? canvas.theme().alarm : canvas.theme().good;
  const Vec2 at = viewport.pixel(mark.point);
  const std::array<Vec3, 2> tangents = tangents_of(mark.normal);
  const auto edge = [&](Vec2 side) {
    const Vec3 line = mark.normal + mark.mu * (side.x * tangents[0] + side.y * tangents[1]);
    return at + size * viewport.way(line / std::hypot(1, mark.mu));
  };
  if (!in_space) {
    canvas.fill(std::array{at, edge({-1, 0}), edge({1, 0})}, colour.faded(0.22));
    canvas.polyline(std::array{edge({-1, 0}), at, edge({1, 0})}, colour, canvas.look.stroke(1.2));
    return;
  }
  std::vector<Vec2> rim = rim_of(mark.cone);
  for (Vec2& point : rim) point = edge(point);
  canvas.outline(rim, colour, canvas.look.stroke(1.2));
  for (int k = 0; k < mark.cone.corner_count() && mark.cone.corner_count() <= 8; ++k)
    canvas.line(at, rim[k], colour, 1);
  rim.push_back(at);
  rim = outline_round(std::move(rim));
  canvas.fill(rim, colour.faded(0.22));
  canvas.outline(rim, colour, canvas.look.stroke(1.2));
}

/// The two parts of a contact's force, with their names. `scale` is in pixels a newton.
void draw_components(Canvas& canvas, const Viewport& viewport, const ContactMark& mark,
                     double scale) {
  const Look& look = canvas.look;
  const Vec2 at = viewport.pixel(mark.point);
  const Vec2 normal = scale * viewport.way(mark.normal_force * mark.normal);
  const Vec2 along = scale * viewport.way(mark.friction_force());
  if (std::min(length(normal), length(along)) < look.px(24)) return;
  const Colour colour = look.theme.lanes[1];
  canvas.arrow(at, at + normal, colour, look.stroke(1.6));
  canvas.arrow(at + normal, at + normal + along, colour, look.stroke(1.6));
  draw_label(canvas, at + 0.6 * normal - look.px(16) * unit(along), "$c_n$", Type::body, colour,
             Align::centre);
  draw_label(canvas, at + normal + along / 2 + look.px(16) * unit(normal), "$c_t$", Type::body,
             colour, Align::centre);
}

/// φ, between a sloping ground and the level, on the uphill side of the picture.
void draw_slope_angle(Canvas& canvas, const Viewport& viewport, const HalfPlane& plane) {
  const Look& look = canvas.look;
  const Vec2 down = flipped(plane.normal.x > 0 ? -perp(plane.normal) : perp(plane.normal));
  const double radius = look.px(90);
  if (plane.normal.y < 0.5 || plane.normal.y > 0.97 || viewport.area.size().y < 4 * radius) return;
  const Vec2 corner =
      viewport.pixel(viewport.centre - plane.height_of(viewport.centre) * plane.normal) -
      0.3 * radius * down;
  const Vec2 level{down.x > 0 ? -1.0 : 1.0, 0};
  const Vec2 name = corner + radius * unit(level - down);
  if (!viewport.area.grown(-look.px(20)).contains(name)) return;
  canvas.dashed(std::array{corner, corner + 1.5 * radius * level}, look.theme.faint,
                look.stroke(1.2));
  draw_label(canvas, name, "$φ$", Type::body, look.theme.ink, Align::centre);
}

/// Those in view or, if they would be a blur, an even sample of them.
std::vector<ContactMark> marks_to_draw(std::span<const ContactMark> all, const Viewport& viewport) {
  constexpr int most = 2500;
  const Bounds reach = viewport.area.grown(0.1 * length(viewport.area.size()));
  std::vector<const ContactMark*> in_view;
  for (const ContactMark& mark : all)
    if (reach.contains(viewport.pixel(mark.point))) in_view.push_back(&mark);
  std::vector<ContactMark> marks;
  for (int i = 0; i < count(in_view); i += 1 + count(in_view) / most) marks.push_back(*in_view[i]);
  return marks;
}

/// Where a row acts.
Vec3 place_of_row(const Shot& shot, int row) {
  return describe_row(*shot.rows.problem, row, shot.state, shot.record->contacts).place;
}

/// One badge for each tie, and one in the middle of each face.
void draw_groups(Canvas& canvas, const Viewport& viewport, const Shot& shot) {
  const std::span<const int> groups = shot.groups();
  const double radius = std::clamp(viewport.scale / 6, 1.5, canvas.look.px(13));
  for (int first = 0, end = 0; first < count(groups); first = end) {
    for (end = first + 1; end < count(groups) && go_together(*shot.rows.problem, first, end);)
      ++end;
    const Vec2 at = viewport.pixel((place_of_row(shot, first) + place_of_row(shot, end - 1)) / 2);
    if (viewport.area.contains(at)) draw_group_badge(canvas, at, radius, shot, first);
  }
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
  }
  draw_groups(canvas, viewport, shot);
  for (int row = 0; pointer && row < rows; ++row)
    if (length(viewport.pixel(place_of_row(shot, row)) - *pointer) < look.px(9)) return row;
  return -1;
}

}  // namespace

void draw_group_badge(Canvas& canvas, Vec2 at, double radius, const Shot& shot, int row) {
  const Theme& theme = canvas.theme();
  const int group = shot.groups()[row];
  const bool waits = shot.current_row >= 0 && shot.groups()[shot.current_row] != group;
  const Colour colour = theme.group(group);
  canvas.dot(at, radius, waits ? theme.paper.towards(colour, 0.25) : colour);
  if (radius >= canvas.look.px(8))
    canvas.text(at, std::to_string(group + 1), Type::caption, waits ? colour : theme.paper,
                Align::centre);
}

int draw_rows(Canvas& canvas, const Viewport& viewport, const Shot& shot, const Overlays& overlays,
              std::optional<Vec2> pointer) {
  const Look& look = canvas.look;
  const auto exact_force = [&](const ContactMark& mark) {
    return shot.has_rows() ? shot.exact().force(mark.row) : std::nullopt;
  };
  const std::vector<ContactMark> marks =
      overlays.marks_contacts() ? shot.marks() : std::vector<ContactMark>();
  double largest = 1e-9;
  for (const ContactMark& mark : marks)
    largest = std::max({largest, std::abs(mark.normal_force), exact_force(mark).value_or(0)});
  const bool few = marks.size() <= 2;
  const double size = std::clamp(viewport.scale * 0.55, look.px(10), look.px(few ? 130 : 70));

  for (const ContactMark& mark : marks_to_draw(marks, viewport)) {
    const Vec2 at = viewport.pixel(mark.point);
    const bool touching = mark.normal_force != 0 || mark.gap * viewport.scale < 0.5;
    if (overlays.penetration && mark.gap * viewport.scale < -0.25) {
      canvas.dot(at, look.px(3) + std::min(-mark.gap * viewport.scale, look.px(14)),
                 look.theme.alarm.faded(0.35));
      canvas.line(at, viewport.pixel(mark.point + mark.gap * mark.normal), look.theme.alarm,
                  look.stroke(2));
    }
    if (overlays.cones && mark.mu > 0 && mark.normal_force > 1e-6 * largest)
      draw_cone(canvas, viewport, mark, 1.1 * size * std::hypot(1, std::min(mark.mu, 1.5)),
                shot.state.is_in_space());
    if (overlays.forces) {
      if (const auto exact = exact_force(mark))
        canvas.line(at, at + (size * *exact / largest) * viewport.way(mark.normal),
                    look.theme.faint.faded(0.3), look.stroke(7));
      canvas.arrow(at,
                   at + (size / largest) *
                            viewport.way(mark.normal_force * mark.normal + mark.friction_force()),
                   mark.normal_force < 0 ? look.theme.alarm : look.theme.ink, look.stroke(1.8));
      if (overlays.cones && few &&
          mark.normal_force == std::ranges::max(marks, {}, &ContactMark::normal_force).normal_force)
        draw_components(canvas, viewport, mark, size / largest);
    }
    if (overlays.contacts && touching)
      canvas.dot(at, std::min(look.stroke(3.5), std::max(1.5, size / 7)), look.theme.ink);
  }
  for (int i = 0; overlays.cones && few && i < count(shot.state.bodies); ++i)
    if (shot.state.world->bodies[i].form == Form::ground && !shot.state.is_in_space())
      draw_slope_angle(canvas, viewport, shot.state.half_plane_of(i));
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
