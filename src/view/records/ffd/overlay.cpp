#include "view/figure/outlines.hpp"
#include "view/figure/velocities.hpp"
#include "view/records/ffd/view.hpp"

namespace sweeplab::ffd {

const FfdRecord::BodyRecord* body_on_show(const FfdRecord& record, Place place, int chosen_body) {
  const auto& bodies = record.bodies;
  if (bodies.empty()) return nullptr;
  const auto chosen = std::ranges::find(bodies, chosen_body, &FfdRecord::BodyRecord::body);
  if (chosen != bodies.end()) return &*chosen;
  return place.iteration == FfdRecord::resolution_phase ? &bodies[record.clamped(place).moves - 1]
                                                        : nullptr;
}

namespace {

void draw_bounding_boxes(Canvas& canvas, const Viewport& viewport, const State& state) {
  if (count(state.bodies) > most_bodies_with_arrows) return;
  for (int i = 0; i < count(state.bodies); ++i) {
    if (state.world->bodies[i].fixed()) continue;
    std::vector<Vec2> corners(8);
    for (int k = 0; k < 8; ++k) corners[k] = viewport.pixel(state.box_of(i).corner(k));
    corners = outline_round(std::move(corners));
    if (!corners.empty()) corners.push_back(corners[0]);
    canvas.dashed(corners, canvas.theme().ink, canvas.look.stroke(1.2));
  }
}

/// v*, or v⁺ once the body has been resolved.
void draw_body_velocities(Canvas& canvas, const Viewport& viewport, const Shot& shot,
                          const FfdRecord& record) {
  const std::vector<Body>& bodies = record.halfway.world->bodies;
  if (count(bodies) > most_bodies_with_arrows) return;
  double fastest = 1e-12;
  for (const State* state : {&record.halfway, &record.after})
    for (int i = 0; i < count(bodies); ++i)
      fastest = std::max(fastest, length(state->velocity_of(i).linear));
  const double stretch =
      std::clamp(0.3 * viewport.scale, canvas.look.px(36), canvas.look.px(90)) / fastest;
  std::vector<bool> resolved(bodies.size(), shot.place.iteration == FfdRecord::phases);
  if (shot.place.iteration == FfdRecord::resolution_phase)
    for (const auto& body :
         std::span(record.bodies).first(std::min(count(record.bodies), shot.place.moves)))
      resolved[body.body] = true;
  for (int i = 0; i < count(bodies); ++i) {
    if (bodies[i].fixed()) continue;
    const Vec2 at = viewport.pixel(shot.state.position_of(i));
    const Vec2 before = stretch * viewport.way(record.halfway.velocity_of(i).linear);
    const Vec2 after = stretch * viewport.way(record.after.velocity_of(i).linear);
    if (resolved[i]) canvas.arrow(at, at + before, canvas.theme().ground, canvas.look.stroke(2.2));
    draw_named_arrow(canvas, at, at + (resolved[i] ? after : before),
                     bodies.size() > 8 ? ""
                     : resolved[i]     ? "$v^+$"
                                       : "$v^*$",
                     resolved[i] ? canvas.theme().lanes[1] : canvas.theme().ink);
  }
}

}  // namespace

void draw_phase(Canvas& canvas, const Viewport& viewport, const Shot& shot) {
  const Look& look = canvas.look;
  const FfdRecord& record = *shot.record->as<FfdRecord>();
  const int phase = shot.place.iteration;
  if (const double cell = record.cell_size * viewport.scale; phase == 2) {
    const Vec2 origin = viewport.pixel({});
    const auto [low, high] = viewport.area;
    for (int i = 0; !shot.state.is_in_space() && cell > 5 &&
                    i * cell < std::max(high.x - low.x, high.y - low.y) + cell;
         ++i) {
      const Vec2 at = low + Vec2{std::fmod(origin.x - low.x, cell) + i * cell,
                                 std::fmod(origin.y - low.y, cell) + i * cell};
      canvas.line({at.x, low.y}, {at.x, high.y}, look.theme.faint.faded(0.35), 1);
      canvas.line({low.x, at.y}, {high.x, at.y}, look.theme.faint.faded(0.35), 1);
    }
    draw_bounding_boxes(canvas, viewport, record.halfway);
    for (const auto& [a, b] : record.pairs)
      if (!record.halfway.world->bodies[a].fixed() && !record.halfway.world->bodies[b].fixed())
        canvas.line(viewport.pixel(record.halfway.position_of(a)),
                    viewport.pixel(record.halfway.position_of(b)), look.theme.cursor,
                    look.stroke(2));
  }
  if (phase > 0) draw_body_velocities(canvas, viewport, shot, record);
  if (phase == 3)
    for (const Contact& contact : record.contacts) {
      const Vec2 at = viewport.pixel(contact.point);
      canvas.dot(at, std::clamp(viewport.scale / 15, 1.5, look.stroke(4) + 1.5), look.theme.ink);
      if (record.contacts.size() <= 4 && record.halfway.world->bodies[contact.a].fixed())
        draw_named_arrow(canvas, at, at + look.px(44) * viewport.way(contact.normal), "$n$",
                         look.theme.lanes[1]);
    }

  const FfdRecord::BodyRecord* body = phase == FfdRecord::resolution_phase
                                          ? body_on_show(record, shot.place, shot.chosen_body)
                                          : nullptr;
  if (body == nullptr) return;
  // In space the body is tinted instead.
  Polygon outline = shot.state.is_in_space() ? Polygon() : record.halfway.outline_of(body->body);
  for (Vec2& p : outline) p = viewport.pixel(p);
  canvas.outline(outline, look.theme.cursor, look.stroke(4));
  for (const BodyRow<InSpace>& row : body->rows) {
    const Vec2 at = viewport.pixel(record.contacts[row.contact].point);
    const Colour colour = row.impulse > 0 ? look.theme.ink : look.theme.faint.faded(0.7);
    canvas.dot(at, look.stroke(3.5), colour);
    canvas.arrow(at,
                 at + std::clamp(viewport.scale * 0.3, look.px(12), look.px(34)) *
                          viewport.way(row.normal.linear),
                 colour, look.stroke(1.8));
  }
}

}  // namespace sweeplab::ffd
