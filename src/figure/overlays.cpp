#include "base/text.hpp"
#include "figure/stage.hpp"

namespace sweeplab {
namespace {

Vec2 flipped(Vec2 world_direction) { return {world_direction.x, -world_direction.y}; }

void draw_cone(Canvas& canvas, Vec2 at, const ContactMark& mark, double size) {
  const Colour colour = mark.sliding() ? canvas.theme().alarm : canvas.theme().good;
  const auto edge = [&](double side) {
    return at + size * flipped(unit(mark.normal + side * mark.mu * perp(mark.normal)));
  };
  canvas.fill(std::array{at, edge(1), edge(-1)}, colour.faded(0.22));
  canvas.polyline(std::array{edge(1), at, edge(-1)}, colour, canvas.look.stroke(1.2));
}

/// Where a row acts.
Vec2 place_of_row(const Shot& shot, int row) {
  const auto& links = shot.state.world->links;
  if (row < count(links))
    return (shot.state.to_world(links[row].a, links[row].anchor_a) +
            shot.state.to_world(links[row].b, links[row].anchor_b)) /
           2;
  const auto after = std::ranges::upper_bound(shot.marks, row, {}, &ContactMark::row);
  return after == shot.marks.begin() ? Vec2{infinity, infinity} : after[-1].point;
}

int light_rows(Canvas& canvas, const Viewport& viewport, const Shot& shot,
               std::optional<Vec2> pointer) {
  const Look& look = canvas.look;
  const Reference& reference = shot.exact();
  const int rows = count(shot.rows->c);
  for (const int row : {shot.hovered_row, shot.current_row}) {
    if (row < 0 || row >= rows) continue;
    const Vec2 at = viewport.pixel(place_of_row(shot, row));
    canvas.dot(at, look.px(15), look.theme.light.faded(row == shot.current_row ? 0.9 : 0.6));
    canvas.dot(at, look.stroke(4), look.theme.ink);
    if (row == shot.current_row && shot.hovered_row >= 0 && shot.hovered_row != row) continue;
    std::string label = fmt::format("{} = {}", subscripted("c", row), rounded(shot.rows->c[row]));
    label += reference.has_answer() && reference.determined[row]
                 ? fmt::format(" of {} N", rounded(reference.c[row]))
                 : " N";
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
  const Reference* reference = shot.rows && shot.exact().has_answer() ? &shot.exact() : nullptr;
  double largest = 1e-9;
  for (const ContactMark& mark : shot.marks)
    largest = std::max(
        {largest, std::abs(mark.push),
         reference != nullptr && reference->determined[mark.row] ? reference->c[mark.row] : 0});
  const double size = std::clamp(viewport.scale * 0.55, look.px(10), look.px(70));

  for (const ContactMark& mark : shot.marks) {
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
      if (reference != nullptr && reference->determined[mark.row])
        canvas.line(at, at + (size * reference->c[mark.row] / largest) * flipped(mark.normal),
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
  return shot.rows ? light_rows(canvas, viewport, shot, pointer) : -1;
}

void draw_ipc_search(Canvas& canvas, const Viewport& viewport, const Shot& shot) {
  const Look& look = canvas.look;
  const IpcRecord& record = *shot.inspection->ipc();
  const int k = shot.place.iteration;
  const bool accepted = k == 0 || shot.place.moves == shot.inspection->moves_in(k);
  for (const IpcRecord::PairMark& pair : record.iterates[accepted ? k : k - 1].pairs) {
    const Vec2 at = viewport.pixel(pair.point);
    canvas.dot(at, std::max(viewport.scale * shot.lane->ipc.d_hat, look.px(6)),
               look.theme.cursor.faded(0.4));
    canvas.line(at, viewport.pixel(pair.point - pair.d * pair.normal), look.theme.alarm,
                look.stroke(2));
  }
  if (k == 0 || record.iterates[k].state.bodies.empty()) return;

  // The direction δ, scaled up if it is too small to see.
  const ipc::Mesh mesh(record.iterates[k - 1].state);
  std::vector<Vec2> from;
  std::vector<Vec2> to;
  mesh.place(mesh.positions(record.iterates[k - 1].state), from);
  mesh.place(mesh.positions(record.iterations[k - 1].full_step), to);
  const ipc::Search& search = record.iterations[k - 1].search;
  const double longest = search.step_norm * shot.lane->settings.h * viewport.scale;
  const double zoom =
      longest > 1e-9 ? std::max(1.0, std::pow(10, std::floor(std::log10(look.px(110) / longest))))
                     : 1;
  const int stride = 1 + count(from) / 150;
  for (int v = 0; v < count(from); v += stride) {
    const auto along = [&](double alpha) {
      return viewport.pixel(from[v] + (zoom * alpha) * (to[v] - from[v]));
    };
    canvas.arrow(along(0), along(1), look.theme.ink.faded(0.75), look.stroke(1.2));
    if (search.ccd_bound < 1 && zoom == 1 && from[v] != to[v])
      canvas.dot(along(search.ccd_bound), look.stroke(2.6), look.theme.alarm);
  }
  const std::string key = zoom > 1               ? fmt::format("arrows: δ × {}", rounded(zoom))
                          : search.ccd_bound < 1 ? "arrows: δ; red: CCD bound"
                                                 : "arrows: δ";
  canvas.text({viewport.area.high.x, viewport.area.low.y + look.px(10)}, key, Type::small,
              look.theme.faint, Align::right);
}

const FfdRecord::BodyRecord* body_on_show(const Inspection& inspection, Place place,
                                          int chosen_body) {
  const auto& bodies = inspection.ffd()->bodies;
  if (bodies.empty()) return nullptr;
  const auto chosen = std::ranges::find(bodies, chosen_body, &FfdRecord::BodyRecord::body);
  if (chosen != bodies.end()) return &*chosen;
  return place.iteration == FfdRecord::resolution_phase
             ? &bodies[inspection.clamped(place).moves - 1]
             : nullptr;
}

void draw_ffd_phase(Canvas& canvas, const Viewport& viewport, const Shot& shot) {
  const Look& look = canvas.look;
  const FfdRecord& record = *shot.inspection->ffd();
  const int phase = shot.place.iteration;
  if (const double cell = record.cell_size * viewport.scale; phase == 2) {
    const Vec2 origin = viewport.pixel({});
    const auto [low, high] = viewport.area;
    for (int i = 0; cell > 5 && i * cell < std::max(high.x - low.x, high.y - low.y) + cell; ++i) {
      const Vec2 at = low + Vec2{std::fmod(origin.x - low.x, cell) + i * cell,
                                 std::fmod(origin.y - low.y, cell) + i * cell};
      canvas.line({at.x, low.y}, {at.x, high.y}, look.theme.faint.faded(0.35), 1);
      canvas.line({low.x, at.y}, {high.x, at.y}, look.theme.faint.faded(0.35), 1);
    }
    for (const auto& [a, b] : record.pairs)
      if (!record.halfway.world->bodies[a].fixed() && !record.halfway.world->bodies[b].fixed())
        canvas.line(viewport.pixel(record.halfway.bodies[a].position),
                    viewport.pixel(record.halfway.bodies[b].position), look.theme.cursor,
                    look.stroke(2));
  }
  if (phase == 3)
    for (const Contact& contact : record.contacts)
      canvas.dot(viewport.pixel(contact.point),
                 std::clamp(viewport.scale / 15, 1.5, look.stroke(4) + 1.5), look.theme.ink);

  const FfdRecord::BodyRecord* body =
      phase == FfdRecord::resolution_phase
          ? body_on_show(*shot.inspection, shot.place, shot.chosen_body)
          : nullptr;
  if (body == nullptr) return;
  Polygon outline = record.halfway.outline_of(body->body);
  for (Vec2& p : outline) p = viewport.pixel(p);
  canvas.outline(outline, look.theme.cursor, look.stroke(4));
  for (const ffd::BodyRow& row : body->rows) {
    const Vec2 at = viewport.pixel(record.contacts[row.contact].point);
    const Colour colour = row.impulse > 0 ? look.theme.ink : look.theme.faint.faded(0.7);
    canvas.dot(at, look.stroke(3.5), colour);
    canvas.arrow(at,
                 at + std::clamp(viewport.scale * 0.3, look.px(12), look.px(34)) *
                          flipped(row.normal.linear),
                 colour, look.stroke(1.8));
  }
}

}  // namespace sweeplab
