#pragma once

#include "app/files/draft_shelf.hpp"
#include "ui/panels/shell.hpp"

// One function for each part of the window, each in a file of its own.
namespace sweeplab {

class App;
class Desk;
class Exports;
class HomeworkChecker;
class LessonPlayer;
class Races;
class SceneEditor;
class ScriptEditor;
class Stage;
class Stepping;
class Studies;
class Tuning;
class Workbench;
struct Chart;
struct FileDialog;
struct Gallery;
struct Help;
struct Host;
struct Preview;
struct Quiz;
struct Scene;

}  // namespace sweeplab

namespace sweeplab::ui {

/// Each shortcut's keys, and what they do.
using KeyHelp = std::vector<std::pair<std::string, std::string>>;
/// The paths of the settings that a lesson's step names. Nothing if there is no lesson.
using LessonControls = std::optional<std::vector<std::string>>;

/// Returns the height that it needs.
double draw_top_bar(Shell& shell, App& app, const Bounds& area);
void draw_export_menu(Widgets& ui, App& app, double width);
/// The picture is laid out as if it went on for `hidden` pixels above the area.
void draw_stage_panel(Shell& shell, App& app, const Bounds& area, double hidden);
/// What the tool in hand is about to do, over a lane's picture.
void draw_preview(Widgets& ui, Canvas& canvas, const Viewport& viewport, const Preview& preview);
void draw_timeline(Shell& shell, App& app, const Bounds& area);
void draw_plot_panel(Widgets& ui, App& app, const Bounds& area, bool with_controls);
void draw_dialogs(Shell& shell, App& app, const KeyHelp& keys);
/// The inside of the gallery. False once it should close.
bool show_gallery(Shell& shell, App& app, Gallery& gallery);
/// Those that match what is sought. False once one has been opened.
bool list_drafts(Widgets& ui, App& app, const Gallery& gallery);
/// The inside of the help. False once it should close.
bool show_help(Widgets& ui, Help& help, const KeyHelp& keys);
/// The inside of the file dialog. False once it should close.
bool browse_files(Widgets& ui, FileDialog& dialog, std::function<void()>& later);

// These fill the panel that is open.
void draw_settings(Widgets& ui, Stage& stage, Tuning& tuning, const LessonControls& controls);
/// Those of the chosen object, if there is one.
void draw_object_settings(Widgets& ui, Stage& stage, Tuning& tuning);
void draw_build_panel(Widgets& ui, App& app, bool with_object);
/// Only the controls that the lesson's step names, or else the main ones.
void draw_essential_settings(Widgets& ui, Stage& stage, Tuning& tuning,
                             const LessonControls& controls);
/// What to look for in a scene that has no lesson.
void draw_description(Widgets& ui, LessonPlayer& lesson, const Scene& scene);
/// A lesson's step, in its three parts. The first has its `explanation` only if that is asked for.
void draw_step_text(Widgets& ui, const LessonPlayer& lesson, const Desk& desk,
                    bool with_explanation);
/// True while the box for its answer has the keyboard.
bool draw_step_question(Widgets& ui, LessonPlayer& lesson);
void draw_step_buttons(Widgets& ui, LessonPlayer& lesson, bool presenting);
/// The latest of each lane, with its cause and its cure.
void draw_troubles(Widgets& ui, const Session& session, bool only_failures);
/// An assignment's buttons, unless `is_brief`; and the verdict on the last file.
void draw_homework(Widgets& ui, HomeworkChecker& homework, bool is_brief);
void draw_starter_button(Widgets& ui, HomeworkChecker& homework);
void draw_inspector(Widgets& ui, Stage& stage, Stepping& stepping, bool presenting);
void draw_editor(Widgets& ui, SceneEditor& editor, Tuning& tuning, const Host& host);
void draw_script(Widgets& ui, App& app, bool with_sweeps);
void draw_study(Widgets& ui, Studies& studies, Exports& exports);
void draw_race(Widgets& ui, Races& races, const Lane& lane, Exports& exports);

/// The control for the value at a path, chosen by the table of fields. A scene's own slider may
/// give another label and range.
void draw_field(Widgets& ui, const Stage& stage, Tuning& tuning, const std::string& path,
                const std::string& label = {}, std::optional<SliderRange> range = {});

enum class Reply { none, check, give_up };
/// A box for an answer while it is `open`, and the feedback on the last one.
Reply draw_quiz(Widgets& ui, Quiz& quiz, const std::string& id, bool open);

}  // namespace sweeplab::ui
