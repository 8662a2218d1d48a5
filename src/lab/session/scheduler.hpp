#pragma once

#include <utility>

#include "lab/session/frame.hpp"
#include "platform/worker.hpp"

namespace sweeplab {

/// A session's two workers: one makes frames, and one records the step at the cursor.
class Scheduler {
 public:
  /// Which step is recorded, and how well.
  struct Wanted {
    int frame = -1;
    int substep = 0;
    int revision = 0;  ///< Of the settings.
    Depth depth = Depth::glance;
    bool operator==(const Wanted&) const = default;
  };

  /// What a job starts from.
  struct Source {
    std::shared_ptr<const Scene> scene;
    std::shared_ptr<const Frame> frame;
    std::optional<Grab> grab;
  };

  using Frames = std::vector<std::shared_ptr<const Frame>>;

  explicit Scheduler(const std::function<void()>& wake) : stepping_(wake), recording_(wake) {}
  /// Waits for the workers, which may take a while to notice that they have been cancelled.
  ~Scheduler() { cancel(); }
  Scheduler(const Scheduler&) = delete;
  Scheduler& operator=(const Scheduler&) = delete;

  /// Starts on up to `frames` more, unless some are being made. `take` gets them from `deliver`.
  void make_frames(Source source, int frames, int revision,
                   std::function<void(const Frames&)> take);
  /// Starts on the record, unless it is there or under way.
  void make_record(Source source, const Wanted& wanted);
  /// Takes in finished work, and rethrows what it threw. True if there was any.
  bool deliver(double seconds_passed);

  void cancel_frames() { stepping_.cancel(); }
  /// Both are told at once, so that neither works on while the other is awaited.
  void cancel() {
    stepping_.cancel();
    recording_.cancel();
  }

  /// The latest, one for each lane, or none. A lane that has diverged has null.
  const std::vector<std::shared_ptr<const Record>>& records() const { return records_; }
  bool has_recorded(const Wanted& wanted) const { return recorded_ == wanted; }
  /// Drops the records. `hopeless` will not be tried again.
  void forget_records(const Wanted& hopeless) {
    records_.clear();
    recorded_ = hopeless;
  }
  /// Records of any other number of lanes are dropped.
  void expect_lanes(std::size_t lanes) {
    if (std::exchange(lanes_, lanes) != lanes) records_.clear();
  }

  bool busy() const { return stepping_.busy() || recording_.busy(); }
  /// Whether a job is at work, even a cancelled one.
  bool working() { return stepping_.working() || recording_.working(); }
  void wait() {
    stepping_.wait();
    recording_.wait();
  }

 private:
  std::size_t lanes_ = 0;
  std::vector<std::shared_ptr<const Record>> records_;
  Wanted recorded_;
  Wanted recording_for_;
  double since_glance_ = 0;

  FrameMaker maker_;  // Belongs to the stepping thread.
  Worker stepping_;
  Worker recording_;
};

}  // namespace sweeplab
