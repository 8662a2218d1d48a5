#include "view/records/ffd/view.hpp"

namespace sweeplab::ffd {

// The feasible set lives in three dimensions. It is cut here by the plane through u that holds the
// projection and the normal of a row that acts, in coordinates where nearest means nearest.
void draw_feasible_velocities(Canvas& canvas, const Bounds& area, const FfdRecord::BodyRecord& body,
                              InverseMass inverse) {
  const Look& look = canvas.look;
  const InverseMass s = root_of(inverse);
  const InverseMass unscale{1 / s.linear, 1 / s.angular};
  const auto normal_of = [&](const BodyRow& row) {
    return (1 / norm(s * row.normal)) * (s * row.normal);
  };
  const auto need_of = [&](const BodyRow& row) {
    return (row.q + row.bias) / norm(s * row.normal);
  };
  const Twist r = unscale * body.resolution.r;
  const Twist delta = unscale * body.resolution.delta;

  const Twist up =
      norm(r) > 1e-12 ? (1 / norm(r)) * r : normal_of(std::ranges::max(body.rows, {}, need_of));
  Twist across;
  double best = 0;
  double extent = std::max(norm(r), 1e-12);
  for (const BodyRow& row : body.rows) {
    extent = std::max(extent, std::abs(need_of(row)));
    for (const auto& [candidate, preference] :
         {std::pair(normal_of(row), row.impulse > 0 ? 100.0 : 1.0), {s * row.tangent, 1e-6}}) {
      const Twist rest = candidate - dot(candidate, up) * up;
      if (norm(rest) > 1e-6 && preference * norm(rest) > best)
        std::tie(best, across) = std::pair(preference * norm(rest), (1 / norm(rest)) * rest);
    }
  }

  const double scale = area.size().y * 0.36 / extent;
  const Vec2 origin =
      area.centre() + Vec2{0, area.size().y * (body.resolution.jam == Jam::none ? 0.22 : 0)};
  const auto flat = [&](const Twist& y) { return Vec2{dot(y, across), -dot(y, up)}; };
  canvas.clip_to(area);
  canvas.fill(area, look.theme.paper);
  for (const BodyRow& row : body.rows) {
    const Vec2 a = flat(normal_of(row));
    if (length(a) < 1e-3) continue;
    const Vec2 foot = origin + (scale * need_of(row) / dot(a, a)) * a;
    const Vec2 along = (length(area.size()) + length(foot - origin)) * perp(unit(a));
    canvas.fill(std::array{foot - along, foot + along, foot + along + 2 * perp(along),
                           foot - along + 2 * perp(along)},
                look.theme.faint.faded(0.16));
    canvas.line(foot - along, foot + along, row.impulse > 0 ? look.theme.ink : look.theme.faint,
                look.stroke(row.impulse > 0 ? 2 : 1));
  }
  const Vec2 projected = origin + scale * flat(r);
  canvas.arrow(origin, projected, look.theme.lanes[0], look.stroke(2.5));
  canvas.arrow(projected, projected + scale * flat(delta), look.theme.lanes[1], look.stroke(2.5));
  canvas.dot(origin, look.stroke(4), look.theme.ink);
  canvas.text(origin + Vec2{look.px(10), look.px(8)}, "u", Type::bold, look.theme.ink);
  if (length(projected - origin) > look.px(14))
    canvas.text((origin + projected) / 2 + Vec2{look.px(8), look.px(6)}, "r", Type::bold,
                look.theme.lanes[0]);
  if (const Vec2 braking = scale * flat(delta); length(braking) > look.px(8))
    canvas.text(projected + braking + look.px(12) * unit(braking), "δ", Type::bold,
                look.theme.lanes[1], Align::centre);

  canvas.polyline(loop_around(area.grown(-0.5)), look.theme.rule, 1);
}

}  // namespace sweeplab::ffd
