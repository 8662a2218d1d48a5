#include "app/running/studies.hpp"

#include "app/running/tuning.hpp"
#include "base/text.hpp"

namespace sweeplab {

std::vector<StudyPreset> Studies::presets() const {
  const Lane& lane = stage_.lane();
  std::vector<StudyPreset> presets;
  const std::string n = count_path(lane);
  if (!n.empty()) presets.push_back({"Sweeps against N", {n + "=3,5,10,20,40", ""}, ""});
  if (n.ends_with("boxes") || n.ends_with("links"))
    presets.push_back(
        {"Sweeps against mass ratio",
         {n.substr(0, n.size() - 5) + (n.ends_with("boxes") ? "top_mass" : "end_mass") +
              "=3,10,30,100,300,1000",
          ""},
         ""});
  if (lane.world().moves())
    presets.push_back(
        {lane.world().links.empty() ? "Sag against K and β" : "Stretch against K and β",
         {"solver.sweeps=2,4,10,20,50", "solver.beta=0.1,0.2,0.5"},
         "300"});
  if (lane.method->uses(setting::omega))
    presets.push_back({"Sweeps against ω", {"solver.omega=0.6,0.8,1,1.2,1.4,1.6,1.8,1.9", ""}, ""});
  return presets;
}

std::string Studies::describe_result() const {
  if (!form.result) return {};
  return fmt::format(
      "This study used the lane {}{}.",
      in_quotes(form.studied->lanes[form.result->plan.lane]->label),
      form.studied != editor_.open().scene() ? ", before your last change to the scene" : "");
}

void Studies::start() {
  StudyPlan plan{{}, stage_.session().focus, 0.01, {}, "the study's"};
  for (const std::string& text : form.variations)
    if (!trimmed(text).empty()) plan.variations.push_back(parse_variation(text, plan.source));
  if (plan.variations.empty())
    throw InputError("the study varies nothing; choose one from the list, or type PATH=V1,V2");
  if (!trimmed(form.frames).empty()) {
    const double frames = parse_number(form.frames).value_or(-1);
    if (frames < 0 || frames > max_frames)
      throw InputError(
          fmt::format("frames: give a number from 0 to {}, or leave it empty", max_frames));
    plan.frames = static_cast<int>(frames);
  }
  messages_.error.reset();
  tasks_.replace(
      "Running the study",
      [this, plan, scene = editor_.open().scene()](const Progress& progress) -> Worker::Delivery {
        return [this, scene, result = run_study(scene->document, plan, progress)] {
          form.result = result;
          form.studied = scene;
          form.column = main_column(result);
        };
      });
}

}  // namespace sweeplab
