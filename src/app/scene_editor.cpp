#include "app/scene_editor.hpp"

#include "platform/files.hpp"

namespace sweeplab {

std::string SceneEditor::suggested_name() const {
  return to_utf8(
      (open_.path().empty() ? path_from_utf8(open_.document().name()) : open_.path()).stem());
}

void SceneEditor::edit(std::function<Document(const Document&)> change, const std::string& gesture,
                       std::function<void()> then) {
  push({[change = std::move(change), gesture](OpenScene& scene) {
          return scene.edit(change, gesture);
        },
        std::move(then), gesture});
}

void SceneEditor::offer_broken_text(const InputError& fault) {
  typed = {open_.broken_text().value_or(""), open_.authored().text(), fault, typed.version + 1,
           true};
}

void SceneEditor::apply_typed_text() {
  const bool replaces_changes = typed.fault && open_.authored().text() != typed.base;
  const auto note_success = [this, text = typed.text, replaces_changes] {
    typed.fault.reset();
    typed.base = text;
    if (replaces_changes)
      messages_.notice =
          "This text replaces changes that were made while it had a fault. Undo brings them back.";
  };
  push({.make = [text = typed.text](OpenScene& scene) { return scene.retype(text); },
        .then = note_success,
        .gesture = "typing",
        .if_refused = [this](const InputError& fault) { typed.fault = fault; }});
}

void SceneEditor::refresh_typed_text() {
  if (open_.authored().text() != typed.base && !typed.fault && !busy()) replace_typed_text();
}

void SceneEditor::revert_typed_text() {
  push({.then = [this] {
    messages_.error.reset();
    replace_typed_text();
  }});
}

void SceneEditor::replace_typed_text() {
  typed = {open_.authored().text(), open_.authored().text(), {}, typed.version + 1};
}

bool SceneEditor::watch_disk(double seconds) {
  since_disk_check_ += seconds;
  if (since_disk_check_ <= 0.1 || busy()) return false;
  since_disk_check_ = 0;
  if (!open_.changed_on_disk()) return false;
  const bool untouched = open_.broken_text() && !has_faulty_typing();
  push({&OpenScene::check_disk, [this, untouched] {
          if (untouched && !open_.broken_text()) replace_typed_text();
        }});
  return true;
}

void SceneEditor::start_afresh() {
  changes_.forget_scene();
  typed = {"", "", {}, typed.version};
  typed_script = {"", "", {}, typed_script.version + 1};
}

}  // namespace sweeplab
