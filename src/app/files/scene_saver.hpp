#pragma once

#include "app/desk.hpp"
#include "app/files/dialogs.hpp"
#include "app/files/draft_keeper.hpp"

namespace sweeplab {

/// Save, which never writes over someone else's edit unasked, and says "Saved" only when it knows.
class SceneSaver {
 public:
  SceneSaver(const Host& host, Messages& messages, Desk& desk, Dialogs& dialogs,
             SceneEditor& editor, DraftKeeper& keeper)
      : host_(host),
        messages_(messages),
        desk_(desk),
        dialogs_(dialogs),
        editor_(editor),
        keeper_(keeper) {}

  void save(const std::function<void()>& then = {});
  void save_as();
  /// The script by itself, as it is typed.
  void save_script() { save_text(editor_.typed_script.text, ".lua", {}); }

  /// May ask the user something before it lets a save go on.
  std::function<void(const std::function<void()>& go_on)> before_saving;
  /// What the user should also know about a scene that has been saved; or nothing.
  std::function<std::string()> remark_on_saving;

 private:
  using Then = std::function<void()>;
  /// Text with a fault cannot go in the scene, so this offers to save it by itself.
  void when_fit_to_save(Then save_scene, Then then);
  void save_text(const std::string& text, const std::string& ending, const Then& then);
  void save_now(const Then& then);
  void ask_where_to_save(const Then& then);
  void save_to(const std::filesystem::path& path, const Then& then);
  void download(const std::string& name, const std::string& text, const std::string& remarks);

  const Host& host_;
  Messages& messages_;
  Desk& desk_;
  Dialogs& dialogs_;
  SceneEditor& editor_;
  DraftKeeper& keeper_;
};

}  // namespace sweeplab
