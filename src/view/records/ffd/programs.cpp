#include "base/text.hpp"
#include "physics/constraints/jacobian.hpp"
#include "view/plot/set_prose.hpp"
#include "view/records/ffd/view.hpp"

namespace sweeplab::ffd {

// A body's velocities have three dimensions, and each program is drawn in a plane that cuts them.
// The coordinates are scaled by the roots of the masses, so that nearest looks nearest.
namespace {

/// What grows along a unit direction among the scaled velocities.
std::string name_of_axis(const Twist3& along) {
  constexpr std::array names{"speed to the right", "speed to the left",  "speed upwards",
                             "speed downwards",    "speed along z",      "speed against z",
                             "spin about x",       "spin against x",     "spin about y",
                             "spin against y",     "anticlockwise spin", "clockwise spin"};
  std::vector<std::string> mixed;
  for (int k = 0; k < 6; ++k) {
    const double part = part_of(along, k);
    if (std::abs(part) > 0.99) return names[2 * k + (part < 0 ? 1 : 0)];
    const char* name = k < 3 ? std::array{"x", "y", "z"}[k] : "spin";
    if (std::abs(part) > 0.05 && (mixed.empty() || mixed.back() != name)) mixed.emplace_back(name);
  }
  return fmt::format("a mix of {}", joined(mixed, " and "));
}

/// The changes of velocity y in the plane with normal · y ≥ need.
struct Wall {
  Vec2 normal;
  double need = 0;
  std::vector<int> contacts;
  bool acts = false;
};

class VelocityPlane {
 public:
  VelocityPlane(const InverseMass3& root, const Twist3& start) : s_(root), start_(scaled(start)) {}

  Twist3 scaled(const Twist3& velocity) const {
    return InverseMass3{1 / s_.linear, inverse_of(s_.angular)} * velocity;
  }
  /// The way in which a push changes the scaled velocity.
  Twist3 response(const Twist3& push) const { return s_ * push; }
  Vec2 flat(const Twist3& y) const { return {dot(y, across), dot(y, up)}; }

  /// One that lies on an earlier wall only adds its name to that.
  void add(const Wall& wall) {
    const double size = length(wall.normal);
    if (size < 1e-9) return;
    const Wall unit_wall{wall.normal / size, wall.need / size, wall.contacts, wall.acts};
    for (Wall& other : walls_)
      if (length(other.normal - unit_wall.normal) < 1e-3 &&
          std::abs(other.need - unit_wall.need) <= 1e-3 * std::abs(other.need)) {
        other.contacts.insert(other.contacts.end(), wall.contacts.begin(), wall.contacts.end());
        other.acts = other.acts || wall.acts;
        return;
      }
    walls_.push_back(unit_wall);
  }

  /// Draws the axes and the walls, with room for these changes. The rest is clipped to the plot.
  void draw(Canvas& canvas, const Bounds& whole, std::initializer_list<Vec2> changes) {
    const Look& look = canvas.look;
    area_ = {whole.low + look.px(1) * Vec2{50, 22}, whole.high - look.px(1) * Vec2{8, 42}};
    Bounds shown;
    shown.include(Vec2{});
    for (const Vec2 change : changes) shown.include(change);
    const double reach = std::max(length(shown.size()), 1e-12);
    for (const Wall& wall : walls_)
      if (std::abs(wall.need) < 3 * reach || reach <= 1e-12) shown.include(wall.need * wall.normal);
    shown = shown.grown(0.3 * std::max(length(shown.size()), 1e-9));
    centre_ = shown.centre();
    scale_ = std::min(area_.size().x / shown.size().x, area_.size().y / shown.size().y);

    canvas.fill(area_, look.theme.paper);
    draw_axes(canvas);
    canvas.clip_to(area_);
    for (const Wall& wall : walls_) shade(canvas, wall);
    for (int k = 0; k < count(walls_) && k < 8; ++k)
      if (const std::string full = name_rows(walls_[k].contacts, "contact");
          !name(canvas, walls_[k], full))
        name(canvas, walls_[k], full.substr(full.find(' ') + 1));
  }

  Vec2 pixel(Vec2 change) const { return area_.centre() + scale_ * flipped(change - centre_); }

  Twist3 across;
  Twist3 up;

 private:
  /// Dividing by the root of the mass makes each a speed.
  void draw_axes(Canvas& canvas) const {
    const Look& look = canvas.look;
    const Vec2 middle = flat(start_) + centre_;
    const Vec2 half = area_.size() / (2 * scale_);
    Axis x = make_axis(s_.linear * (middle.x - half.x), s_.linear * (middle.x + half.x),
                       {.round_ends = false, .most_ticks = 5});
    Axis y = make_axis(s_.linear * (middle.y - half.y), s_.linear * (middle.y + half.y),
                       {.round_ends = false, .most_ticks = 4});
    std::tie(x.from_pixel, x.to_pixel, y.from_pixel, y.to_pixel) =
        std::tie(area_.low.x, area_.high.x, area_.high.y, area_.low.y);
    for (const Axis::Tick& tick : y.ticks) {
      const double at = y.pixel(tick.value);
      canvas.line({area_.low.x, at}, {area_.high.x, at}, look.theme.grid, 1);
      canvas.text({area_.low.x - look.px(5), at}, tick.label, Type::small, look.theme.faint,
                  Align::right);
    }
    canvas.text(area_.low - look.px(1) * Vec2{44, 12}, name_of_axis(up) + ", m/s", Type::small,
                look.theme.ink);
    canvas.polyline(loop_around(area_), look.theme.rule, 1);
    if (norm(across) == 0) return;
    for (const Axis::Tick& tick : x.ticks) {
      const double at = x.pixel(tick.value);
      canvas.line({at, area_.low.y}, {at, area_.high.y}, look.theme.grid, 1);
      canvas.text({at, area_.high.y + look.px(11)}, tick.label, Type::small, look.theme.faint,
                  Align::centre);
    }
    canvas.text(area_.high + Vec2{0, look.px(30)}, name_of_axis(across) + ", m/s", Type::small,
                look.theme.ink, Align::right);
  }

  void shade(Canvas& canvas, const Wall& wall) const {
    const Vec2 foot = pixel(wall.need * wall.normal);
    const Vec2 inwards = flipped(wall.normal);
    const double far = length(area_.size()) + length(foot - area_.centre());
    const Vec2 along = far * perp(inwards);
    canvas.fill(std::array{foot - along, foot + along, foot + along - 2 * far * inwards,
                           foot - along - 2 * far * inwards},
                canvas.theme().faint.faded(0.16));
    canvas.line(foot - along, foot + along, wall.acts ? canvas.theme().ink : canvas.theme().faint,
                canvas.look.stroke(wall.acts ? 2 : 1));
  }

  /// On its shaded side, as far along it as the plot allows, and clear of the other names.
  /// False if there is no room.
  bool name(Canvas& canvas, const Wall& wall, const std::string& text) {
    const Look& look = canvas.look;
    const Vec2 half = Vec2{look.width(text, Type::small), look.height(Type::small)} / 2;
    const Vec2 inwards = flipped(wall.normal);
    const Vec2 beside =
        pixel(wall.need * wall.normal) -
        (std::abs(inwards.x) * half.x + std::abs(inwards.y) * half.y + look.px(3)) * inwards;
    for (int step = 40; step >= 0; --step)
      for (const double side : {1, -1}) {
        const Vec2 at = beside + side * step * look.px(10) * perp(inwards);
        const Bounds box{at - half, at + half};
        if (!area_.contains(box.low) || !area_.contains(box.high) ||
            std::ranges::any_of(names_, [&](const Bounds& other) { return other.overlaps(box); }))
          continue;
        names_.push_back(box);
        canvas.text(at, text, Type::small, wall.acts ? look.theme.ink : look.theme.faint,
                    Align::centre);
        return true;
      }
    return false;
  }

  InverseMass3 s_;
  Twist3 start_;
  std::vector<Wall> walls_;
  std::vector<Bounds> names_;
  Bounds area_;
  Vec2 centre_;
  double scale_ = 1;
};

Twist3 unit_twist(const Twist3& y) { return norm(y) > 0 ? (1 / norm(y)) * y : y; }

/// The unit vector along the part of y that is at right angles to the unit vector `axis`, if any.
Twist3 part_across(const Twist3& y, const Twist3& axis) {
  const Twist3 rest = unit_twist(y) - dot(unit_twist(y), axis) * axis;
  return norm(rest) > 1e-6 ? unit_twist(rest) : Twist3{};
}

// Each pushing contact adds a segment of changes, from −μ λ to μ λ along its tangent. Their sum is
// a polygon. On a side that runs along one segment, the other contacts are at their limits.
void add_coulomb_walls(VelocityPlane& plane, std::span<const BodyRow<InSpace>> rows, Vec2 change) {
  std::vector<Vec2> segments;
  std::vector<Vec2> normals{{1, 0}};
  for (const BodyRow<InSpace>& row : rows) {
    segments.push_back(row.mu * row.impulse * plane.flat(plane.response(row.tangent)));
    if (std::abs(segments.back().y) > 1e-6 * length(segments.back()))
      normals.push_back(perp(unit(segments.back())));
  }
  for (const Vec2 normal : normals) {
    double reach = 0;
    std::vector<int> contacts;
    for (int k = 0; k < count(segments); ++k) {
      reach += std::abs(dot(normal, segments[k]));
      if (std::abs(dot(normal, segments[k])) > 1e-6 * length(segments[k])) contacts.push_back(k);
    }
    for (const double side : {1, -1})
      if (reach > 0)
        plane.add({side * normal, -reach, contacts, dot(side * normal, change) <= -0.999 * reach});
  }
}

}  // namespace

// The plane holds v*, its projection, and the normal of a contact that acts.
void draw_feasible_velocities(Canvas& canvas, const Bounds& area,
                              const FfdRecord::BodyRecord& body) {
  const Look& look = canvas.look;
  VelocityPlane plane(body.root, body.resolution.tentative);
  const Twist3 change = plane.scaled(body.resolution.normal_change);
  const auto need_of = [&](const BodyRow<InSpace>& row) {
    return (row.shortfall + row.bias) / norm(plane.response(row.normal));
  };
  plane.up = unit_twist(norm(change) > 1e-12
                            ? change
                            : plane.response(std::ranges::max(body.rows, {}, need_of).normal));
  double best = 0;
  for (const BodyRow<InSpace>& row : body.rows)
    for (const auto& [push, preference] :
         {std::pair(row.normal, row.impulse > 0 ? 100.0 : 1.0), {row.tangent, 1e-6}})
      if (const Twist3 across = part_across(plane.response(push), plane.up);
          preference * norm(across) > 1.001 * best)
        std::tie(best, plane.across) = std::pair(preference * norm(across), across);
  for (int k = 0; k < count(body.rows); ++k) {
    const BodyRow<InSpace>& row = body.rows[k];
    plane.add(
        {plane.flat(plane.response(row.normal)), row.shortfall + row.bias, {k}, row.impulse > 0});
  }

  plane.draw(canvas, area, {plane.flat(change)});
  const Vec2 from = plane.pixel({});
  const Vec2 to = plane.pixel(plane.flat(change));
  canvas.arrow(from, to, look.theme.lanes[0], look.stroke(2.5));
  canvas.dot(from, look.stroke(4), look.theme.ink);
  draw_label(canvas, from + look.px(1) * Vec2{-10, 6}, "$v^*$", Type::body, look.theme.ink,
             Align::right);
  if (length(to - from) > look.px(14))
    draw_label(canvas, 0.6 * from + 0.4 * to + Vec2{look.px(9), 0}, "$Δv_n$", Type::body,
               look.theme.lanes[0]);
}

// The plane holds the friction's change, and another tangent if there is one.
void draw_friction_limits(Canvas& canvas, const Bounds& area, const FfdRecord::BodyRecord& body,
                          FrictionModel model) {
  const Look& look = canvas.look;
  const Resolution<InSpace>& resolution = body.resolution;
  VelocityPlane plane(body.root, resolution.projected());
  const Twist3 change = plane.scaled(resolution.friction_change);
  plane.across = unit_twist(norm(change) > 1e-12 ? change : plane.response(body.rows[0].tangent));
  if (plane.across.linear.x < 0) plane.across = -1 * plane.across;
  for (const BodyRow<InSpace>& row : body.rows)
    if (norm(plane.up) == 0) plane.up = part_across(plane.response(row.tangent), plane.across);
  const bool has_one_tangent = norm(plane.up) == 0;
  if (has_one_tangent) plane.up = part_across({world_axes[1], {}}, plane.across);

  const Vec2 made = plane.flat(change);
  if (model == FrictionModel::coulomb) add_coulomb_walls(plane, body.rows, made);
  for (int k = 0; k < count(body.rows) && model != FrictionModel::coulomb; ++k) {
    const BodyRow<InSpace>& row = body.rows[k];
    const double limit = row.mu * std::max(0.0, dot(row.normal, resolution.normal_change));
    for (const double side : {1, -1})
      plane.add({side * plane.flat(plane.response(row.tangent)),
                 -limit,
                 {k},
                 side * dot(row.tangent, resolution.friction_change) <= -0.999 * limit});
  }

  plane.draw(canvas, area, {2.4 * made, -2.4 * made});  // With room for the names.
  const Vec2 from = plane.pixel({});
  if (has_one_tangent)
    canvas.dashed(std::array{Vec2{area.low.x, from.y}, Vec2{area.high.x, from.y}}, look.theme.faint,
                  1);
  canvas.arrow(from, plane.pixel(made), look.theme.lanes[1], look.stroke(2.5));
  canvas.dot(from, look.stroke(4), look.theme.ink);
  draw_label(canvas, from + Vec2{0, look.px(17)}, "$v^* + Δv_n$", Type::body, look.theme.ink,
             Align::centre);
  if (length(plane.pixel(made) - from) > look.px(14))
    draw_label(canvas, (from + plane.pixel(made)) / 2 - Vec2{0, look.px(15)}, "$Δv_t$", Type::body,
               look.theme.lanes[1], Align::centre);
}

}  // namespace sweeplab::ffd
