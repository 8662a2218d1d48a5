#pragma once

#include "app/desk.hpp"
#include "app/dialogs.hpp"

namespace sweeplab {

/// Opening and saving, so that no work is lost without a question.
class SceneFiles {
 public:
  /// `opened` is called when another scene has taken the open one's place.
  SceneFiles(const Host& host, Messages& messages, Desk& desk, Dialogs& dialogs,
             SceneEditor& editor, std::function<void()> opened)
      : host_(host),
        messages_(messages),
        desk_(desk),
        dialogs_(dialogs),
        editor_(editor),
        opened_(std::move(opened)) {}

  void open(const std::string& source);
  /// Opens it without asking about unsaved changes.
  void replace(const std::string& source);
  /// Opens a scene that has no file yet, and then calls `then`.
  void start_new(const Document& fresh, const std::function<void()>& then);
  void browse();
  void save(const std::function<void()>& then = {});
  void save_as();
  /// Runs `action` once any unsaved changes have been saved or given up.
  void unless_unsaved(const std::function<void()>& action);

  /// May ask the user something before it lets a save go on.
  std::function<void(const std::function<void()>& go_on)> before_saving;
  std::function<void()> after_saving;

 private:
  void when_fit_to_save(std::function<void()> action);
  void save_now(const std::function<void()>& then);
  void ask_where_to_save(const std::function<void()>& then);
  void save_to(const std::filesystem::path& path, const std::function<void()>& then);

  const Host& host_;
  Messages& messages_;
  Desk& desk_;
  Dialogs& dialogs_;
  SceneEditor& editor_;
  std::function<void()> opened_;
};

}  // namespace sweeplab
