#include "lab/session/session.hpp"

#include "physics/methods/rows/row_method.hpp"

namespace sweeplab {

Session::Session(std::shared_ptr<const Scene> scene, const std::function<void()>& wake)
    : scene_(std::move(scene)), scheduler_(wake) {
  scheduler_.expect_lanes(scene_->lanes.size());
  reset();
}

Session::Run Session::run_so_far() const {
  Run run{scene_, timeline_, focus};
  run.timeline.cut_after(cursor_.frame);
  return run;
}

Session::Session(Run run) : Session(run.scene) {
  focus = run.focus;
  timeline_ = std::move(run.timeline);
  cursor_.frame = goal_.frame = timeline_.first();
  scene_after_replay_ = std::move(run.scene);
}

/// So that each frame is recorded and labelled with the settings that it really had.
void Session::take_on_replayed_settings() {
  const Frame* next =
      cursor_.frame < timeline_.last() ? timeline_.at(cursor_.frame + 1).get() : nullptr;
  scene_ = next != nullptr ? next->scene : scene_after_replay_;
  if (next != nullptr) revision_ = next->revision;
}

void Session::reset() {
  scheduler_.cancel_frames();
  timeline_.restart(FrameMaker::first(*scene_));
  cursor_ = goal_ = {};
  clock_.set_running(false);
  cancelled_ = false;
  first_change_.reset();
  first_poke_.reset();
  grab_.reset();
  queued_.clear();
  stopped_because.clear();
  ++revision_;
}

bool Session::change_scene(std::shared_ptr<const Scene> scene) {
  const auto same_run = [](const auto& before, const auto& after) {
    return can_continue(*before, *after);
  };
  const auto method_of = [](const auto& lane) { return lane->method; };
  const bool continues = std::ranges::equal(scene_->lanes, scene->lanes, same_run);
  const bool carry_on = cursor_.frame > 0 && continues;
  const bool same_motion =
      continues &&
      std::ranges::equal(scene_->lanes, scene->lanes, [](const auto& before, const auto& after) {
        return moves_alike(*before, *after);
      });
  const bool same_methods =
      std::ranges::equal(scene_->lanes, scene->lanes, {}, method_of, method_of);
  const bool same_probes = std::ranges::equal(scene_->lanes[0]->probes, scene->lanes[0]->probes, {},
                                              &Probe::name, &Probe::name);
  scheduler_.expect_lanes(scene->lanes.size());
  scene_ = std::move(scene);
  focus = std::min(focus, count(scene_->lanes) - 1);
  // Someone who changes a setting wants to see what it does: the end of the solve. Another method
  // is there to be stepped through.
  const bool midway =
      cursor_.place != solve_start && record(focus) != nullptr && !at_end_of_solve();
  const Place place =
      midway || (!same_methods && cursor_.place == solve_start) ? cursor_.place : solve_end;
  // A new probe has no past. If the run can be repeated, it is, to give it one.
  if (carry_on && (same_probes || first_change_ || first_poke_)) {
    forget_future();
    if (!same_motion)
      first_change_ = std::min(cursor_.frame, first_change_.value_or(cursor_.frame));
    if (!same_probes) timeline_.forget_probes();
  } else {
    const bool was_playing = clock_.running();
    const int frame = carry_on && !was_playing ? goal_.frame : 0;
    reset();
    clock_.set_running(was_playing);
    goal_.frame = frame;
  }
  cursor_.place = goal_.place = place;
  return !continues;
}

void Session::cut_after_cursor() {
  scheduler_.cancel_frames();
  timeline_.cut_after(cursor_.frame);
  // The frames to come will have the present settings, and no poke that lay ahead.
  if (first_change_) first_change_ = std::min(*first_change_, cursor_.frame);
  if (first_change_ == 0) first_change_.reset();
  if (first_poke_ > cursor_.frame && !grab_) first_poke_.reset();
}

void Session::forget_future() {
  cut_after_cursor();
  goal_ = cursor_;
  cancelled_ = false;
  ++revision_;
}

void Session::begin_poke(int first_frame) {
  forget_future();
  first_poke_ = std::min(first_frame, first_poke_.value_or(first_frame));
}

/// Frames that were made with other settings can be scrubbed over, but are never played again.
void Session::drop_stale_future() {
  if (cursor_.frame < timeline_.last() && timeline_.at(cursor_.frame + 1)->revision != revision_)
    cut_after_cursor();
}

void Session::go_to(Cursor cursor) {
  clock_.set_running(false);
  cancelled_ = false;
  queued_.clear();
  goal_ = cursor;
  goal_.frame = std::max(moves() ? cursor.frame : 0, timeline_.first());
  cursor_ = {std::min(goal_.frame, timeline_.last()), goal_.substep, goal_.place};
}

void Session::play_until(int frame) {
  set_playing(true);
  pause_at_ = frame;
}

void Session::set_playing(bool playing) {
  pause_at_.reset();
  clock_.set_running(playing);
  clock_.forget_time_passed();
  cancelled_ = false;

  queued_.clear();
  goal_ = cursor_;
  if (playing) stopped_because.clear();
  // A scene with no motion plays its sweeps instead.
  if (playing && recorded() && at_end_of_solve() && !moves())
    cursor_.place = goal_.place = solve_start;
}

void Session::cancel() {
  set_playing(false);
  scheduler_.cancel();
  grab_.reset();
  if (!recorded()) scheduler_.forget_records({});
  cancelled_ = true;
}

void Session::set_grab(const std::optional<Grab>& grab) {
  if (grab && !grab_) begin_poke(cursor_.frame + 1);
  grab_ = grab;
}

void Session::alter(const std::function<void(State&)>& change) {
  begin_poke(cursor_.frame);
  Frame altered = frame();
  for (LaneFrame& lane : altered.lanes) change(lane.state);
  timeline_.amend(std::move(altered));
  grab_.reset();
}

void Session::step(Stride stride, bool forwards) {
  constexpr std::size_t most_queued = 64;
  if (clock_.running()) set_playing(false);
  cancelled_ = false;
  if (queued_.size() < most_queued) queued_.emplace_back(stride, forwards);
  take_queued_steps();
}

void Session::take_queued_steps() {
  while (!queued_.empty() && goal_.frame == cursor_.frame) {
    const auto [stride, forwards] = queued_.front();
    if (stride != Stride::frame && !recorded()) return;
    queued_.pop_front();
    if (forwards) drop_stale_future();
    const Cursor from = cursor_;
    const bool was_at_end = at_end_of_solve();

    if (stride == Stride::frame || record(focus) == nullptr)
      goal_ = stride_by_frame(cursor_, forwards, timeline_.first(), moves());
    else
      goal_ = forwards ? ahead_by(stride)
                       : stride_backwards(cursor_, stride, *record(focus), timeline_.first());
    if (goal_.frame <= timeline_.last()) cursor_ = goal_;
    met_dead_end_ = forwards && was_at_end && goal_.frame == from.frame && goal_.place == solve_end;
  }
}

Cursor Session::ahead_by(Stride stride) const {
  // A solver that takes one shot lets the lane with the most sweeps decide when the solve is over.
  const Record& own = *record(focus);
  int iterations = 0;
  if (const RowSolver* solver = row_solver_of(*own.setup->method);
      stride == Stride::sweep && solver != nullptr && solver->style == SolveStyle::one_shot)
    for (const auto& other : scheduler_.records())
      iterations = std::max(iterations, other ? other->iterations() : 0);
  return stride_forwards(cursor_, stride, own, iterations);
}

bool Session::at_end_of_solve() const {
  return record(focus) != nullptr &&
         record(focus)->clamped(cursor_.place) == record(focus)->clamped(solve_end);
}

bool Session::update(double seconds_passed) {
  const auto before = std::tuple(cursor_, playing());
  bool changed = true;
  try {
    changed = scheduler_.deliver(seconds_passed);
  } catch (const std::exception& error) {
    stopped_because = error.what();
    grab_.reset();
    set_playing(false);
    scheduler_.forget_records(wanted(Depth::thorough));
  }
  if (playing()) follow_clock(seconds_passed);
  advance_cursor();
  take_queued_steps();
  return changed || before != std::tuple(cursor_, playing());
}

void Session::follow_clock(double seconds_passed) {
  if (moves()) {
    drop_stale_future();
    const int frames = clock_.take_frames(seconds_passed, scene_->lanes[focus]->dt,
                                          timeline_.last() - cursor_.frame);
    goal_ = {cursor_.frame + frames, 0, solve_end};
    if (!clock_.running() || !pause_at_ || goal_.frame < *pause_at_) return;
    goal_.frame = std::max(cursor_.frame, *pause_at_);
    clock_.set_running(false);
  } else if (clock_.take_sweep(seconds_passed, recorded() && record(focus) != nullptr)) {
    goal_ = ahead_by(Stride::sweep);
    clock_.set_running(goal_.place != solve_end);
  }
}

void Session::advance_cursor() {
  for (; cursor_.frame < std::min(goal_.frame, timeline_.last()); ++cursor_.frame)
    for (int lane = 0; lane < count(scene_->lanes); ++lane) {
      const std::string& failure = timeline_.at(cursor_.frame + 1)->lanes[lane].failure;
      if (failure.empty() || !frame().lanes[lane].failure.empty()) continue;
      stopped_because = failure;
      clock_.set_running(false);
      grab_.reset();
      goal_.frame = cursor_.frame + 1;
    }
  if (cursor_.frame == goal_.frame) cursor_ = goal_;
}

void Session::dispatch() {
  if (cancelled_) return;
  if (scene_after_replay_) take_on_replayed_settings();
  const bool runs = playing() && moves();
  // Keep a little ahead of the clock, so that the next frame is there when it falls due.
  const int needed =
      runs ? cursor_.frame + clock_.frames_due_after(grab_ ? 1 : 2, scene_->lanes[focus]->dt)
           : goal_.frame;
  scheduler_.make_frames({scene_, timeline_.at(timeline_.last()), grab_}, needed - timeline_.last(),
                         revision_, [this](const Scheduler::Frames& made) {
                           for (const auto& frame : made) timeline_.append(frame, cursor_.frame);
                         });
  if (goal_.frame != cursor_.frame) return;
  scheduler_.make_record({scene_, timeline_.at(cursor_.frame), grab_at_cursor()},
                         wanted(runs ? Depth::glance : Depth::thorough));
}

/// A step that has already been taken is recorded with the pull that it had.
std::optional<Grab> Session::grab_at_cursor() const {
  const bool stepped =
      cursor_.frame < timeline_.last() && timeline_.at(cursor_.frame + 1)->revision == revision_;
  return stepped ? timeline_.at(cursor_.frame + 1)->grab : grab_;
}

RecordRequest Session::step_at_cursor() const {
  const State& state = frame().lanes[focus].state;
  return {scene_->lanes[focus], state,           cursor_.frame,
          cursor_.substep,      Depth::thorough, grab_in(state, grab_at_cursor())};
}

void Session::settle() {
  clock_.set_running(false);
  for (dispatch(); scheduler_.busy(); dispatch()) {
    scheduler_.wait();
    update(0);
  }
}

}  // namespace sweeplab
