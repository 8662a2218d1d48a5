#include "platform/parallel.hpp"

#include <barrier>
#include <cstdlib>

#include "base/cancel.hpp"
#include "lab/session/frame.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(Parallel, RunsEachJobOnceAndSeveralAtATime) {
  std::vector<int> runs(12);
  std::barrier three_at_once(3);
  for_each_in_parallel(
      count(runs),
      [&](int i) {
        ++runs[i];
        three_at_once.arrive_and_wait();
      },
      3);
  EXPECT_THAT(runs, testing::Each(1));
}

TEST(Parallel, ThrowsWhatTheFirstJobToFailWouldHave) {
  std::barrier both_under_way(2);
  const auto job = [&](int i) {
    if (i < 4) return;
    if (i < 6) both_under_way.arrive_and_wait();
    if (i == 4) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    throw std::runtime_error(std::to_string(i));
  };
  EXPECT_THAT([&] { for_each_in_parallel(50, job, 2); },
              testing::ThrowsMessage<std::runtime_error>(testing::StrEq("4")));
}

TEST(Parallel, PassesCancellingOnToItsHelpers) {
  const std::atomic<bool> cancelled = true;
  std::barrier all_under_way(3);
  std::atomic<int> carried_on = 0;
  const auto job = [&](int /*i*/) {
    all_under_way.arrive_and_wait();
    throw_if_cancelled();
    ++carried_on;
  };
  cancel_flag = &cancelled;
  EXPECT_THROW(for_each_in_parallel(3, job, 3), Cancelled);
  cancel_flag = nullptr;
  EXPECT_EQ(carried_on, 0);
}

template <class Result>
void expect_same_at_any_number_of_threads(const std::function<Result()>& run) {
  std::vector<Result> results;
  for (const int threads : {1, 2, 7}) {
    setenv("SWEEPLAB_THREADS", std::to_string(threads).c_str(), 1);
    EXPECT_EQ(usable_threads(), threads);
    results.push_back(run());
  }
  unsetenv("SWEEPLAB_THREADS");
  EXPECT_THAT(results, testing::Each(results[0]));
}

TEST(Parallel, StudyPrintsTheSameBytes) {
  expect_same_at_any_number_of_threads<std::string>([] {
    const Printed run =
        sweeplab_here({"study", "seesaw", "--frames", "20", "--vary",
                       "solver.method=pgs,soft-step,newton,ipc", "--vary", "gravity=3,9,12"});
    EXPECT_EQ(std::ranges::count(run.out, '\n'), 13) << run.err;
    return run.out + run.err;
  });
}

TEST(Parallel, LanesMakeTheSameFrames) {
  const auto scene = scene_of(R"({"objects": [{"type": "ground"}, {"type": "pyramid", "base": 14}],
      "solver": {"sweeps": 60},
      "compare": [{"set": {"solver.method": "convex-newton"}}, {"set": {"solver.method": "soft-step"}},
                  {"set": {"solver.method": "xpbd"}}]})");
  expect_same_at_any_number_of_threads<std::string>([&] {
    FrameMaker maker;
    Frame frame = FrameMaker::first(*scene);
    for (int k = 0; k < 6; ++k) frame = maker.next(scene, frame, {}, 0);
    std::string states;
    for (const LaneFrame& lane : frame.lanes) states += state_line(lane.state, lane.metrics.frame);
    return states;
  });
}

}  // namespace
}  // namespace sweeplab
