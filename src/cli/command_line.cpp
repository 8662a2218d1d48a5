#include <CLI/CLI.hpp>
#include <iostream>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "physics/methods/simulation.hpp"
#include "platform/system.hpp"
#include "scene/fields.hpp"

namespace sweeplab::cli {
namespace {

/// Numbers on the command line are read like numbers in a scene: in base ten, whatever the locale.
template <class Target>
CLI::Option* add_number(CLI::App& command, const std::string& name, Target& target, double min,
                        double max, const std::string& help) {
  constexpr bool whole =
      !std::is_same_v<Target, double> && !std::is_same_v<Target, std::optional<double>>;
  const auto store = [&target, name, min, max](const std::string& text) {
    const auto value = parse_number(text);
    if (!value || *value < min || *value > max || (whole && *value != std::floor(*value)))
      throw InputError(fmt::format("{} {}: give a {}number from {} to {}", name, in_quotes(text),
                                   whole ? "whole " : "", min, max));
    target = static_cast<std::conditional_t<whole, int, double>>(*value);
  };
  return command.add_option_function<std::string>(name, store, help)->type_name(whole ? "N" : "X");
}

class CommandLine {
 public:
  CommandLine() {
    app_.set_version_flag("--version", "sweeplab " SWEEPLAB_VERSION);
    app_.require_subcommand(0, 1);
    app_.allow_windows_style_options(false);  // A path may start with a slash on any system.
    app_.footer(
        "With no command, SCENE opens in the window.\nExit status: 0 done, 1 the run diverged or a "
        "comparison failed, 2 bad input.");
    add_scene_arguments(app_);
    app_.add_flag("--present", window_.present, "Start in presentation mode");
    app_.add_option("--report", window_.report_file,
                    "Keep a JSON description of the window in this file, for scripts")
        ->type_name("FILE");
    add_scene_commands();
    add_solve_commands();
    add_race();
    add_homework();
    add_study();
    add_export();
  }

  int run(const std::vector<std::string>& arguments) {
    try {
      app_.parse(std::vector(arguments.rbegin(), arguments.rend()));
    } catch (const CLI::Success& request) {
      return app_.exit(request);
    } catch (const CLI::ParseError& error) {
      throw InputError(usage_error(error.what()));
    }
    for (const auto& [command, action] : actions_)
      if (command->parsed()) return action();
    return open_window(scene_, window_);
  }

 private:
  std::string usage_error(const std::string& what) const {
    std::vector<std::string> names;
    for (const auto& [command, action] : actions_) {
      if (command->parsed())
        return fmt::format("{}; see \"sweeplab {} --help\"", what, command->get_name());
      names.push_back(command->get_name());
    }
    const std::string hint = suggestion(scene_.scene, names);
    return hint.starts_with("did")
               ? fmt::format("unknown command {}; {}", in_quotes(scene_.scene), hint)
               : what + "; see \"sweeplab --help\"";
  }

  CLI::Option* add_scene_arguments(CLI::App& command) {
    command
        .add_option("--set", scene_.assignments,
                    "Change a value in the scene, as solver.sweeps=20; may be repeated")
        ->type_name("PATH=VALUE")
        ->allow_extra_args(false);
    add_number(command, "--lane", scene_.lane, 0, max_lanes - 1,
               "The lane to act on, counted from 0")
        ->each([this](const std::string&) { scene_.names_lane = true; });
    return command.add_option("SCENE", scene_.scene,
                              "A scene file, a link, or a name from \"sweeplab list\"");
  }

  CLI::App& add(const std::string& name, const std::string& summary, const std::string& example,
                std::function<ExitStatus()> action, bool reads_scene = true) {
    CLI::App* command = app_.add_subcommand(name, summary);
    command->footer(fmt::format("Example: sweeplab {} {}", name, example));
    if (reads_scene) add_scene_arguments(*command)->required();
    actions_.emplace_back(command, std::move(action));
    return *command;
  }

  int frame() const { return frame_.value_or(0); }
  void add_frame(CLI::App& command) {
    add_number(command, "--frame", frame_, 0, max_frames,
               "Take the solve that starts at this frame (default 0)");
  }

  void add_scene_commands() {
    add("list", "List the built-in scenes, one a line", "", list, false);
    add("check", "Validate a scene, and the numbers that its lesson states", "my-scene.json",
        [this] { return check(scene_); });
    CLI::App& chapter = add(
        "chapter", "Check the numbers and the figures of a chapter in Markdown",
        "notes.md --redraw", [this] { return check_chapter(file_, redraws_); }, false);
    chapter.add_option("FILE", file_, "The chapter")->required();
    chapter.add_flag("--redraw", redraws_, "Write any figure that is missing or out of date");
    CLI::App& importing = add(
        "import", "Print a matrix, or a .spr, .poly or list file, as a JSON scene",
        "A.csv --b b.csv > mine.json", [this] { return import_file(file_, import_); }, false);
    importing
        .add_option("FILE", file_,
                    "The file to convert; a matrix may be CSV, plain columns or Matrix Market")
        ->required();
    importing
        .add_option("--b", import_.b_file,
                    "For a matrix: its right-hand side, unless that is its last column")
        ->type_name("FILE");
    importing.add_flag("--equality", import_.equality,
                       "For a matrix: solve A c = b, with no c ≥ 0");
    add("schema", "Print the JSON Schema of scene files", "> scene.schema.json", schema, false);
  }

  void add_solve_commands() {
    CLI::App& tracing =
        add("trace", "Print one solve as CSV: sweep, error, residual and each force",
            "stack --lane 1 --set solver.sweeps=16",
            [this] { return trace(scene_, frame(), by_row_, solve_); });
    add_frame(tracing);
    tracing.add_flag("--rows", by_row_, "A line for each row update");
    tracing.add_option("--solve", solve_, "Which of the step's solves (default forces)")
        ->transform(
            CLI::IsMember(std::vector<std::string>(solve_name::all.begin(), solve_name::all.end()),
                          CLI::ignore_case));

    add_frame(add("system", "Print A, b, J, M and the exact answer as JSON", "stack --lane 1",
                  [this] { return show_system(scene_, frame()); }));

    CLI::App& simulating = add(
        "simulate", "Run a scene, and print energy, overlap, stretch and sag as CSV",
        "hanging-chain --frames 1800 --every 600", [this] { return simulate(scene_, simulate_); });
    add_number(simulating, "--frames", simulate_.frames, 0, max_frames, "How many frames to run")
        ->required();
    add_number(simulating, "--every", simulate_.every, 1, max_frames,
               "Print every Nth frame, and the last (default 1)");
    simulating
        .add_option("--state", simulate_.state_file,
                    "Also write the bodies, as a JSON line for each frame printed")
        ->type_name("FILE");
  }

  void add_race() {
    CLI::App& command =
        add("race", "Give one frame's rows to each solver, and print their errors as CSV",
            "tall-column --methods pgs,nncg,admm --plot race.svg",
            [this] { return race(scene_, frame(), race_); });
    add_frame(command);
    command.add_option("--methods", race_.methods, "The row solvers to race (default: all)")
        ->type_name("A,B");
    command.add_option("--plot", race_.plot_file, "Also draw the errors, as SVG or PNG")
        ->type_name("FILE");
    command
        .add_option("--x-axis", race_.x_axis, "What the plot and the table count (default work)")
        ->transform(CLI::IsMember({"iterations", "work", "time"}, CLI::ignore_case));
    command.add_flag("--residual", race_.residual,
                     "Plot and rank the residual, in place of the error");
  }

  void add_judging(CLI::App& command) {
    add_number(command, "--frame", judge_.frame, 0, max_frames,
               "Take the solve that starts at this frame (default: the assignment's, or 0)");
    command.add_flag("--partial", judge_.partial,
                     "Pass work that lacks some sweeps or frames, or gives only the final answer");
    CLI::Option* run = command.add_flag(
        "--run", judge_.run, "Run a .py or .ipynb file, in a sandbox, on hidden systems too");
    command
        .add_option("--python", judge_.python, "The Python to run it with, which must have NumPy")
        ->type_name("PATH")
        ->needs(run);
    command
        .add_flag("--unconfined", judge_.unconfined,
                  "Use no sandbox, so that the code can do anything that you can")
        ->needs(run);
  }

  void add_homework() {
    CLI::App& verifying =
        add("verify", "Compare your own work with ours, and explain the first difference",
            "stack mine.csv --lane 1", [this] { return verify(scene_, file_, judge_); });
    verifying
        .add_option("TRACE", file_,
                    "What your program printed after each sweep, frame or iteration; or the code, "
                    "in Lua or Python")
        ->required();
    add_judging(verifying);

    CLI::App& assigning = add(
        "assign", "Give each student a scene with their own numbers, drawn from its \"vary\"",
        "homework.json roster.csv -o week-3", [this] { return assign(scene_, assign_, frame_); });
    assigning.add_option("ROSTER", assign_.roster, "A CSV file with a line for each student")
        ->required();
    assigning
        .add_option("-o,--output", assign_.folder, "Where to put post/, students/ and answers/")
        ->type_name("FOLDER")
        ->required();
    add_number(assigning, "--seed", assign_.seed, 0, 2e9,
               "Another seed gives other numbers (default: the folder's, or 0)");
    assigning.add_flag("--redraw", assign_.redraw,
                       "Let the students who already have numbers get others");
    add_frame(assigning);
    add_mark();
  }

  void add_mark() {
    CLI::App& command = add("mark", "Mark a class's work, and print a CSV line for each file",
                            "week-3 submissions.zip --run --gradebook grades.csv --points 10",
                            [this] { return mark(scene_, mark_, judge_); });
    command.get_option("SCENE")->description(
        "The folder that \"assign\" made, or one scene for everyone");
    command
        .add_option(
            "SUBMISSIONS", mark_.submissions,
            "A course site's download, as a .zip or a folder; or files named after the students")
        ->required();
    add_judging(command);
    command
        .add_option("--gradebook", mark_.gradebook,
                    "Also write the roster, with a score and feedback for each student")
        ->type_name("FILE");
    add_number(command, "--points", mark_.points, 0, 1e6, "The score for correct work (default 1)");
    command
        .add_option("--column", mark_.column, "The title of the gradebook's column for the scores")
        ->type_name("TITLE");
    command
        .add_option("--roster", mark_.roster,
                    "A newer roster, to match the files by and to give back")
        ->type_name("FILE");
  }

  void add_study() {
    CLI::App& command =
        add("study", "Run every combination of some values, and print a CSV line for each",
            "tall-column --vary column.boxes=3,5,10,20 --plot n.svg",
            [this] { return study(scene_, study_); });
    command.add_option("--vary", study_.variations, "A path and its values; may be repeated")
        ->type_name("PATH=V1,V2")
        ->allow_extra_args(false)
        ->required();
    add_number(command, "--tolerance", study_.tolerance, 1e-15, 1,
               "The error to reach, as a share of max c* (default 0.01)");
    add_number(command, "--frames", study_.frames, 0, max_frames,
               "Also run this many frames, and give the worst of each measure");
    command.add_option("--plot", study_.plot_file, "Also draw the results, as SVG or PNG")
        ->type_name("FILE");
    command
        .add_option("--column", study_.plotted_column,
                    "The column to draw: sweeps_needed, a measure such as sag, or one of a probe's")
        ->type_name("NAME");
  }

  void add_export() {
    CLI::App& command =
        add("export", "Draw a figure or an animation, or make a web page or a starter program",
            "stack --what plot --sweep 2 -o error.svg",
            [this] { return export_figure(scene_, export_); });
    command.add_flag("--present", export_.present, "Draw the window as it is when you present");
    command
        .add_option("-o,--output", export_.output,
                    "A .png, .svg, .gif or .mp4 file, .csv for a plot's points, or .html for a "
                    "page or a handout; .py, .ipynb or .m for a starter")
        ->type_name("FILE")
        ->required();
    command
        .add_option("--what", export_.what,
                    "What to draw (default scene); only window needs a display")
        ->transform(
            CLI::IsMember({"window", "scene", "plot", "inspector", "page", "handout", "starter"},
                          CLI::ignore_case));
    command
        .add_option("--player", export_.player,
                    "For a page: the copy of SweepLab's web page to put the scene in")
        ->type_name("FILE");
    add_number(command, "--frame", export_.frame, 0, max_frames,
               "The frame to draw, or to start from (default 0)")
        ->each([this](const std::string&) { export_.names_frame = true; });
    add_number(command, "--sweep", export_.sweep, 0, max_sweeps,
               "Stop the solve after this sweep (default: at its end)");
    add_number(command, "--row", export_.row, 0, 1e9, "Stop in that sweep, after this row");
    add_number(command, "--frames", export_.frames, 1, 100'000,
               "Animate the start and this many more frames; PNGs and SVGs are numbered");
    add_number(command, "--step", export_.step, 0, 99,
               "Start from this step of the scene's lesson, counted from 0");
    add_number(command, "--width", export_.width, 200, 8000,
               "In pixels (default 1200; 1600 for the window)");
    add_number(command, "--height", export_.height, 150, 8000,
               "In pixels (default 675; 900 for the window)");
    add_number(command, "--scale", export_.scale, 0.75, 3,
               "The size of text and lines (default 1)");
    command.add_option("--theme", export_.theme, "The colours (default light)")
        ->check(CLI::IsMember({"light", "dark"}));
  }

  CLI::App app_{"SweepLab shows how physics engines solve constraints.", "sweeplab"};
  std::vector<std::pair<CLI::App*, std::function<ExitStatus()>>> actions_;
  SceneArguments scene_;
  WindowArguments window_;
  std::string file_;
  std::optional<int> frame_;
  JudgeOptions judge_;
  MarkOptions mark_;
  AssignOptions assign_;
  ImportOptions import_;
  std::string solve_{solve_name::forces};
  bool by_row_ = false;
  bool redraws_ = false;
  SimulateOptions simulate_;
  StudyOptions study_;
  RaceOptions race_;
  ExportOptions export_;
};

}  // namespace

int run(const std::vector<std::string>& arguments) {
  platform::keep_freed_memory();
  try {
    const int status = CommandLine().run(arguments);
    if (!std::cout.flush())
      throw InputError("standard output: cannot write all of it; free some space");
    return status;
  } catch (const Diverged& diverged) {
    std::cerr << diverged.what() << '\n';
    return failed;
  } catch (const InputError& error) {
    platform::say_last_words(error.what());
  } catch (const std::bad_alloc&) {
    platform::say_last_words("out of memory; use a smaller scene");
  } catch (const std::exception& error) {
    platform::say_last_words(fmt::format("SweepLab failed: {}", error.what()));
  }
  return bad_input;
}

}  // namespace sweeplab::cli
