#include "app/running/stage.hpp"

#include "base/text.hpp"
#include "lab/course/lesson.hpp"
#include "lab/session/probes.hpp"
#include "physics/methods/rows/detection.hpp"
#include "physics/world/alter.hpp"
#include "view/records/preludes/prelude_view.hpp"

namespace sweeplab {

void Stage::start_afresh(int lane) {
  if (session_) old_sessions_.emplace_back(std::move(session_))->cancel();
  session_ = std::make_unique<Session>(editor_.open().scene(), host_.wake);
  focus_on(lane);
  show_opening_view();
  chosen_object = -1;
  pinned.clear();
  return_to_opening_place();
}

void Stage::step(Stride stride, bool forwards) {
  if (messages_.notice == dead_end_notice()) messages_.notice.clear();
  if (view.prelude.shown == Prelude::none || stride == Stride::frame)
    return session_->step(stride, forwards);
  session_->set_playing(false);
  const std::unique_ptr<PreludeView> prelude = view_of_prelude(*session_, view);
  const int move = prelude->stride_from(view.prelude.move, stride, forwards);
  // At its end it stays there, however many moves a dragged body makes it take.
  view.prelude.move = move > 0 && move == prelude->moves() ? Place::all : move;
}

void Stage::step_through(Prelude prelude) {
  if (prelude != Prelude::none && lane().world().is_in_space()) {
    messages_.notice = "Collision detection and joint coordinates are stepped only in the plane.";
    return;
  }
  const bool was_of_collisions = view.prelude.is_of_collisions();
  std::tie(view.prelude.shown, view.prelude.move) = std::pair(prelude, 0);
  const PlotChoice tests{"tests", {}};
  if (view.prelude.is_of_collisions() && !was_of_collisions && tests.suits(scene())) plot = tests;
  if (!view.prelude.is_of_collisions() && plot.name == tests.name) plot = opening_plot(scene());
  if (!view.prelude.is_of_collisions() && plot.name == tests.name) plot = {};
}

void Stage::choose_pair(Vec2 point) {
  const State& state = session_->frame().lanes[session_->focus].state;
  if (!why_no_prelude(Prelude::narrow_phase, lane(), state).empty()) return;
  const std::vector<Body>& bodies = state.world->bodies;
  if (const auto pair = Detection(state, lane()).pair_at(point))
    view.prelude.pair = {bodies[pair->first].id, bodies[pair->second].id};
  step_through(Prelude::narrow_phase);
}

void Stage::reset() {
  if (messages_.notice == dead_end_notice()) messages_.notice.clear();
  session_->reset();
  view.prelude.move = 0;
  return_to_opening_place();
}

void Stage::return_to_opening_place() {
  const Section opening = scene().section().section("view");
  if (!opening.has("go")) return;
  const Cursor cursor = cursor_of(opening);
  // The opening camera already fits frame 0.
  cursor.frame > 0 ? open_at(cursor) : session_->go_to(cursor);
}

void Stage::follow_scene() {
  if (editor_.open().scene().get() == &scene()) return follow_cursor();
  const std::string old_notice = lane().notice;
  const std::string old_ignored = lane().ignored;
  const std::shared_ptr<const Lane> before = scene().lanes[0];
  const PreludeChoice old_prelude = opening_view(scene(), view.opening).prelude;
  // Someone who has gone back past the opening place, as building does, is left there.
  const bool went_back =
      session_->goal().frame == 0 && cursor_of(scene().section().section("view")).frame > 0;
  if (session_->change_scene(editor_.open().scene()) && !went_back && !session_->playing())
    return_to_opening_place();
  if (old_notice.empty() != lane().notice.empty() || old_ignored != lane().ignored)
    messages_.notice = lane().notice;
  if (const PreludeChoice wanted = opening_view(scene(), view.opening).prelude;
      wanted != old_prelude)
    view.prelude = wanted;
  if (before->world().dimensions != lane().world().dimensions) {
    orbit_.reset();
    camera_moved = false;
    view.prelude = {};
  }
  if (!camera_moved) view.opening = opening_camera(scene(), orbit_);
  is_close_up_.reset();
  follow_cursor();
  if (chosen_object >= count(lane().scene()["objects"].items)) chosen_object = -1;
  follow_probes(*before);
  if (!plot.suits(scene())) plot = {};
}

/// The plot stays with the same bodies when their probes are renumbered.
void Stage::follow_probes(const Lane& before) {
  const Lane& after = *scene().lanes[0];
  if (before.world().objects.size() == after.world().objects.size() ||
      std::ranges::equal(before.probes, after.probes, {}, &Probe::name, &Probe::name))
    return;
  std::erase_if(pinned, [](const auto& curve) { return curve.first.starts_with("probes"); });
  for (std::string* name : {&plot.probe, &plot.against})
    *name = renumbered_probe(before, after, *name).value_or("");
}

void Stage::follow_cursor() {
  const bool wanted = session_->cursor().frame == close_up_frame_ && !session_->playing();
  view.follows_motion = !camera_moved && !wanted;
  // A picture that drew back under the mouse would pull the body farther still.
  if (view.follows_motion && !session_->grab())
    view.camera = following_motion(view.opening, *session_);
  if (std::exchange(is_close_up_, wanted) != wanted && wanted && !camera_moved)
    view.camera = close_up(*session_, view.opening.orbit).value_or(view.opening);
}

Bookmark::Opening Stage::opening() const {
  const StageView usual = opening_view(scene(), view.opening);
  const bool has_usual_x_axis = plot.x_axis == XAxis::iterations &&
                                opening_plot(scene()).x_axis == XAxis::iterations &&
                                scene().section()["lesson"].items.empty();
  Bookmark::Opening opening{session_->focus, session_->goal(), plot.key(), plot.log};
  if (!has_usual_x_axis) opening.x_axis = x_axis_names[static_cast<int>(plot.x_axis)];
  if (view.overlaid != usual.overlaid) opening.overlaid = view.overlaid;
  if (view.overlays.names() != usual.overlays.names()) opening.overlays = view.overlays.names();
  if (view.prelude != usual.prelude) opening.prelude = view.prelude;
  if (const auto& [centre, size, orbit] = view.camera; camera_moved || orbit_) {
    opening.camera = {centre.x, centre.y, size.x, size.y};
    if (lane().world().is_in_space())
      opening.camera.insert(opening.camera.end(),
                            {centre.z, to_degrees(orbit.yaw), to_degrees(orbit.pitch)});
  }
  return opening;
}

void Stage::open_at(const Bookmark::Opening& opening) {
  focus_on(opening.lane);
  if (opening.cursor) session_->go_to(*opening.cursor);
  if (const PlotChoice other = PlotChoice::from_key(opening.plot);
      opening.plot != plot.key() && other.suits(scene()))
    plot = other;
  if (opening.log) plot.log = opening.log;
  if (!opening.x_axis.empty()) plot.x_axis = x_axis_named(opening.x_axis);
  view.overlaid = opening.overlaid.value_or(view.overlaid);
  if (opening.overlays) view.overlays = Overlays::named(*opening.overlays);
  if (opening.prelude) {
    const std::optional<double> of_scene = view.prelude.cell_size;
    view.prelude = *opening.prelude;
    view.prelude.cell_size = of_scene;
  }
  if (lane().world().is_in_space()) view.prelude = {};
  const std::vector<double>& given = opening.camera;
  if (given.empty()) return;
  const bool has_orbit = given.size() == 7 && lane().world().is_in_space();
  if (has_orbit) orbit_ = Orbit().turned(to_radians(given[5]), to_radians(given[6]));
  view.camera = {{given[0], given[1], has_orbit ? given[4] : 0},
                 {given[2], given[3]},
                 orbit_.value_or(view.opening.orbit)};
  camera_moved = true;
}

std::optional<PlotChoice> Stage::second_plot() const {
  const PlotChoice second{scene().section().section("view").text("second_plot"), {}};
  return !second.name.empty() && second.name != plot.name && second.suits(scene())
             ? std::optional(second)
             : std::nullopt;
}

void Stage::open_at(Cursor cursor) {
  session_->go_to(cursor);
  close_up_frame_ = cursor.frame;
}

bool Stage::update(double seconds) {
  std::erase_if(old_sessions_, [](const auto& old) { return !old->working(); });
  const bool offered_cancel = offers_cancel();
  waited_for_solve_ = session_->busy() && !session_->playing() ? waited_for_solve_ + seconds : 0;
  const bool changed = session_->update(seconds);
  if (session_->take_dead_end()) messages_.notice = dead_end_notice();
  return changed || offers_cancel() != offered_cancel;
}

std::string Stage::dead_end_notice() const {
  const Record* record = session_->record(session_->focus);
  const int budget = lane().settings.solver[setting::sweeps];
  return record != nullptr && lane().method->uses(setting::sweeps) && record->iterations() >= budget
             ? fmt::format(
                   "That was the last of K = {}, and nothing moves in this lane. Raise K to go on.",
                   counted(budget, lane().method->wording.iteration))
             : "The solve has ended, and nothing moves in this lane.";
}

std::string Stage::status() const {
  const Session& session = *session_;
  const Cursor& cursor = session.cursor();
  const Record* record = session.record(session.focus);
  std::string text = fmt::format("frame {}", cursor.frame);
  if (editor_.busy()) return text + " · changing the scene…";
  if (session.playing() && session.moves())
    return fmt::format("{} · {:.2f} s", text, cursor.frame * lane().dt);
  if (view.prelude.shown != Prelude::none) {
    const std::unique_ptr<PreludeView> prelude = view_of_prelude(session, view);
    return fmt::format("{} · move {} of {}", text, prelude->clamped(view.prelude.move),
                       prelude->moves());
  }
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
  orbit_.reset();
  sides_seen_ = 0;
  camera_moved = false;
  is_close_up_.reset();
  close_up_frame_.reset();
}

void Stage::fit_view() {
  std::vector<const State*> states;
  for (const LaneFrame& frame : session_->frame().lanes) states.push_back(&frame.state);
  camera_moved = session_->cursor().frame > 0 && lane().world().content == Content::objects;
  view.camera = view.opening =
      camera_moved ? fit_camera(states, view.camera.orbit) : opening_camera(scene(), orbit_);
}

void Stage::orbit_by(double right, double down) {
  if (!lane().world().is_in_space()) return;
  orbit_ = view.camera.orbit = view.camera.orbit.turned(right, down);
  camera_moved = true;
}

void Stage::look_from(std::optional<Orbit> orbit) {
  if (!lane().world().is_in_space()) return;
  orbit_ = orbit;
  camera_moved = false;
  is_close_up_.reset();
  view.camera = view.opening = opening_camera(scene(), orbit_);
  follow_cursor();
}

void Stage::look_from_next_side() {
  const int side = sides_seen_++ % (count(standard_views) + 1);
  look_from(side < count(standard_views) ? std::optional(standard_views[side].orbit)
                                         : std::nullopt);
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

void Stage::carry(const Grab& grab, bool turns) {
  const std::size_t bodies = session_->frame().lanes[session_->focus].state.bodies.size();
  session_->alter([&](State& state) {
    if (state.bodies.size() != bodies) return;  // In this lane that index is some other body.
    BodyState& body = state.bodies[grab.body];
    const Vec2 arm = state.frame_of(grab.body) * in_plane(grab.anchor);
    const Vec2 wanted = in_plane(grab.target) - body.position;
    if (turns)
      body.angle += elementary::atan2(cross(arm, wanted), dot(arm, wanted));
    else
      body.position = in_plane(grab.target) - arm;
  });
}

void Stage::choose(int lane, std::optional<int> body) {
  session_->focus = lane;
  if (this->lane().world().content != Content::objects) return;
  view.chosen_body = body.value_or(-1);
  chosen_object = body ? session_->frame().lanes[lane].state.world->bodies[*body].object : -1;
}

}  // namespace sweeplab
