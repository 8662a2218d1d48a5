#include "app/building/hand.hpp"
#include "base/text.hpp"
#include "ui/panels/panels.hpp"
#include "view/figure/picture.hpp"

namespace sweeplab::ui {
namespace {

void draw_grid(Canvas& canvas, const Viewport& viewport, double step) {
  constexpr int most_lines = 400;
  const Bounds seen =
      bounds_of(std::array{viewport.world(viewport.area.low), viewport.world(viewport.area.high)});
  for (const bool upright : {true, false}) {
    const double first = std::ceil((upright ? seen.low.x : seen.low.y) / step);
    for (int k = 0; k < most_lines; ++k) {
      const double at = (first + k) * step;
      if (at > (upright ? seen.high.x : seen.high.y)) break;
      canvas.line(viewport.pixel(upright ? Vec2{at, seen.low.y} : Vec2{seen.low.x, at}),
                  viewport.pixel(upright ? Vec2{at, seen.high.y} : Vec2{seen.high.x, at}),
                  canvas.theme().ink.faded(std::fmod(first + k, 5) == 0 ? 0.1 : 0.04), 1);
    }
  }
}

void draw_handles(Widgets& ui, Canvas& canvas, const Viewport& viewport, const Handles& handles) {
  const Look& look = canvas.look;
  const Colour ink = look.theme.ink;
  Polygon box;
  for (const Vec2 corner : handles.box) box.push_back(viewport.pixel(corner));
  if (!box.empty()) canvas.outline(box, look.theme.faint, look.stroke(1));
  int corners = 0;
  for (const Handle& handle : handles.all) {
    const Vec2 at = viewport.pixel(handle.at);
    std::string name = handle.kind == Handle::Kind::turn ? "turn" : "velocity";
    if (handle.kind == Handle::Kind::corner) {
      name = fmt::format("corner/{}", corners++);
      canvas.fill(Bounds{at, at}.grown(look.px(5)), ink);
      canvas.fill(Bounds{at, at}.grown(look.px(3.5)), look.theme.paper);
    } else if (handle.kind == Handle::Kind::turn) {
      canvas.dot(at, look.px(11), look.theme.light);
      draw_turning_arrow(canvas, at, look.px(7), 1, ink);
    } else if (handles.velocity == Vec2{}) {
      canvas.dot(at, look.px(11), look.theme.light);
      canvas.arrow(at - Vec2{look.px(7), 0}, at + Vec2{look.px(8), 0}, look.theme.good,
                   look.stroke(1.8));
    }
    if (ui.keep_log && viewport.area.contains(at))
      ui.places["handle/" + name] = Bounds{at, at}.grown(look.px(3));
  }
}

}  // namespace

void draw_preview(Widgets& ui, Canvas& canvas, const Viewport& viewport, const Preview& preview) {
  const Look& look = canvas.look;
  canvas.clip_to(viewport.area.grown(look.px(10)));
  if (preview.grid > 0) draw_grid(canvas, viewport, preview.grid);
  for (Polygon line : preview.lines) {
    for (Vec2& point : line) point = viewport.pixel(point);
    if (line.size() == 1) canvas.dot(line[0], look.stroke(4.5), look.theme.cursor);
    canvas.polyline(line, look.theme.cursor, look.stroke(2.6));
  }
  if (preview.arrow)
    canvas.arrow(viewport.pixel(preview.arrow->first), viewport.pixel(preview.arrow->second),
                 look.theme.good, look.stroke(3));
  if (preview.handles) draw_handles(ui, canvas, viewport, *preview.handles);
  const std::string note = !preview.readout.empty() ? preview.readout
                           : preview.grid > 0       ? "grid " + with_unit(preview.grid, "m")
                                                    : "";
  if (!note.empty())
    canvas.text(viewport.area.low + look.px(1) * Vec2{4, 10}, note,
                preview.readout.empty() ? Type::small : Type::bold,
                preview.readout.empty() ? look.theme.faint : look.theme.ink);
}

}  // namespace sweeplab::ui
