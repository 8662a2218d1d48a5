#pragma once

#include "app/building/tools.hpp"
#include "app/desk.hpp"
#include "app/files/dialogs.hpp"
#include "app/running/stage.hpp"
#include "lab/sandbox/placement.hpp"

namespace sweeplab {

/// Building a scene: the tool in hand, what is selected, and the changes that can be made to it.
/// Each is one edit of the scene's text.
class Workbench {
 public:
  using Change = std::function<Document(const Document&)>;

  Workbench(Messages& messages, Desk& desk, Dialogs& dialogs, SceneEditor& editor, Stage& stage)
      : messages_(messages), desk_(desk), dialogs_(dialogs), editor_(editor), stage_(stage) {}

  /// For when another scene has been opened.
  void start_afresh();
  /// That can be built with. A scene in space is typed.
  bool has_objects() const {
    return stage_.lane().world().content == Content::objects &&
           !stage_.lane().world().is_in_space();
  }
  bool offers(Tool tool) const {
    return has_objects() || tool == Tool::drag ||
           (tool == Tool::probe && stage_.lane().world().is_in_space());
  }
  Tool tool() const { return offers(tool_) ? tool_ : Tool::drag; }
  /// A tool that works only on the start asks how to get there.
  void choose_tool(Tool tool);
  /// Shows the tools, or puts them away.
  void toggle_panel();
  /// The bodies as the text has them, in the lane with the focus.
  const State& start() const;

  Selection selection() const;
  void select(Selection objects);
  void select_all();

  /// `change` runs on another thread, so it must own whatever it uses.
  void edit(Change change, std::function<void()> then = {});
  void edit_selection(const std::function<Document(const Document&, const Selection&)>& change,
                      std::function<void()> then = {});
  /// As `edit`, and selects the last object, which it has added.
  void add(Change change);
  void duplicate_selection();
  void delete_selection();
  /// Whether something is selected for building, and not merely to be looked at.
  bool is_building_on_selection() const {
    return !selection().empty() && (desk_.side == Side::build || tool() != Tool::drag);
  }
  void forget_kept_state(int object);

  /// Runs `action` at once if the start is on show. Otherwise it first asks whether to keep the
  /// present state, or to go back.
  void at_the_start(const std::function<void()>& action);
  bool can_keep_state() const { return has_objects() && !stage_.session().shows_start(); }
  void keep_state(const std::function<void()>& then = {});
  /// So that a save drops nothing on the screen in silence.
  void before_saving(const std::function<void()>& go_on);
  std::string remark_on_saving() const;

  void plot_probe(const std::string& probe, const std::string& against = {});
  void remove_probe(const std::string& probe);

  bool snaps = true;

 private:
  Messages& messages_;
  Desk& desk_;
  Dialogs& dialogs_;
  SceneEditor& editor_;
  Stage& stage_;
  Tool tool_ = Tool::drag;
  Selection several_;  // One alone is the stage's chosen object.
  mutable std::shared_ptr<const Lane> start_of_;
  mutable State start_;
};

/// Whether a tool makes no sense part way through a run.
bool needs_the_start(Tool tool);

}  // namespace sweeplab
