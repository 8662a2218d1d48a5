#include "lab/session.hpp"

#include "base/stopwatch.hpp"

namespace sweeplab {

Session::Session(std::shared_ptr<const Scene> scene, const std::function<void()>& wake)
    : scene_(std::move(scene)), stepping_(wake), inspecting_(wake) {
  reset();
}

// Both are told first, so that neither works on while the other is awaited.
Session::~Session() {
  stepping_.cancel();
  inspecting_.cancel();
}

void Session::reset() {
  stepping_.cancel();
  timeline_.restart(FrameMaker::first(*scene_));
  cursor_ = goal_ = {};
  playing_ = cancelled_ = interfered_with_ = false;
  grab_.reset();
  queued_.clear();
  stopped_because.clear();
  ++revision_;
}

void Session::change_scene(std::shared_ptr<const Scene> scene) {
  const auto same_run = [](const auto& before, const auto& after) {
    return can_continue(*before, *after);
  };
  const bool carry_on =
      cursor_.frame > 0 && std::ranges::equal(scene_->lanes, scene->lanes, same_run);
  if (scene->lanes.size() != scene_->lanes.size()) inspections_.clear();
  scene_ = std::move(scene);
  focus = std::min(focus, count(scene_->lanes) - 1);
  // Someone who changes a setting wants to see what it does: the end of the solve.
  const bool midway =
      cursor_.place != solve_start && inspection(focus) != nullptr &&
      inspection(focus)->clamped(cursor_.place) != inspection(focus)->clamped(solve_end);
  const Place place = midway ? cursor_.place : solve_end;
  if (carry_on) {
    forget_future();
  } else {
    const bool was_playing = playing_;
    reset();
    playing_ = was_playing;
  }
  cursor_.place = goal_.place = place;
}

void Session::forget_future() {
  stepping_.cancel();
  timeline_.cut_after(cursor_.frame);
  goal_ = cursor_;
  cancelled_ = false;
  interfered_with_ = true;
  ++revision_;
}

/// Frames that were made with other settings can be scrubbed over, but are never played again.
void Session::drop_stale_future() {
  if (cursor_.frame == timeline_.last() || timeline_.at(cursor_.frame + 1)->revision == revision_)
    return;
  stepping_.cancel();
  timeline_.cut_after(cursor_.frame);
}

void Session::go_to(Cursor cursor) {
  playing_ = cancelled_ = false;
  queued_.clear();
  goal_ = cursor;
  goal_.frame = std::max(moves() ? cursor.frame : 0, timeline_.first());
  cursor_ = {std::min(goal_.frame, timeline_.last()), goal_.substep, goal_.place};
}

void Session::set_playing(bool playing) {
  playing_ = playing;
  cancelled_ = false;
  owed_frames_ = 0;
  queued_.clear();
  goal_ = cursor_;
  if (playing) stopped_because.clear();
  // A scene with no motion plays its sweeps instead.
  const bool at_end =
      inspected() && inspection(focus) != nullptr &&
      inspection(focus)->clamped(cursor_.place) == inspection(focus)->clamped(solve_end);
  if (playing && at_end && !moves()) cursor_.place = goal_.place = solve_start;
}

void Session::cancel() {
  set_playing(false);
  stepping_.cancel();
  inspecting_.cancel();
  grab_.reset();
  if (!inspected()) {
    inspections_.clear();
    inspected_ = {};
  }
  cancelled_ = true;
}

void Session::set_grab(const std::optional<Grab>& grab) {
  if (grab && !grab_) forget_future();
  grab_ = grab;
}

void Session::alter(const std::function<void(State&)>& change) {
  forget_future();
  Frame altered = frame();
  for (LaneFrame& lane : altered.lanes) change(lane.state);
  timeline_.amend(std::move(altered));
  grab_.reset();
}

void Session::step(Stride stride, bool forwards) {
  constexpr std::size_t most_queued = 64;
  if (playing_) set_playing(false);
  cancelled_ = false;
  if (queued_.size() < most_queued) queued_.emplace_back(stride, forwards);
  take_queued_steps();
}

void Session::take_queued_steps() {
  while (!queued_.empty() && goal_.frame == cursor_.frame) {
    const auto [stride, forwards] = queued_.front();
    if (stride != Stride::frame && !inspected()) return;
    queued_.pop_front();
    if (forwards) drop_stale_future();

    if (stride == Stride::frame || inspection(focus) == nullptr) {
      const bool to_start = !forwards && cursor_.frame == timeline_.first();
      goal_ = {moves() && !to_start ? cursor_.frame + (forwards ? 1 : -1) : cursor_.frame, 0,
               to_start ? solve_start : solve_end};
    } else if (forwards) {
      step_forwards(stride, *inspection(focus));
    } else {
      step_backwards(stride, *inspection(focus));
    }
    if (goal_.frame <= timeline_.last()) cursor_ = goal_;
  }
}

void Session::step_forwards(Stride stride, const Inspection& inspection) {
  const Place at = inspection.clamped(cursor_.place);
  const int first_move = stride == Stride::row ? 1 : Place::all;
  // Sweep by sweep, the lane with the most sweeps decides when the solve is over.
  int iterations = inspection.iterations();
  const int iteration = cursor_.place == solve_end ? Place::all : cursor_.place.iteration;
  for (const auto& other : inspections_)
    if (other && stride == Stride::sweep &&
        inspection.lane->method->style == RowSolver::Style::one_shot &&
        inspection.rows() != nullptr)
      iterations = std::max(iterations, other->iterations());

  if (at.moves < inspection.moves_in(at.iteration))
    goal_.place = {at.iteration, stride == Stride::row ? at.moves + 1 : Place::all};
  else if (iteration < iterations)
    goal_.place = {iteration + 1, first_move};
  else if (!inspection.before.world->moves())
    goal_.place = solve_end;
  else if (cursor_.substep + 1 < inspection.lane->settings.solver.substeps)
    goal_ = {cursor_.frame, cursor_.substep + 1, {1, first_move}};
  else
    goal_ = {cursor_.frame + 1, 0, {1, first_move}};
}

void Session::step_backwards(Stride stride, const Inspection& inspection) {
  const Place at = inspection.clamped(cursor_.place);
  if (stride == Stride::row && at.moves > 1)
    goal_.place = {at.iteration, at.moves - 1};
  else if (at.iteration > 0)
    goal_.place = {at.iteration - 1, Place::all};
  else if (cursor_.substep > 0)
    goal_ = {cursor_.frame, inspection.substep - (inspection.substep > 0 ? 1 : 0), solve_end};
  else if (cursor_.frame > timeline_.first())
    goal_ = {cursor_.frame - 1, inspection.lane->settings.solver.substeps - 1, solve_end};
}

bool Session::update(double seconds_passed) {
  const auto before = std::tuple(cursor_, playing());
  bool changed = false;
  try {
    changed = stepping_.deliver();
    changed = inspecting_.deliver() || changed;
  } catch (const std::exception& error) {
    stopped_because = error.what();
    grab_.reset();
    set_playing(false);
    inspected_ = {cursor_.frame, cursor_.substep, revision_, Depth::thorough};
    inspections_.clear();
    changed = true;
  }
  since_glance_ += seconds_passed;
  const Lane& lane = *scene_->lanes[focus];
  if (playing() && moves()) {
    // A slow scene plays slowly; it does not run up a debt.
    owed_frames_ = std::min(owed_frames_ + seconds_passed * speed / lane.dt,
                            std::max(2.0, 0.1 * speed / lane.dt));
    drop_stale_future();
    const int frames = std::min(static_cast<int>(owed_frames_), timeline_.last() - cursor_.frame);
    owed_frames_ -= frames;
    goal_ = {cursor_.frame + frames, 0, solve_end};
  } else if (playing()) {
    constexpr double sweeps_a_second = 2;
    owed_frames_ += seconds_passed * speed * sweeps_a_second;
    if (owed_frames_ >= 1 && inspected() && inspection(focus) != nullptr) {
      owed_frames_ = 0;
      step_forwards(Stride::sweep, *inspection(focus));
      playing_ = goal_.place != solve_end;
    }
  }
  advance_cursor();
  take_queued_steps();
  return changed || before != std::tuple(cursor_, playing());
}

void Session::advance_cursor() {
  for (; cursor_.frame < std::min(goal_.frame, timeline_.last()); ++cursor_.frame)
    for (int lane = 0; lane < count(scene_->lanes); ++lane) {
      const std::string& failure = timeline_.at(cursor_.frame + 1)->lanes[lane].failure;
      if (failure.empty() || !frame().lanes[lane].failure.empty()) continue;
      stopped_because = failure;
      playing_ = false;
      grab_.reset();
      goal_.frame = cursor_.frame + 1;
    }
  if (cursor_.frame == goal_.frame) cursor_ = goal_;
}

void Session::dispatch() {
  if (cancelled_) return;
  const bool runs = playing() && moves();
  // Keep a little ahead of the clock, so that the next frame is there when it falls due.
  const double ahead =
      std::ceil(owed_frames_ + (grab_ ? 1.0 : 2.0) / 60 * speed / scene_->lanes[focus]->dt);
  const int needed = runs ? cursor_.frame + static_cast<int>(std::min(ahead, 1e5)) : goal_.frame;
  if (needed > timeline_.last() && !stepping_.busy()) start_stepping(needed);

  const Wanted wanted{cursor_.frame, cursor_.substep, revision_,
                      runs ? Depth::glance : Depth::thorough};
  if (wanted == inspected_ || goal_.frame != cursor_.frame) return;
  // A glance is never cut short by the next frame, and leaves the processor mostly to the frames.
  const bool outdated =
      inspecting_for_.revision != revision_ ||
      (runs ? inspecting_for_.depth == Depth::thorough : inspecting_for_ != wanted);
  if (inspecting_.busy() ? !outdated : runs && since_glance_ < 0.1) return;
  inspecting_for_ = wanted;
  start_inspecting();
}

void Session::start_stepping(int last_frame) {
  stepping_.start([this, scene = scene_, last = timeline_.at(timeline_.last()),
                   frames = last_frame - timeline_.last(), grab = grab_,
                   revision = revision_]() mutable {
    std::vector<std::shared_ptr<const Frame>> made;
    for (const Stopwatch watch; count(made) < frames && (made.empty() || watch.seconds() < 0.03);) {
      Frame next = maker_.next(scene->lanes, *last, grab);
      next.revision = revision;
      last = made.emplace_back(std::make_shared<const Frame>(std::move(next)));
    }
    return [this, made] {
      for (const auto& frame : made) timeline_.append(frame, cursor_.frame);
    };
  });
}

void Session::start_inspecting() {
  const bool stepped =
      cursor_.frame < timeline_.last() && timeline_.at(cursor_.frame + 1)->revision == revision_;
  inspecting_.start([this, scene = scene_, frame = timeline_.at(cursor_.frame),
                     wanted = inspecting_for_,
                     grab = stepped ? timeline_.at(cursor_.frame + 1)->grab : grab_] {
    const Stopwatch watch;
    std::vector<std::shared_ptr<const Inspection>> records(scene->lanes.size());
    for (int i = 0; i < count(records); ++i) {
      const LaneFrame& lane = frame->lanes[i];
      if (lane.failure.empty())
        records[i] = std::make_shared<const Inspection>(
            inspect(scene->lanes[i], lane.state, wanted.frame, wanted.substep, wanted.depth,
                    grab_in(lane.state, grab)));
    }
    return [this, records, wanted, seconds = watch.seconds()] {
      if (records.size() == scene_->lanes.size()) inspections_ = records;
      inspected_ = wanted;
      since_glance_ = -4 * seconds;
    };
  });
}

void Session::settle() {
  playing_ = false;
  for (dispatch(); stepping_.busy() || inspecting_.busy(); dispatch()) {
    stepping_.wait();
    inspecting_.wait();
    update(0);
  }
}

}  // namespace sweeplab
