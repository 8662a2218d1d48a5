#include "base/text.hpp"
#include "platform/files.hpp"
#include "ui/app.hpp"

namespace sweeplab::ui {

namespace fs = std::filesystem;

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
  choose_file("Open a scene", [this](const fs::path& path) { open_scene(to_utf8(path)); });
}

void App::choose_file(const std::string& title,
                      const std::function<void(const fs::path&)>& chosen) {
  if (browser == nullptr) {
    file_dialog = {title, "", false, chosen};
    return;
  }
  awaits_picker_ = chosen;
  browser->open_file_picker();
}

void App::quit() {
  if (browser == nullptr) unless_unsaved([this] { closing = true; });
}

void App::answer(const event::Asked& asked) {
  using For = event::Asked::For;
  if (asked.what == For::close) quit();
  if (asked.what == For::leave_full_screen) presenting = false;
  if (asked.what == For::complaint) open.error = InputError(asked.text);
  if (asked.what == For::chosen_file && awaits_picker_) awaits_picker_(path_from_utf8(asked.text));
  if (asked.what != For::open) return;
  const std::string extension = is_link(asked.text) ? "" : extension_of(path_from_utf8(asked.text));
  if (extension == ".csv" || extension == ".tsv")
    verify(path_from_utf8(asked.text));
  else
    open_scene(asked.text);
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
  when_fit_to_save([this] {
    if (browser == nullptr) return ask_where_to_save({});
    question_box = {"Download the scene as:", "a file's name", suggested_name() + ".json",
                    [this](const std::string& typed) {
                      fs::path name = path_from_utf8(trimmed(typed)).filename();
                      if (name.empty()) throw InputError("type a name, such as my-scene.json");
                      save_to(name.has_extension() ? name : name += ".json", {});
                    }};
  });
}

void App::save_now(const std::function<void()>& then) {
  if (!open.saves_in_place()) return ask_where_to_save(then);
  const auto overwrite = [this, then, path = open.path()] { save_to(path, then); };
  if (!open.newer_on_disk()) return overwrite();
  prompt = {
      fmt::format("{} has been changed by something else since it was loaded. Saving would "
                  "replace that edit.",
                  in_quotes(to_utf8(open.path().filename()))),
      {{"Save a copy…", [this, then] { ask_where_to_save(then); }}, {"Replace it", overwrite}}};
}

void App::ask_where_to_save(const std::function<void()>& then) {
  ask_for_file("Save the scene", ".json",
               [this, then](const fs::path& path) { save_to(path, then); });
}

void App::save_to(const fs::path& path, const std::function<void()>& then) {
  const auto write = [path](OpenScene& scene) {
    scene.save_as(path);
    return true;
  };
  changes.push({write, [this, path, then] {
                  if (browser != nullptr) browser->download({&path, 1});
                  if (then) then();
                }});
}

// It comes from the file's name, never from anything written in the scene.
std::string App::suggested_name() const {
  return to_utf8(
      (open.path().empty() ? path_from_utf8(open.document().name()) : open.path()).stem());
}

void App::ask_for_file(const std::string& title, const std::string& extension,
                       const std::function<void(const fs::path&)>& write) {
  if (browser != nullptr) return write(path_from_utf8(suggested_name() + extension));
  file_dialog = {title, suggested_name() + extension, true,
                 [this, extension, write](fs::path path) {
                   if (!path.has_extension()) path += extension;
                   const auto go = [this, write, path] { guarded([&] { write(path); }); };
                   std::error_code ignored;
                   if (!fs::exists(path, ignored)) return go();
                   prompt = {fmt::format("{} already exists.", in_quotes(to_utf8(path.filename()))),
                             {{"Replace it", go}}};
                 }};
}

void App::start_export(const fs::path& path, Writer write) {
  const auto hand_over = [this, path](const std::vector<fs::path>& files) {
    open.error.reset();
    open.notice =
        fmt::format("{} {}{}", browser != nullptr ? "Downloaded" : "Wrote",
                    files.size() > 1 ? counted(count(files), "frame") + " as " : "", to_utf8(path));
    if (browser == nullptr) return;
    browser->download(files);
    for (const fs::path& file : files) fs::remove(file);
  };
  exports.push("Writing " + to_utf8(path.filename()),
               [hand_over, write = std::move(write)](const Progress& progress) {
                 return [hand_over, files = write(progress)] { hand_over(files); };
               });
}

void App::export_file(const std::string& title, const std::string& extension,
                      std::function<std::string(const fs::path&)> make) {
  ask_for_file(title, extension, [this, make = std::move(make)](const fs::path& path) {
    start_export(path, [path, make](const Progress&) {
      write_file_atomically(path, make(path));
      return std::vector{path};
    });
  });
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
