#include "app/stage.hpp"

#include "base/text.hpp"
#include "physics/world/alter.hpp"

namespace sweeplab {

void Stage::start_afresh(int lane) {
  if (session_) old_sessions_.emplace_back(std::move(session_))->cancel();
  session_ = std::make_unique<Session>(editor_.open().scene(), host_.wake);
  focus_on(lane);
  show_opening_view();
  chosen_object = -1;
  pinned.clear();
}

void Stage::follow_scene() {
  if (editor_.open().scene().get() == &scene()) return follow_cursor();
  const std::string old_notice = lane().notice;
  session_->change_scene(editor_.open().scene());
  if (old_notice.empty() != lane().notice.empty()) messages_.notice = lane().notice;
  if (!camera_moved) view.camera = opening_camera(scene());
  is_close_up_ = false;
  if (chosen_object >= count(lane().scene()["objects"].items)) chosen_object = -1;
  if (!plot.suits(scene())) plot = {};
}

void Stage::follow_cursor() {
  const bool wanted = session_->cursor().frame == close_up_frame_ && !session_->playing();
  if (camera_moved || std::exchange(is_close_up_, wanted) == wanted) return;
  view.camera = (wanted ? close_up(*session_) : std::nullopt).value_or(opening_camera(scene()));
}

void Stage::open_at(Cursor cursor) {
  session_->go_to(cursor);
  close_up_frame_ = cursor.frame;
}

bool Stage::update(double seconds) {
  std::erase_if(old_sessions_, [](const auto& old) { return !old->working(); });
  const bool offered_cancel = offers_cancel();
  waited_for_solve_ = session_->busy() && !session_->playing() ? waited_for_solve_ + seconds : 0;
  return session_->update(seconds) || offers_cancel() != offered_cancel;
}

std::string Stage::status() const {
  const Session& session = *session_;
  const Cursor& cursor = session.cursor();
  const Record* record = session.record(session.focus);
  std::string text = fmt::format("frame {}", cursor.frame);
  if (editor_.busy()) return text + " · changing the scene…";
  if (session.playing() && session.moves())
    return fmt::format("{} · {:.2f} s", text, cursor.frame * lane().dt);
  if (session.goal().frame != cursor.frame || record == nullptr || record->frame != cursor.frame)
    return text + (session.busy()        ? " · solving…"
                   : session.cancelled() ? " · solve cancelled"
                                         : "");
  if (lane().substeps() > 1)
    text += fmt::format(" · step {}/{}", record->substep + 1, lane().substeps());
  return text + " · " + describe_place(*record, cursor.place);
}

void Stage::show_opening_view() {
  view = opening_view(scene());
  plot = opening_plot(scene());
  camera_moved = is_close_up_ = false;
  close_up_frame_.reset();
}

void Stage::fit_view() {
  std::vector<const State*> states;
  for (const LaneFrame& frame : session_->frame().lanes) states.push_back(&frame.state);
  camera_moved = session_->cursor().frame > 0 && lane().world().content == Content::objects;
  view.camera = camera_moved ? fit_camera(states) : opening_camera(scene());
}

void Stage::poke(const std::function<void(State&)>& change) {
  session_->alter([&](State& state) {
    if (state.world->content == Content::objects) change(state);
  });
  messages_.notice =
      "That lasts only until the run starts again. \"Keep this state\" (K) puts it in the scene.";
}

void Stage::poke_in(Form form, const Shape& shape, Vec2 centre) {
  for (const LaneFrame& frame : session_->frame().lanes)
    if (!has_room_for(frame.state, centre, shape.radius * 1.02)) {
      messages_.notice = "There is no room there. Click an empty place.";
      return;
    }
  poke([&](State& state) { add_body(state, form, shape, 1, centre); });
}

void Stage::poke_out(int body) {
  const std::shared_ptr<const World> seen = session_->frame().lanes[session_->focus].state.world;
  const int object = seen->bodies[body].object;
  // A solid with a node missing would have no outline there.
  const bool whole = seen->objects[object].type == "solid";
  poke([&](State& state) {
    if (state.bodies.size() != seen->bodies.size())
      return;  // In this lane that index is some other body.
    std::vector<bool> removed(state.bodies.size());
    for (int i = 0; i < count(removed); ++i)
      removed[i] = i == body || (whole && state.world->bodies[i].object == object);
    remove_bodies(state, removed);
  });
  view.chosen_body = -1;
}

void Stage::choose(int lane, std::optional<int> body) {
  session_->focus = lane;
  if (this->lane().world().content != Content::objects) return;
  view.chosen_body = body.value_or(-1);
  chosen_object = body ? session_->frame().lanes[lane].state.world->bodies[*body].object : -1;
}

}  // namespace sweeplab
