#pragma once

#include "app/app.hpp"
#include "base/stopwatch.hpp"
#include "support/support.hpp"

// Working the app with no window.
namespace sweeplab {

/// Waits until the app has nothing left to do.
inline void settle(App& app) {
  for (const Stopwatch watch; watch.seconds() < 60;
       std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
    app.update(0);
    app.stage.session().dispatch();
    if (!app.busy()) return;
  }
  ADD_FAILURE() << "the app is still busy";
}

inline void type_value(App& app, const std::string& path, const std::string& typed) {
  const Path steps = parse_path(path);
  app.tuning.set_from_typing(app.tuning.lane_for(steps), path,
                             *follow(app.stage.lane().root, scene_format(), steps, 0).rule, typed);
  settle(app);
  app.editor.end_gesture();
}

inline void answer_prompt(App& app, const std::string& label) {
  const Prompt prompt = std::exchange(app.dialogs.prompt, {}).value_or(Prompt{});
  const auto answer = std::ranges::find(prompt.answers, label, &Prompt::Answer::label);
  ASSERT_NE(answer, prompt.answers.end()) << label;
  answer->act();
  settle(app);
}

inline std::string error_of(const App& app) {
  return app.messages.error ? app.messages.error->what() : "";
}

}  // namespace sweeplab
