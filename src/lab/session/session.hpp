#pragma once

#include <deque>

#include "lab/session/cursor.hpp"
#include "lab/session/play_clock.hpp"
#include "lab/session/scene.hpp"
#include "lab/session/scheduler.hpp"
#include "lab/session/timeline.hpp"

namespace sweeplab {

/// A scene being played and stepped through: all of the window that is not drawing. No call waits
/// for a solver. docs/architecture.md draws its states.
class Session {
 public:
  Session(std::shared_ptr<const Scene> scene, const std::function<void()>& wake = {});

  /// The frames up to the cursor, with every pull and change that was made on the way.
  struct Run {
    std::shared_ptr<const Scene> scene;
    Timeline timeline;
    int focus = 0;
  };
  Run run_so_far() const;
  /// Goes through a run again, from its first frame, and then on from its last.
  explicit Session(Run run);

  /// Carries on from the present frame if only settings have changed. Otherwise it starts again,
  /// and returns true.
  bool change_scene(std::shared_ptr<const Scene> scene);
  void reset();
  void step(Stride stride, bool forwards);
  /// Any frame may be asked for; the cursor gets there once it has been made.
  void go_to(Cursor cursor);
  void set_playing(bool playing);
  /// Plays, and pauses at that frame.
  void play_until(int frame);
  /// Drops all the work in hand. None is started again until the user asks for something.
  void cancel();

  /// Pulling plays the scene for as long as it lasts.
  void set_grab(const std::optional<Grab>& grab);
  /// Changes every lane's present state. Reset undoes it.
  void alter(const std::function<void(State&)>& change);

  /// Takes in finished work and moves the clock on. True if anything changed.
  bool update(double seconds_passed);
  /// Starts the work that is now needed. Call it after the user's input has been applied.
  void dispatch();
  /// Blocks until a paused session has nothing left to do.
  void settle();

  const Scene& scene() const { return *scene_; }
  const Timeline& timeline() const { return timeline_; }
  const Frame& frame() const { return *timeline_.at(cursor_.frame); }
  const Cursor& cursor() const { return cursor_; }
  /// Ahead of the cursor while its frames are being made.
  const Cursor& goal() const { return goal_; }
  /// Whether any lane has frames to play. If none has, play goes through the sweeps.
  bool moves() const {
    return std::ranges::any_of(scene_->lanes,
                               [](const auto& lane) { return lane->world().moves(); });
  }
  bool playing() const { return clock_.running() || grab_; }
  bool busy() const { return scheduler_.busy() || !queued_.empty(); }
  bool cancelled() const { return cancelled_; }
  /// Whether a job is at work, even a cancelled one. If not, destroying this is quick.
  bool working() { return scheduler_.working(); }
  /// The first frame at which a setting was changed part way through the run, if there is one.
  std::optional<int> first_change() const { return first_change_; }
  /// Whether the scene's text, played from its start, leads to the frame on show.
  bool repeats_from_start() const { return !is_poked() && (!first_change_ || goal_.frame == 0); }
  /// Whether the frame on show comes after a pull, or a body that was added or removed.
  bool is_poked() const { return first_poke_ && *first_poke_ <= cursor_.frame; }
  /// Whether the bodies on show are those that the scene's text describes.
  bool shows_start() const { return goal_.frame == 0 && !playing() && !is_poked(); }
  const std::optional<Grab>& grab() const { return grab_; }
  /// The step that the cursor is in, for the lane with the focus.
  RecordRequest step_at_cursor() const;
  /// True once after a step forwards that had nowhere to go, since nothing moves.
  bool take_dead_end() { return std::exchange(met_dead_end_, false); }
  /// The latest record of a lane, which may lag behind the cursor or be missing.
  const Record* record(int lane) const {
    return lane < count(scheduler_.records()) ? scheduler_.records()[lane].get() : nullptr;
  }

  /// Where the cursor is, in that lane's record.
  Place place_in(int lane) const {
    return record(focus) != nullptr && record(lane) != nullptr
               ? matching_place(*record(focus), cursor_.place, *record(lane))
               : cursor_.place;
  }

  /// Of play, against real time.
  double speed() const { return clock_.speed; }
  void set_speed(double speed) { clock_.speed = speed; }

  int focus = 0;  ///< The lane that is stepped through.

  std::string stopped_because;  ///< Set when play stops by itself.

 private:
  Scheduler::Wanted wanted(Depth depth) const {
    return {cursor_.frame, cursor_.substep, revision_, depth};
  }
  /// Whether the records are those that stepping from the cursor needs.
  bool recorded() const { return scheduler_.has_recorded(wanted(Depth::thorough)); }
  bool at_end_of_solve() const;
  std::optional<Grab> grab_at_cursor() const;
  void take_on_replayed_settings();
  void cut_after_cursor();
  void forget_future();
  void begin_poke(int first_frame);
  void drop_stale_future();
  void follow_clock(double seconds_passed);
  void advance_cursor();
  void take_queued_steps();
  Cursor ahead_by(Stride stride) const;

  std::shared_ptr<const Scene> scene_;
  int revision_ = 0;  // Goes up whenever the frames to come would differ.
  Timeline timeline_;
  Cursor cursor_;
  Cursor goal_;
  std::deque<std::pair<Stride, bool>> queued_;  // Steps wait for the record that they walk over.
  PlayClock clock_;
  std::optional<int> pause_at_;
  std::optional<Grab> grab_;
  bool cancelled_ = false;
  bool met_dead_end_ = false;
  std::optional<int> first_change_;
  std::optional<int> first_poke_;
  std::shared_ptr<const Scene> scene_after_replay_;  // Null unless a run is being gone through.
  Scheduler scheduler_;
};

}  // namespace sweeplab
