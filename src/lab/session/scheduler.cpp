#include "lab/session/scheduler.hpp"

#include "base/stopwatch.hpp"
#include "platform/parallel.hpp"

namespace sweeplab {

void Scheduler::make_frames(Source source, int frames, int revision,
                            std::function<void(const Frames&)> take) {
  if (frames <= 0 || stepping_.busy()) return;
  stepping_.start([this, source = std::move(source), frames, revision, take = std::move(take)] {
    Frames made;
    for (const Stopwatch watch; count(made) < frames && (made.empty() || watch.seconds() < 0.03);) {
      Frame next = maker_.next(source.scene, made.empty() ? *source.frame : *made.back(),
                               source.grab, revision);
      made.push_back(std::make_shared<const Frame>(std::move(next)));
    }
    return [take, made] { take(made); };
  });
}

void Scheduler::make_record(Source source, const Wanted& wanted) {
  if (wanted == recorded_) return;
  // A glance is never cut short by the next frame, and leaves the processor mostly to the frames.
  const bool glance = wanted.depth == Depth::glance;
  const bool outdated =
      recording_for_.revision != wanted.revision ||
      (glance ? recording_for_.depth == Depth::thorough : recording_for_ != wanted);
  if (recording_.busy() ? !outdated : glance && since_glance_ < 0.1) return;

  recording_for_ = wanted;
  recording_.start([this, source = std::move(source), wanted, glance] {
    const Stopwatch watch;
    std::vector<std::shared_ptr<const Record>> records(source.scene->lanes.size());
    const auto record_lane = [&](int i) {
      const LaneFrame& lane = source.frame->lanes[i];
      if (lane.failure.empty())
        records[i] = record_step({source.scene->lanes[i], lane.state, wanted.frame, wanted.substep,
                                  wanted.depth, grab_in(lane.state, source.grab)});
    };
    for_each_in_parallel(count(records), record_lane, glance ? 1 : usable_threads());
    return [this, records, wanted, seconds = watch.seconds()] {
      if (records.size() == lanes_) records_ = records;
      recorded_ = wanted;
      since_glance_ = -4 * seconds;
    };
  });
}

bool Scheduler::deliver(double seconds_passed) {
  const bool stepped = stepping_.deliver();
  const bool recorded = recording_.deliver();
  since_glance_ += seconds_passed;
  return stepped || recorded;
}

}  // namespace sweeplab
