#include "app/scene_files.hpp"

#include "base/text.hpp"
#include "platform/files.hpp"

namespace sweeplab {

namespace fs = std::filesystem;

void SceneFiles::open(const std::string& source) {
  unless_unsaved([this, source] { replace(source); });
}

void SceneFiles::replace(const std::string& source) {
  const auto load = [source](OpenScene& scene) {
    scene = OpenScene(source);
    return Effect{Effect::Kind::changed};
  };
  editor_.push({load, opened_});
}

void SceneFiles::start_new(const Document& fresh, const std::function<void()>& then) {
  const auto load = [fresh](OpenScene& scene) {
    scene = OpenScene(fresh);
    return Effect{Effect::Kind::changed};
  };
  unless_unsaved([this, load, then] {
    editor_.push({load, [this, then] {
                    opened_();
                    then();
                  }});
  });
}

void SceneFiles::browse() {
  dialogs_.choose_file("Open a scene", [this](const fs::path& path) { open(to_utf8(path)); });
}

void SceneFiles::unless_unsaved(const std::function<void()>& action) {
  const auto ask_first = [this, action] {
    if (!editor_.open().unsaved() && !editor_.has_faulty_typing()) return action();
    dialogs_.prompt = {
        fmt::format("{} has changes that are not saved.", in_quotes(editor_.open().scene()->title)),
        {{"Discard them", action}}};
    if (editor_.typed.fault || editor_.typed_script.fault)
      dialogs_.prompt->text +=
          " The editor's text has a fault, and cannot be saved until that is put right.";
    else
      dialogs_.prompt->answers.insert(dialogs_.prompt->answers.begin(),
                                      {"Save", [this, action] { save(action); }});
  };
  editor_.push({.then = ask_first, .suits_any_scene = true});
}

void SceneFiles::when_fit_to_save(std::function<void()> action) {
  const auto check = [this, action = std::move(action)] {
    const auto& fault = editor_.typed.fault ? editor_.typed.fault : editor_.typed_script.fault;
    if (!fault) return before_saving(action);
    desk_.side = editor_.typed.fault ? Side::editor : Side::script;
    messages_.error = InputError(fmt::format(
        "Nothing was saved. Put the editor's text right, or press Revert: {}", fault->what()));
  };
  editor_.push({.then = check});
}

void SceneFiles::save(const std::function<void()>& then) {
  when_fit_to_save([this, then] { save_now(then); });
}

void SceneFiles::save_as() {
  when_fit_to_save([this] {
    if (host_.browser == nullptr) return ask_where_to_save({});
    dialogs_.question_box = {"Download the scene as:", "a file's name",
                             editor_.suggested_name() + ".json", [this](const std::string& typed) {
                               fs::path name = path_from_utf8(trimmed(typed)).filename();
                               if (name.empty())
                                 throw InputError("type a name, such as my-scene.json");
                               save_to(name.has_extension() ? name : name += ".json", {});
                             }};
  });
}

void SceneFiles::save_now(const std::function<void()>& then) {
  if (!editor_.open().saves_in_place()) return ask_where_to_save(then);
  const auto overwrite = [this, then, path = editor_.open().path()] { save_to(path, then); };
  if (!editor_.open().newer_on_disk()) return overwrite();
  dialogs_.prompt = {
      fmt::format("{} has been changed by something else since it was loaded. Saving would "
                  "replace that edit.",
                  in_quotes(to_utf8(editor_.open().path().filename()))),
      {{"Save a copy…", [this, then] { ask_where_to_save(then); }}, {"Replace it", overwrite}}};
}

void SceneFiles::ask_where_to_save(const std::function<void()>& then) {
  dialogs_.ask_where_to_write("Save the scene", ".json",
                              [this, then](const fs::path& path) { save_to(path, then); });
}

void SceneFiles::save_to(const fs::path& path, const std::function<void()>& then) {
  const auto write = [path](OpenScene& scene) { return scene.save_as(path); };
  editor_.push({write, [this, path, then] {
                  if (host_.browser != nullptr) host_.browser->download({&path, 1});
                  after_saving();
                  if (then) then();
                }});
}

}  // namespace sweeplab
