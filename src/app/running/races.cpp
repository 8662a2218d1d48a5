#include "app/running/races.hpp"

#include "base/text.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/simulation.hpp"

namespace sweeplab {

Races::Races(Messages& messages, Desk& desk, Stage& stage, TaskQueue& tasks)
    : messages_(messages), desk_(desk), stage_(stage), tasks_(tasks) {
  for (const std::string_view name : words(usual_racers)) entered_.push_back(&method_named(name));
}

void Races::toggle(const Method& method) {
  if (std::erase(entered_, &method) == 0) entered_.push_back(&method);
}

void Races::run() {
  desk_.show(Side::race);
  Session& session = stage_.session();
  if (session.playing()) session.set_playing(false);
  RacePlan plan{methods_that_race(stage_.lane())};
  std::erase_if(plan.methods, [this](const Method* method) { return !is_entered(*method); });
  messages_.error.reset();
  if (plan.methods.empty()) {
    messages_.error = InputError("no solver is entered for the race; tick at least one");
    return;
  }
  RecordRequest step = session.step_at_cursor();
  step.depth = Depth::glance;
  tasks_.replace(
      "Racing the solvers", [this, plan, step](const Progress& progress) -> Worker::Delivery {
        // Its record starts after any earlier substeps, and any pull.
        const auto race = std::make_shared<const Race>(run_race(
            static_cast<const Lane&>(*step.setup), record_step(step)->before, plan, progress));
        return [this, race, step] { std::tie(result_, raced_) = std::pair(race, step); };
      });
}

std::string Races::describe_result() const {
  if (!result_) return {};
  const auto& lanes = stage_.scene().lanes;
  const bool is_current =
      std::ranges::any_of(lanes, [this](const auto& lane) { return lane == raced_.setup; });
  return fmt::format("This race was on the {} of the lane {}, at frame {}{}.",
                     counted(result_->rows, "row"), in_quotes(raced_.setup->label), raced_.frame,
                     is_current ? "" : ", before your last change to the scene");
}

}  // namespace sweeplab
