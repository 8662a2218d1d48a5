#include "app/files/scene_saver.hpp"

#include "base/text.hpp"
#include "platform/files.hpp"

namespace sweeplab {

namespace fs = std::filesystem;

void SceneSaver::when_fit_to_save(Then save_scene, Then then) {
  const auto check = [this, save_scene = std::move(save_scene), then = std::move(then)] {
    const bool in_script = !editor_.typed.fault;
    const TypedText& box = in_script ? editor_.typed_script : editor_.typed;
    if (!box.fault) return before_saving(save_scene);
    desk_.side = in_script ? Side::script : Side::editor;
    const auto save_as_typed = [this, then, in_script, text = box.text] {
      save_text(text, in_script ? ".lua" : "-unfinished.json", then);
    };
    dialogs_.prompt = {
        fmt::format("{} has a fault{}, so it is not part of the scene yet. You can save it in a "
                    "file of its own, "
                    "and open that later to go on.",
                    in_script ? "The script" : "The editor's text",
                    box.fault->line > 0 ? fmt::format(" in line {}", box.fault->line) : ""),
        {{"Save it as it is", save_as_typed}}};
    if (!editor_.open().is_stand_in())
      dialogs_.prompt->answers.push_back(
          {"Save the scene without it", [this, save_scene] { before_saving(save_scene); }});
  };
  editor_.push({.then = check});
}

void SceneSaver::save_text(const std::string& text, const std::string& ending, const Then& then) {
  dialogs_.ask_where_to_write("Save the text as it is", ending,
                              [this, text, then](const fs::path& path) {
                                if (host_.browser != nullptr) {
                                  keeper_.keep_now();
                                  download(to_utf8(path), text, "");
                                } else {
                                  write_file_atomically(path, text);
                                  messages_.error.reset();
                                  messages_.notice = fmt::format("Saved {}.", to_utf8(path));
                                }
                                if (then) then();
                              });
}

void SceneSaver::save(const Then& then) {
  when_fit_to_save([this, then] { save_now(then); }, then);
}

void SceneSaver::save_as() {
  const auto accept_name = [this](const std::string& typed) {
    const fs::path name = path_from_utf8(trimmed(typed)).filename();
    if (name.empty()) throw InputError("type a name, such as my-scene.json");
    save_to(with_ending(name, ".json"), {});
  };
  const auto ask = [this, accept_name] {
    if (host_.browser == nullptr) return ask_where_to_save({});
    dialogs_.question_box = {"Download the scene as:", "a file's name",
                             editor_.suggested_name() + ".json", accept_name};
  };
  when_fit_to_save(ask, {});
}

void SceneSaver::save_now(const Then& then) {
  if (!editor_.open().saves_in_place()) return ask_where_to_save(then);
  const auto overwrite = [this, then, path = editor_.open().path()] { save_to(path, then); };
  if (!editor_.open().newer_on_disk()) return overwrite();
  dialogs_.prompt = {
      fmt::format("{} has been changed by something else since you began on it. Saving would "
                  "replace that edit.",
                  in_quotes(to_utf8(editor_.open().path().filename()))),
      {{"Save a copy…", [this, then] { ask_where_to_save(then); }}, {"Replace it", overwrite}}};
}

void SceneSaver::ask_where_to_save(const Then& then) {
  dialogs_.ask_where_to_write("Save the scene", ".json",
                              [this, then](const fs::path& path) { save_to(path, then); });
}

void SceneSaver::save_to(const fs::path& path, const Then& then) {
  const bool in_page = host_.browser != nullptr;
  const auto write = [path, in_page](OpenScene& scene) {
    return in_page ? scene.mark_as_saved(to_utf8(path)) : scene.save_as(path);
  };
  editor_.push({write, [this, path, then, in_page] {
                  if (in_page || editor_.open().is_exercise()) keeper_.keep_saved_copy();
                  keeper_.keep_now();
                  const std::string remarks =
                      (editor_.open().has_work()
                           ? " Your changes to what this step sets for itself are only in a draft."
                           : "") +
                      remark_on_saving();
                  if (in_page)
                    download(to_utf8(path), editor_.open().authored().text(), remarks);
                  else
                    messages_.notice = fmt::format("Saved {}.{}", to_utf8(path), remarks);
                  if (then) then();
                }});
}

void SceneSaver::download(const std::string& name, const std::string& text,
                          const std::string& remarks) {
  host_.browser->download_text(name, text);
  messages_.error.reset();
  messages_.tell(
      fmt::format(
          "The browser was asked to download {}. If no file came, copy the text instead.{}{}", name,
          keeper_.has_stored_all() ? " A draft is kept too." : "", remarks),
      "Copy the text", [this, name, text] {
        host_.browser->copy(text,
                            fmt::format("Copied the text. Paste it into a file called {}.", name));
      });
}

}  // namespace sweeplab
