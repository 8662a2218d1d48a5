#include "app/building/hand.hpp"

#include <utility>

namespace sweeplab {

Snapper Hand::snapper(double reach) const {
  const bool at_start = stage_.session().shows_start();
  return {at_start ? bench_.start() : state_on_show(), reach, bench_.snaps && at_start};
}

bool Hand::press(const Pointer& pointer) {
  const Tool tool = bench_.tool();
  const bool at_start = stage_.session().shows_start();
  if (tool == Tool::drag || tool == Tool::probe || tool == Tool::remove ||
      (tool == Tool::select && !at_start))
    return false;
  if (needs_the_start(tool) && !at_start)
    bench_.at_the_start([] {});
  else
    drag_ = tool == Tool::select ? begin_selecting(pointer)
                                 : Drag{Drag::Kind::sketch, pointer, pointer};
  return true;
}

void Hand::drag(const Pointer& pointer) {
  if (!drag_ || (drag_->moved && drag_->last.at == pointer.at)) return;
  drag_->last = pointer;
  drag_->moved = true;
  drag_->placement = placement_of(*drag_);
}

void Hand::release(const Pointer& pointer, bool moved) {
  if (moved) drag(pointer);
  const std::optional<Drag> ended = std::exchange(drag_, std::nullopt);
  if (!ended) return;
  messages_.guarded([&] {
    ended->kind == Drag::Kind::sketch ? finish_sketch(*ended) : finish_selecting(*ended);
  });
}

void Hand::click(const Pointer& pointer, std::optional<int> body) {
  if (bench_.tool() == Tool::probe) {
    if (!state_on_show().is_in_space())
      found = measurables_at(state_on_show(), stage_.lane().world(), pointer.at, pointer.reach);
    else if (body)
      found = measurables_of_body(state_on_show(), stage_.lane().world(), *body);
    if (found.empty())
      messages_.notice =
          body && state_on_show().world->bodies[*body].object >=
                      count(stage_.lane().world().objects)
              ? "That body is only in this run. \"Keep this state\" (K) puts it in the scene, "
                "where it can be measured."
              : "There is nothing to measure there. Click a body that moves, a joint or a link.";
    stage_.view.chosen_body = body.value_or(-1);
  } else if (bench_.tool() == Tool::drag && stage_.view.prelude.is_of_collisions()) {
    stage_.choose_pair(pointer.at);
  } else if (bench_.tool() != Tool::remove) {
    bench_.select({});
    stage_.choose(stage_.session().focus, body);
  } else if (!stage_.session().shows_start()) {
    if (body) stage_.poke_out(*body);
  } else if (const std::optional<int> object =
                 object_at(bench_.start(), pointer.at, pointer.reach)) {
    bench_.select({*object});
    bench_.delete_selection();
  }
}

bool Hand::let_go() {
  const bool had_any = drag_ || !corners_.empty();
  drag_.reset();
  corners_.clear();
  return had_any;
}

void Hand::follow_bench() {
  if (std::exchange(last_tool_, bench_.tool()) != bench_.tool() ||
      (needs_the_start(bench_.tool()) && !stage_.session().shows_start()))
    let_go();
}

Preview Hand::preview(std::optional<Vec2> hover, double reach) const {
  const Tool tool = bench_.tool();
  const bool at_start = stage_.session().shows_start();
  Preview preview;
  if (tool == Tool::drag || tool == Tool::probe || tool == Tool::remove ||
      (needs_the_start(tool) && !at_start))
    return preview;
  if (bench_.snaps && at_start) preview.grid = snapper(reach).grid();
  if (tool == Tool::select)
    preview_selecting(preview, reach);
  else if (drag_)
    preview_sketch(preview, *drag_);
  else if (hover)
    preview_sketch(preview, {Drag::Kind::sketch, {*hover, reach}, {*hover, reach}});
  else if (!corners_.empty())
    preview.lines.push_back(corners_);
  return preview;
}

}  // namespace sweeplab
