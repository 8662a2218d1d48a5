#pragma once

#include "ui/app.hpp"

// One function for each part of the window, each in a file of its own.
namespace sweeplab::ui {

void draw_window(App& app);
void handle_keys(App& app);

/// Each shortcut's keys and what they do, for the help.
std::vector<std::pair<std::string, std::string>> describe_keys(const App& app);

/// Returns the height that it needs.
double draw_top_bar(App& app, const Bounds& area);
void draw_export_menu(App& app, double width);
void draw_stage_panel(App& app, const Bounds& area);
void draw_timeline(App& app, const Bounds& area);
void draw_plot_panel(App& app, const Bounds& area);
void draw_dialogs(App& app);

// These fill the panel that is open.
void draw_settings(App& app);
/// Only the controls that the lesson's step names, or else the main ones.
void draw_essential_settings(App& app);
void draw_lesson(App& app);
void draw_inspector(App& app);
void draw_ipc_inspector(App& app, const Shot& shot);
void draw_ffd_inspector(App& app, const Shot& shot);
void draw_editor(App& app);
void draw_study(App& app);
/// The inside of the file dialog. False once it should close.
bool browse_files(App& app);

/// The control for the value at a path, chosen by the table of fields. A scene's own slider may
/// give another label and range.
void draw_field(App& app, const std::string& path, const std::string& label = {},
                std::optional<SliderRange> range = {});

bool setting_applies(const Lane& lane, std::string_view key);
/// The path of "N": how many boxes, links or bodies the scene's first such object has.
std::string count_path(const Lane& lane);

/// With its pinned curves and the student's trace.
Chart chart_on_show(const App& app);
void draw_small_chart(Widgets& ui, const Chart& chart, double height);
/// A caption with a Close button. True if that was pressed.
bool panel_heading(Widgets& ui, const std::string& title);

enum class Reply { none, check, give_up };
/// A box for an answer while it is `open`, and the feedback on the last one.
Reply draw_quiz(Widgets& ui, Quiz& quiz, const std::string& id, bool open);
bool question_is_open(const App& app);
/// To the lesson's next step or, from its last, to the next lesson of the course.
void go_on(App& app);
void check_answer(App& app, bool give_up);
void toggle_your_turn(App& app);

/// "frame 0 · sweep 2 of 3 · row 1"
std::string status_text(const App& app);

}  // namespace sweeplab::ui
