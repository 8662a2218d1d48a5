#pragma once

#include <deque>

#include "lab/inspection.hpp"
#include "lab/scene.hpp"
#include "lab/timeline.hpp"
#include "platform/worker.hpp"

namespace sweeplab {

/// Where the user is: a frame, and a place in the solve that leads on from it.
struct Cursor {
  int frame = 0;
  int substep = 0;
  Place place = solve_start;
  bool operator==(const Cursor&) const = default;
};

enum class Stride { row, sweep, frame };

/// A scene being played and stepped through: all of the window that is not drawing. No call waits
/// for a solver. Frames are made on one worker thread, and recorded for stepping on another.
class Session {
 public:
  Session(std::shared_ptr<const Scene> scene, const std::function<void()>& wake = {});
  /// Waits for the workers, which may take a while to notice that they have been cancelled.
  ~Session();

  /// Carries on from the present frame if only settings have changed, and otherwise restarts.
  void change_scene(std::shared_ptr<const Scene> scene);
  void reset();
  void step(Stride stride, bool forwards);
  /// Any frame may be asked for; the cursor gets there once it has been made.
  void go_to(Cursor cursor);
  void set_playing(bool playing);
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
  bool playing() const { return playing_ || grab_; }
  bool busy() const { return stepping_.busy() || inspecting_.busy() || !queued_.empty(); }
  bool cancelled() const { return cancelled_; }
  /// Whether a job is at work, even a cancelled one. If not, destroying this is quick.
  bool working() { return stepping_.working() || inspecting_.working(); }
  /// False once a pull, an added body or a change of settings has come part way through the run.
  bool repeats_from_start() const { return !interfered_with_; }
  const std::optional<Grab>& grab() const { return grab_; }
  /// The latest record of a lane, which may lag behind the cursor or be missing.
  const Inspection* inspection(int lane) const {
    return lane < count(inspections_) ? inspections_[lane].get() : nullptr;
  }

  int focus = 0;                ///< The lane that is stepped through.
  double speed = 1;             ///< Of play, against real time.
  std::string stopped_because;  ///< Set when play stops by itself.

 private:
  bool inspected() const {
    return inspected_ == Wanted{cursor_.frame, cursor_.substep, revision_, Depth::thorough};
  }
  void forget_future();
  void drop_stale_future();
  void advance_cursor();
  void take_queued_steps();
  void step_forwards(Stride stride, const Inspection& inspection);
  void step_backwards(Stride stride, const Inspection& inspection);
  void start_stepping(int last_frame);
  void start_inspecting();

  struct Wanted {
    int frame = -1;
    int substep = 0;
    int revision = 0;
    Depth depth = Depth::glance;
    bool operator==(const Wanted&) const = default;
  };

  std::shared_ptr<const Scene> scene_;
  int revision_ = 0;
  Timeline timeline_;
  Cursor cursor_;
  Cursor goal_;
  bool playing_ = false;
  bool cancelled_ = false;
  bool interfered_with_ = false;
  double owed_frames_ = 0;
  std::optional<Grab> grab_;
  std::deque<std::pair<Stride, bool>> queued_;  // Steps wait for the record that they walk over.

  std::vector<std::shared_ptr<const Inspection>> inspections_;
  Wanted inspected_;
  Wanted inspecting_for_;
  double since_glance_ = 0;

  FrameMaker maker_;  // Belongs to the stepping thread.
  Worker stepping_;
  Worker inspecting_;
};

}  // namespace sweeplab
