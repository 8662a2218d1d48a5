#pragma once

#include "app/building/hand.hpp"
#include "app/course/homework_checker.hpp"
#include "app/course/lesson_player.hpp"
#include "app/editing/script_editor.hpp"
#include "app/files/exports.hpp"
#include "app/files/sharing.hpp"
#include "app/running/races.hpp"
#include "app/running/studies.hpp"
#include "app/running/tuning.hpp"
#include "lab/document/templates.hpp"
#include "platform/input.hpp"

namespace sweeplab {

/// All that the window knows and does, apart from drawing. This class only joins the parts: each
/// has its own state and actions, and a panel takes just those that it shows.
class App {
 public:
  App(OpenScene first, int lane, Host around = {});

  /// Takes in what the workers and the disk have to say. True if there is something new to draw.
  bool update(double seconds);
  /// Hands the stage whichever changes to the scene are ready within `patience` seconds. Call it
  /// outside the panels, which hold on to the scene.
  void take_changes(double patience = 0.008);
  bool busy() const {
    return stage.session().busy() || tasks.busy() || exports.queue.busy() || editor.busy() ||
           script.busy();
  }

  /// What the system asks for: a dropped file, or to close.
  void answer(const event::Asked& asked);
  void open_gallery();
  /// Opens a new scene, with the tools to build on it.
  void start_new(const Template& from);
  void quit();
  bool has_quit() const { return terminated_ || (closing_ && !exports.queue.busy()); }

  /// While its panel is open, a race takes the place of the lanes' plot.
  bool shows_race() const { return desk.side == Side::race && races.result() != nullptr; }
  /// With its pinned curves and the student's trace, and without what would give an answer away.
  Chart chart_on_show(const Theme& theme) const {
    return shows_race() ? race_chart(*races.result(), races.view, theme)
                        : chart_on_show(stage.plot, theme);
  }
  Chart chart_on_show(PlotChoice choice, const Theme& theme) const;

  const Host host;
  Messages messages;
  Desk desk{host, messages};
  SceneEditor editor;
  Dialogs dialogs{host, messages, editor};
  Stage stage{host, messages, editor};
  DraftShelf shelf{host};
  DraftKeeper keeper{host, shelf, editor, stage};
  SceneSaver saver{host, messages, desk, dialogs, editor, keeper};
  SceneOpener opener{host,  messages, dialogs, editor,
                     shelf, keeper,   saver,   [this] { start_afresh(0); }};
  Stepping stepping{desk, stage};
  Tuning tuning{editor, stage};
  Workbench bench{messages, desk, dialogs, editor, stage};
  Hand hand{messages, stage, bench};
  ScriptEditor script{host, desk, editor, stage};
  TaskQueue tasks{host.wake};  ///< These end with the scene that they are about.
  LessonPlayer lesson{host, desk, editor, stage, stepping, opener, tasks};
  Studies studies{messages, editor, stage, tasks};
  Races races{messages, desk, stage, tasks};
  Exports exports{host, messages, dialogs, editor, stage};
  Sharing sharing{host, messages, desk, dialogs, editor, stage, bench, exports};
  HomeworkChecker homework{messages, desk, dialogs, editor, stage, tasks, exports};

 private:
  void start_afresh(int lane);
  void keep_work_now();

  bool changed_ = false;  // Since the last update.
  bool closing_ = false;
  bool terminated_ = false;
};

}  // namespace sweeplab
