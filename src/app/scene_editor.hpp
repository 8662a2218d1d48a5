#pragma once

#include "app/change_queue.hpp"
#include "app/host.hpp"

namespace sweeplab {

/// What is in the editor's box.
struct TypedText {
  std::string text;
  std::string base;                 ///< The document that it was last in step with.
  std::optional<InputError> fault;  ///< Why the last text that was typed was not applied.
  int version = 0;                  ///< Goes up when the text is replaced other than by typing.
  bool scrolls_to_fault = false;
  int caret = -1;  ///< Where it last was.
};

/// The open scene, and every way to change it. Changes are made later and in order, by a worker.
class SceneEditor {
 public:
  SceneEditor(OpenScene first, const Host& host, Messages& messages)
      : messages_(messages), open_(std::move(first)), changes_(messages, host.wake) {}

  const OpenScene& open() const { return open_; }
  /// A name for its files. It never comes from anything written in the scene.
  std::string suggested_name() const;
  bool busy() const { return changes_.busy(); }

  /// `change` runs on another thread, so it must own whatever it uses.
  void edit(std::function<Document(const Document&)> change, const std::string& gesture = {},
            std::function<void()> then = {});
  void push(ChangeQueue::Change change) { changes_.push(std::move(change)); }
  void end_gesture() { open_.end_gesture(); }
  void undo() { push({&OpenScene::undo}); }
  void redo() { push({&OpenScene::redo}); }

  /// Puts the text of a file that would not load in the box, at its fault.
  void offer_broken_text(const InputError& fault);
  /// Whether something has been typed that could not be applied.
  bool has_faulty_typing() const {
    return (typed.fault && typed.text != open_.broken_text()) || typed_script.fault;
  }
  void apply_typed_text();
  /// Brings the typed text up to date with changes made elsewhere, unless it has a fault.
  void refresh_typed_text();
  void revert_typed_text();

  /// Has the file reloaded if it has changed. True if so.
  bool watch_disk(double seconds);
  /// Takes in whichever changes are ready within `patience` seconds. True if there were any.
  bool deliver(double patience) { return changes_.deliver(open_, patience); }
  /// For when another scene has been opened.
  void start_afresh();

  TypedText typed;
  /// The same for a lane's script. Its `base` is the script in the scene.
  TypedText typed_script;

 private:
  void replace_typed_text();

  Messages& messages_;
  OpenScene open_;
  ChangeQueue changes_;
  double since_disk_check_ = 0;
};

}  // namespace sweeplab
