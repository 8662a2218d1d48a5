#pragma once

#include "app/desk.hpp"
#include "app/running/stage.hpp"
#include "lab/homework/review.hpp"

namespace sweeplab {

/// The script of a lane, as it is typed, and what is made of it.
class ScriptEditor {
 public:
  ScriptEditor(const Host& host, Desk& desk, SceneEditor& editor, Stage& stage)
      : desk_(desk), editor_(editor), stage_(stage), reviewer_(host.wake) {}

  /// The lane with the focus if it runs a script, or else the first that does.
  std::optional<int> lane() const;
  /// The file that the script is read from, if any. Such a script is not typed here.
  std::string file() const;
  TypedText& typed() { return editor_.typed_script; }
  /// Of the text in the box, at the cursor's frame. It may lag behind both.
  const std::optional<ScriptReview>& review() const { return review_; }
  /// Whether this is a built-in exercise, as it came.
  bool is_starter() const;
  /// The line that has a fault, and the one that made the move at the cursor. 0 for none.
  int faulty_line() const;
  int lit_line() const;

  /// Shows the panel, and first adds a lane for a script if there is none.
  void open();
  void apply_typed_text();
  void revert() { editor_.revert(typed()); }
  /// Takes a file's text as if it had been typed. Throws InputError.
  void load(const std::filesystem::path& path);
  void copy_file_into_scene();

  /// Follows the scene and the cursor. True if there is something new to draw.
  bool update();
  bool busy() const { return reviewer_.busy(); }
  /// For when another scene has been opened.
  void start_afresh();

 private:
  std::string text_in(int lane) const;
  void take_text(const std::string& text);
  void with_lane(const std::function<void()>& action);
  void start_review(int lane);

  Desk& desk_;
  SceneEditor& editor_;
  Stage& stage_;
  bool had_lane_ = false;
  std::optional<ScriptReview> review_;
  std::tuple<std::shared_ptr<const Lane>, int, std::string> reviewed_;  // With a frame and a text.
  Worker reviewer_;
};

}  // namespace sweeplab
