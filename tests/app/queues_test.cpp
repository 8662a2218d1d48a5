#include <future>

#include "app/editing/change_queue.hpp"
#include "app/task_queue.hpp"
#include "base/cancel.hpp"
#include "base/stopwatch.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(ChangeQueue, KeepsTheOrderAndSkipsWhatADragHasPassed) {
  OpenScene open("stack");
  Messages messages;
  ChangeQueue changes(messages, {});
  std::promise<void> release;
  std::vector<int> made;
  const auto sweeps = [&] { return open.scene()->lanes[0]->settings.solver[setting::sweeps]; };
  changes.push({[held = release.get_future().share()](OpenScene&) {
    held.wait();
    return Effect{};
  }});
  for (const auto& [json, gesture] :
       {std::pair{"4", "drag"}, {"5", "drag"}, {"-1", ""}, {"6", "drag"}})
    changes.push({[change = assigning("solver.sweeps", json)](OpenScene& scene) {
                    return scene.edit(change);
                  },
                  [&] { made.push_back(sweeps()); }, gesture});
  changes.push(
      {[](OpenScene&) -> Effect { throw InputError("no such file"); }, [&] { made.push_back(0); }});

  EXPECT_FALSE(changes.deliver(open, 0.001));
  EXPECT_EQ(sweeps(), 3);
  release.set_value();
  while (changes.busy()) changes.deliver(open, 60);
  EXPECT_THAT(made, ElementsAre(5, 6));
  EXPECT_EQ(sweeps(), 6);
  ASSERT_TRUE(messages.error);
  EXPECT_STREQ(messages.error->what(), "no such file");
}

TEST(ChangeQueue, FinishesOneActionBeforeTheNextAndLosesNoMessage) {
  OpenScene open("stack");
  Messages messages;
  ChangeQueue changes(messages, {});
  std::string order;
  const auto noting = [&](char letter) {
    return ChangeQueue::Change{.then = [&order, letter] { order += letter; }};
  };
  changes.push({.make = [](OpenScene&) { return Effect{Effect::Kind::changed}; },
                .then =
                    [&] {
                      changes.push(noting('a'));
                      changes.push({.then = [&] { changes.forget_scene(); }});
                    }});
  changes.push(noting('x'));
  changes.push({.then = noting('b').then, .suits_any_scene = true});
  changes.deliver(open, -1);  // Starts the first, and does not wait for it.
  messages.error = InputError("the export failed");
  while (changes.busy()) changes.deliver(open, 60);
  EXPECT_EQ(order, "ab");
  EXPECT_EQ(messages.error, InputError("the export failed"));
}

TEST(TaskQueue, GoesOnAfterATaskIsCancelledOrFails) {
  TaskQueue queue({});
  std::vector<std::string> outcomes;
  queue.push("endless", [](const Progress&) -> Worker::Delivery {
    for (const Stopwatch watch; watch.seconds() < 60;) throw_if_cancelled();
    throw InputError("it ran on");
  });
  queue.push("failing", [](const Progress&) -> Worker::Delivery { throw InputError("refused"); });
  queue.push("good", [&](const Progress&) { return [&] { outcomes.emplace_back("done"); }; });
  EXPECT_EQ(queue.name(), "endless");
  queue.cancel();
  for (const Stopwatch watch; queue.busy() && watch.seconds() < 90; std::this_thread::yield()) {
    try {
      queue.deliver();
    } catch (const InputError& error) {
      outcomes.emplace_back(error.what());
    }
  }
  EXPECT_THAT(outcomes, ElementsAre("refused", "done"));
}

TEST(TaskQueue, AsksForAFewPicturesASecondAndOneAtEachEnd) {
  TaskQueue queue({});
  EXPECT_FALSE(queue.has_news(10));
  queue.push("brief", [](const Progress&) { return [] {}; });
  EXPECT_TRUE(queue.has_news(0));
  int pictures = 0;
  for (int turn = 0; turn < 60; ++turn) pictures += queue.has_news(1.0 / 60) ? 1 : 0;
  EXPECT_THAT(pictures, testing::AllOf(testing::Ge(2), testing::Le(5)));
  for (const Stopwatch watch; queue.busy() && watch.seconds() < 60; std::this_thread::yield())
    queue.deliver();
  EXPECT_TRUE(queue.has_news(0));
  EXPECT_FALSE(queue.has_news(10));
}

}  // namespace

}  // namespace sweeplab
