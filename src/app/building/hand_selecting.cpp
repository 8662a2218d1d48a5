#include "app/building/hand.hpp"
#include "base/text.hpp"
#include "view/figure/picture.hpp"

// The Select tool.
namespace sweeplab {

Hand::Drag Hand::begin_selecting(const Pointer& pointer) {
  if (const std::optional<Handle> handle =
          handles(pointer.reach).nearest_to(pointer.at, pointer.reach))
    return {.kind = Drag::Kind::handle, .first = pointer, .last = pointer, .handle = handle};
  const std::optional<int> object = object_at(bench_.start(), pointer.at, pointer.reach);
  if (!object) return {Drag::Kind::band, pointer, pointer};

  Selection selection = bench_.selection();
  const bool was_selected = std::ranges::count(selection, *object) > 0;
  if (!pointer.shift && !was_selected) selection.clear();
  if (pointer.shift && was_selected) std::erase(selection, *object);
  if (!was_selected) selection.push_back(*object);
  bench_.select(std::move(selection));
  return {Drag::Kind::move, pointer, pointer};
}

Selection Hand::carried_by(const Drag& drag) const {
  const bool is_rigid =
      drag.kind == Drag::Kind::move || (drag.handle && drag.handle->kind == Handle::Kind::turn);
  return is_rigid ? with_attached(stage_.lane().scene(), bench_.selection()) : bench_.selection();
}

Placement Hand::placement_of(const Drag& drag) const {
  const Snapper snap = snapper(drag.last.reach);
  if (drag.kind == Drag::Kind::move)
    return {snap.shift_to_touch(carried_by(drag), drag.last.at - drag.first.at)};
  if (!drag.handle || drag.handle->kind == Handle::Kind::velocity) return {};
  const Handles around = handles(drag.last.reach);
  return drag.handle->kind == Handle::Kind::turn
             ? around.turned(drag.first.at, drag.last.at, to_radians(snap.is_on ? 5 : 0.5))
             : around.resized(*drag.handle, snap.to_surface(drag.last.at, bench_.selection()));
}

Vec2 Hand::velocity_of(const Drag& drag) const {
  const Vec2 arrow = drag.last.at - handles(drag.last.reach).centre;
  return length(arrow) < 1.5 * drag.last.reach
             ? Vec2{}
             : snapper(drag.last.reach).to_grid(arrow) / arrow_seconds;
}

void Hand::finish_selecting(const Drag& drag) {
  if (drag.kind == Drag::Kind::band) {
    Selection selection = drag.first.shift ? bench_.selection() : Selection{};
    for (const int object :
         objects_within(bench_.start(), bounds_of(std::array{drag.first.at, drag.last.at})))
      if (std::ranges::count(selection, object) == 0) selection.push_back(object);
    return bench_.select(std::move(selection));
  }
  if (!drag.moved) {
    const std::optional<int> object = object_at(bench_.start(), drag.first.at, drag.first.reach);
    if (object && !drag.first.shift && !drag.handle) bench_.select({*object});
    return;
  }
  if (drag.handle && drag.handle->kind == Handle::Kind::velocity)
    return bench_.edit_selection(
        [velocity = velocity_of(drag)](const Document& document, const Selection& objects) {
          return with_velocity(document, objects, velocity);
        });
  bench_.edit_selection([placement = drag.placement, carried = carried_by(drag)](
                            const Document& document, const Selection& /*selected*/) {
    return with_placement(document, carried, placement);
  });
}

void Hand::preview_selecting(Preview& preview, double reach) const {
  constexpr std::size_t most_traced = 3000;
  const Handles around = handles(reach);
  preview.lines = tracing_of(
      bench_.start(), drag_ && drag_->moved ? carried_by(*drag_) : bench_.selection(), 500 * reach);
  if (preview.lines.size() > most_traced && !around.box.empty()) {
    preview.lines = {around.box};
    preview.lines[0].push_back(around.box[0]);
  }
  if (!drag_ || !drag_->moved) {
    preview.handles = around;
    if (around.velocity != Vec2{})
      preview.arrow = {around.centre, around.centre + arrow_seconds * around.velocity};
    return;
  }
  if (drag_->kind == Drag::Kind::band) {
    const auto band = loop_around(bounds_of(std::array{drag_->first.at, drag_->last.at}));
    preview.lines.emplace_back(band.begin(), band.end());
    return;
  }
  if (drag_->handle && drag_->handle->kind == Handle::Kind::velocity) {
    const Vec2 velocity = velocity_of(*drag_);
    preview.arrow = {around.centre, around.centre + arrow_seconds * velocity};
    preview.readout = with_unit(length(velocity), "m/s", 3);
    return;
  }
  const Placement& placement = drag_->placement;
  for (Polygon& line : preview.lines) std::ranges::transform(line, line.begin(), placement);
  if (!drag_->handle)
    preview.readout =
        fmt::format("{}, {} m", rounded(placement.shift.x, 3), rounded(placement.shift.y, 3));
  else if (drag_->handle->kind == Handle::Kind::turn)
    preview.readout = rounded(to_degrees(around.angle + placement.turn), 3) + "°";
  else if (around.box.size() == 4)
    preview.readout = fmt::format(
        "{} × {} m", rounded(placement.scale.x * length(around.box[1] - around.box[0]), 3),
        rounded(placement.scale.y * length(around.box[2] - around.box[1]), 3));
}

}  // namespace sweeplab
