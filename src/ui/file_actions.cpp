#include "base/files.hpp"
#include "base/text.hpp"
#include "ui/app.hpp"

namespace sweeplab::ui {

namespace fs = std::filesystem;

namespace {

auto saving_to(const fs::path& path) {
  return [path](OpenScene& scene) {
    scene.save_as(path);
    return true;
  };
}

}  // namespace

void App::open_scene(const std::string& source) {
  unless_unsaved([this, source] { replace_scene(source); });
}

void App::replace_scene(const std::string& source) {
  const auto replace = [source](OpenScene& scene) {
    scene = OpenScene(source);
    return true;
  };
  changes.push({replace, [this] { start_showing(0); }});
}

void App::browse() {
  file_dialog = {"Open a scene", "", false,
                 [this](const fs::path& path) { open_scene(to_utf8(path)); }};
}

void App::take_dropped(const std::string& file) {
  const std::string extension = extension_of(path_from_utf8(file));
  if (extension == ".csv" || extension == ".tsv")
    verify(path_from_utf8(file));
  else
    open_scene(file);
}

void App::unless_unsaved(const std::function<void()>& action) {
  const auto ask_first = [this, action] {
    if (!open.unsaved() && !editor_fault) return action();
    prompt = {fmt::format("{} has changes that are not saved.", in_quotes(scene().title)),
              {{"Discard them", action}}};
    if (editor_fault)
      prompt->text +=
          " The editor's text has a fault, and cannot be saved until that is put right.";
    else
      prompt->answers.insert(prompt->answers.begin(), {"Save", [this, action] { save(action); }});
  };
  changes.push({.then = ask_first, .suits_any_scene = true});
}

void App::when_fit_to_save(std::function<void()> action) {
  const auto check = [this, action = std::move(action)] {
    if (!editor_fault) return action();
    side = Side::editor;
    open.error = InputError(
        fmt::format("Nothing was saved. Put the editor's text right, or press Revert: {}",
                    editor_fault->what()));
  };
  changes.push({.then = check});
}

void App::save(const std::function<void()>& then) {
  when_fit_to_save([this, then] { save_now(then); });
}

void App::save_as() {
  when_fit_to_save([this] { ask_where_to_save({}); });
}

void App::save_now(const std::function<void()>& then) {
  if (!open.saves_in_place()) return ask_where_to_save(then);
  const auto overwrite = [this, then, path = open.path()] {
    changes.push({saving_to(path), then});
  };
  if (!open.newer_on_disk()) return overwrite();
  prompt = {
      fmt::format("{} has been changed by something else since it was loaded. Saving would "
                  "replace that edit.",
                  in_quotes(to_utf8(open.path().filename()))),
      {{"Save a copy…", [this, then] { ask_where_to_save(then); }}, {"Replace it", overwrite}}};
}

void App::ask_where_to_save(const std::function<void()>& then) {
  ask_for_file("Save the scene", ".json",
               [this, then](const fs::path& path) { changes.push({saving_to(path), then}); });
}

void App::ask_for_file(const std::string& title, const std::string& extension,
                       const std::function<void(const fs::path&)>& write) {
  // The suggestion comes from the file's name, never from anything written in the scene.
  const fs::path source =
      open.path().empty() ? path_from_utf8(open.document().name()) : open.path();
  file_dialog = {title, to_utf8(source.stem()) + extension, true,
                 [this, extension, write](fs::path path) {
                   if (!path.has_extension()) path += extension;
                   const auto go = [this, write, path] { guarded([&] { write(path); }); };
                   std::error_code ignored;
                   if (!fs::exists(path, ignored)) return go();
                   prompt = {fmt::format("{} already exists.", in_quotes(to_utf8(path.filename()))),
                             {{"Replace it", go}}};
                 }};
}

void App::verify(const fs::path& trace) {
  start_task(
      "Checking the trace",
      [this, trace, checked = scene().lanes[session->focus],
       state = session->frame().lanes[session->focus].state](const Progress&) -> Worker::Delivery {
        return [this, verdict = verify_file(*checked, state, trace)] {
          homework = verdict;
          open.error.reset();
          plot = {};
          side = Side::inspector;
        };
      });
}

}  // namespace sweeplab::ui
