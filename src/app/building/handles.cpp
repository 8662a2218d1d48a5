#include "app/building/handles.hpp"

#include "lab/sandbox/picking.hpp"
#include "scene/objects/object_types.hpp"
#include "view/figure/picture.hpp"

namespace sweeplab {

Handles::Handles(const Lane& lane, const State& start, const Selection& selection, double reach) {
  const std::vector<Section> objects = lane.scene().sections("objects");
  const auto any = [&](const auto& test) {
    return std::ranges::any_of(selection, [&](int index) { return test(objects[index]); });
  };
  if (selection.size() == 1 && can_stretch(objects[selection[0]])) {
    stretches = true;
    if (can_turn(objects[selection[0]])) angle = to_radians(objects[selection[0]].number("angle"));
  }
  Bounds own;  // Along the box's own axes.
  for (const Polygon& line : tracing_of(start, selection, 0))
    for (const Vec2 point : line) own.include(rotation(-angle) * point);
  if (own.empty()) return;

  const Mat2 turn = rotation(angle);
  centre = turn * own.centre();
  pivot = pivot_of(lane.scene(), selection).value_or(centre);
  if (length(own.size()) > 0 &&
      any([](const Section& object) { return !type_of(object).names_others; }))
    for (const Vec2 corner : rectangle(own.size())) {
      box.push_back(centre + turn * corner);
      all.push_back({Handle::Kind::corner, box.back(), centre - turn * corner});
    }
  if (any(can_turn))
    all.push_back({Handle::Kind::turn, centre + turn * Vec2{0, own.size().y / 2 + 3 * reach}});
  const auto thrown =
      std::ranges::find_if(selection, [&](int index) { return can_be_thrown(objects[index]); });
  if (thrown == selection.end()) return;
  if (const Value& given = objects[*thrown]["velocity"]; given.items[0].is(Value::Kind::number))
    velocity = to_point(given);
  // At rest it waits beside the box, where it is not in the way of a move.
  all.push_back({Handle::Kind::velocity,
                 velocity != Vec2{} ? centre + arrow_seconds * velocity
                                    : centre + turn * Vec2{own.size().x / 2 + 3 * reach, 0}});
}

std::optional<Handle> Handles::nearest_to(Vec2 point, double reach) const {
  const auto distance = [&](const Handle& handle) { return length(handle.at - point); };
  const auto nearest = std::ranges::min_element(all, {}, distance);
  // A small object's corners must leave its middle free, to move it by.
  if (nearest == all.end() || distance(*nearest) > std::min(reach, length(centre - point)))
    return std::nullopt;
  return *nearest;
}

Placement Handles::resized(const Handle& corner, Vec2 to) const {
  constexpr double least = 0.02;
  const Vec2 before = rotation(-angle) * (corner.at - corner.opposite);
  const Vec2 after = rotation(-angle) * (to - corner.opposite);
  const auto ratio = [&](double now, double old) {
    return std::abs(old) > 1e-5 * length(before) ? std::max(least, now / old) : 1;
  };
  // The longer side decides, so that it can end on the grid.
  const double both = std::abs(before.x) >= std::abs(before.y) ? ratio(after.x, before.x)
                                                               : ratio(after.y, before.y);
  return {.pivot = corner.opposite,
          .scale = stretches ? Vec2{ratio(after.x, before.x), ratio(after.y, before.y)}
                             : Vec2{both, both},
          .scale_angle = angle};
}

Placement Handles::turned(Vec2 from, Vec2 to, double step) const {
  const double turn = std::atan2(cross(from - pivot, to - pivot), dot(from - pivot, to - pivot));
  return {.pivot = pivot, .turn = step * std::round((angle + turn) / step) - angle};
}

}  // namespace sweeplab
