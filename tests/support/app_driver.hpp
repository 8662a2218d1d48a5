#pragma once

#include "app/app.hpp"
#include "base/stopwatch.hpp"
#include "platform/files.hpp"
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

inline void type_text(App& app, const std::string& text) {
  app.editor.refresh_typed_text();
  app.editor.typed.text = text;
  app.editor.apply_typed_text();
  settle(app);
}

inline void type_script(App& app, const std::string& text) {
  app.script.typed().text = text;
  app.script.apply_typed_text();
  settle(app);
}

/// Presses the button beside the message that is on show.
inline void take_offer(App& app, const std::string& label) {
  const Messages::Offer offer = app.messages.offer.value_or(Messages::Offer{});
  ASSERT_EQ(offer.label, label);
  ASSERT_EQ(offer.message, app.messages.error ? app.messages.error->what() : app.messages.notice);
  offer.act();
  settle(app);
}

/// A tab of a browser whose downloads may never arrive.
struct FakeTab final : platform::Browser {
  void open_file_picker() override {}
  void download(const std::filesystem::path& file) override { downloads[to_utf8(file)] = ""; }
  void download_text(const std::string& name, const std::string& text) override {
    downloads[name] = text;
  }
  void copy(const std::string& text, const std::string& /*news*/) override { clipboard = text; }
  void remember_tab(const std::string& text) override { remembered = text; }
  std::string recall_tab() const override { return remembered; }
  void set_work_at_risk(bool risk) override { at_risk = risk; }
  std::string address() const override { return "https://example.edu/s.html"; }
  std::string html() const override { return {}; }
  std::string own_scene() const override { return made_for; }

  std::map<std::string, std::string> downloads;
  std::string made_for;
  std::string clipboard;
  std::string remembered;
  bool at_risk = false;
};

/// Starts as the window does, with the drafts and preferences of the scratch folder. No source
/// means that none was asked for.
inline std::unique_ptr<App> start_app(const Scratch& scratch, const std::string& source,
                                      FakeTab* tab = nullptr) {
  const auto first = [&] {
    try {
      if (source.empty() && tab != nullptr && !tab->made_for.empty())
        return OpenScene(tab->made_for);
      return OpenScene(source.empty() ? "stack" : source);
    } catch (const InputError&) {
      return OpenScene::awaiting(source);
    }
  };
  auto app = std::make_unique<App>(
      first(), 0,
      Host{.browser = tab, .store = platform::store_in(path_from_utf8(scratch.path("store")))});
  app->opener.pick_up(!source.empty());
  settle(*app);
  return app;
}

inline std::string error_of(const App& app) {
  return app.messages.error ? app.messages.error->what() : "";
}

}  // namespace sweeplab
