#pragma once

#include "app/editing/change_queue.hpp"
#include "app/editing/text_buffer.hpp"
#include "app/host.hpp"

namespace sweeplab {

/// What is in an editor's box.
struct TypedText {
  std::string text;
  std::string base;                      ///< The text in the scene that it was last in step with.
  std::optional<InputError> fault = {};  ///< Why the last text that was typed was not applied.
  int edition = 0;                       ///< Of the file, when it was last in step.
  bool scrolls_to_fault = false;
  TextBuffer buffer = {};
};

/// The open scene, and every way to change it. Changes are made later and in order, by a worker.
class SceneEditor {
 public:
  SceneEditor(OpenScene first, const Host& host, Messages& messages);

  const OpenScene& open() const { return open_; }
  /// A name for its files. It never comes from anything written in the scene.
  std::string suggested_name() const;
  bool busy() const { return changes_.busy(); }

  /// `change` runs on another thread, so it must own whatever it uses.
  void edit(std::function<Document(const Document&)> change, const std::string& gesture = {},
            std::function<void()> then = {});
  void push(ChangeQueue::Change change) { changes_.push(std::move(change)); }
  void end_gesture() { open_.end_gesture(); }
  bool can_undo() const { return open_.can_undo() || can_undo_revert(); }
  void undo();
  void redo() { push({&OpenScene::redo}); }

  /// What has been typed in one of the two boxes, if that is not in the scene.
  std::optional<std::string_view> unapplied(const TypedText& box) const;
  /// Whether the user has made or typed anything that no file holds.
  bool has_work() const { return open_.has_work() || unapplied(typed) || unapplied(typed_script); }
  /// Whether Save would write anything new.
  bool unsaved() const { return open_.unsaved() || has_work(); }
  /// The work, with the scene.
  Draft draft() const;

  void apply_typed_text();
  /// Brings the typed text up to date with changes made elsewhere, unless it has a fault.
  void refresh_typed_text();
  /// Puts the scene's own text in a box. Whatever it had that was not applied is set aside first.
  void replace_text(TypedText& box, const std::string& text);
  /// Goes back to the last text that had no fault. Undo brings the typing back.
  void revert(TypedText& box);

  /// Has the file reloaded if it has changed. True if so.
  bool watch_disk(double seconds);
  /// Takes in whichever changes are ready within `patience` seconds. True if there were any.
  bool deliver(double patience) { return changes_.deliver(open_, patience); }
  /// For when another scene has been opened. True if it came with text to mend.
  bool start_afresh();

  TypedText typed;
  /// The same for a lane's script. Its `base` is the script in the scene.
  TypedText typed_script;
  /// Called before work leaves the screen in any way but the user's own editing of it.
  std::function<void()> set_aside = [] {};
  /// The same, when the user has turned that work down with Revert.
  std::function<void()> set_aside_as_reverted = [] {};

 private:
  struct Reverted {
    TypedText* box;
    TypedText was;
    std::shared_ptr<const Scene> scene;
  };
  bool can_undo_revert() const {
    return reverted_ && reverted_->scene == open_.scene() && !unapplied(*reverted_->box);
  }

  Messages& messages_;
  OpenScene open_;
  ChangeQueue changes_;
  std::optional<Reverted> reverted_;
  double since_disk_check_ = 0;
};

}  // namespace sweeplab
