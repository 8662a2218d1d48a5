#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

// One function for each command. Each returns the exit status, and throws InputError for bad input
// and Diverged for a run that blows up.
namespace sweeplab {
class Document;
struct Lane;
class Python;
enum class Purpose;
}  // namespace sweeplab

namespace sweeplab::cli {

enum ExitStatus { done = 0, failed = 1, bad_input = 2 };

/// Runs the command that the arguments after the program's name ask for.
int run(const std::vector<std::string>& arguments);

/// SCENE, --set and --lane.
struct SceneArguments {
  std::string scene;
  std::vector<std::string> assignments;
  int lane = 0;
  bool names_lane = false;

  Document document() const;
  /// Also passes on the lane's notice, to standard error.
  Lane load(Purpose purpose) const;
  /// The same arguments, with the lane of the scene's "homework" unless they name one.
  SceneArguments for_homework() const;
  /// Throws InputError if `file`, which `option` is to write, is one that the scene is read from.
  void check_is_not_an_input(std::string_view option, const std::string& file) const;
};

ExitStatus list();
ExitStatus schema();
ExitStatus check(const SceneArguments& scene);
ExitStatus check_chapter(const std::string& file, bool redraw);
ExitStatus trace(const SceneArguments& scene, int frame, bool by_row, const std::string& solve);
ExitStatus show_system(const SceneArguments& scene, int frame);

struct RaceOptions {
  std::optional<std::string> methods;
  std::string plot_file;
  std::string x_axis = "work";
  bool residual = false;
};
ExitStatus race(const SceneArguments& scene, int frame, const RaceOptions& options);

/// How a student's work is judged.
struct JudgeOptions {
  std::optional<int> frame;
  bool partial = false;
  bool run = false;
  std::string python;
  bool unconfined = false;

  /// Null without --run. The code that it runs cannot see the `secrets`.
  std::unique_ptr<Python> start_python(std::vector<std::filesystem::path> secrets) const;
};
ExitStatus verify(const SceneArguments& scene, const std::string& file,
                  const JudgeOptions& options);

struct MarkOptions {
  std::string submissions;
  std::string roster;
  std::string gradebook;
  std::optional<std::string> column;
  std::optional<double> points;
};
ExitStatus mark(const SceneArguments& scene, const MarkOptions& options,
                const JudgeOptions& judging);

struct AssignOptions {
  std::string roster;
  std::string folder;
  std::optional<int> seed;
  bool redraw = false;
};
ExitStatus assign(const SceneArguments& scene, const AssignOptions& options,
                  std::optional<int> frame);

struct ImportOptions {
  std::string b_file;
  bool equality = false;
};
ExitStatus import_file(const std::string& file, const ImportOptions& options);

struct SimulateOptions {
  int frames = 0;
  int every = 1;
  std::string state_file;
};
ExitStatus simulate(const SceneArguments& scene, const SimulateOptions& options);

struct StudyOptions {
  std::vector<std::string> variations;
  double tolerance = 0.01;
  std::optional<int> frames;
  std::string plot_file;
  std::string plotted_column;
};
ExitStatus study(const SceneArguments& scene, const StudyOptions& options);

struct ExportOptions {
  std::string output;
  std::string what = "scene";
  std::string player;
  int frame = 0;
  bool names_frame = false;
  std::optional<int> sweep;
  std::optional<int> row;
  std::optional<int> frames;
  std::optional<int> step;
  std::string theme = "light";
  std::optional<int> width;
  std::optional<int> height;
  double scale = 1;
  bool present = false;
};
ExitStatus export_figure(const SceneArguments& scene, const ExportOptions& options);

struct WindowArguments {
  std::string report_file;
  bool present = false;
};
ExitStatus open_window(const SceneArguments& scene, const WindowArguments& arguments);

}  // namespace sweeplab::cli
