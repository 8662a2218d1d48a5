#pragma once

#include <optional>
#include <string>
#include <vector>

// One function for each command. Each returns the exit status, and throws InputError for bad input
// and Diverged for a run that blows up.
namespace sweeplab {
class Document;
struct Lane;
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

  Document document() const;
  /// Also passes on the lane's notice, to standard error.
  Lane load(Purpose purpose) const;
  /// Throws InputError if `file`, which `option` is to write, is one that the scene is read from.
  void check_is_not_an_input(std::string_view option, const std::string& file) const;
};

ExitStatus list();
ExitStatus schema();
ExitStatus check(const SceneArguments& scene);
ExitStatus trace(const SceneArguments& scene, int frame, bool by_row);
ExitStatus show_system(const SceneArguments& scene, int frame);
ExitStatus verify(const SceneArguments& scene, const std::string& file, int frame, bool partial);
ExitStatus mark(const SceneArguments& scene, const std::string& submissions,
                std::optional<int> frame, bool partial);

struct AssignOptions {
  std::string roster;
  std::string folder;
  int seed = 0;
};
ExitStatus assign(const SceneArguments& scene, const AssignOptions& options, int frame);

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
  std::optional<int> sweep;
  std::optional<int> row;
  std::optional<int> frames;
  std::optional<int> step;
  std::string theme = "light";
  std::optional<int> width;
  std::optional<int> height;
  double scale = 1;
};
ExitStatus export_figure(const SceneArguments& scene, const ExportOptions& options);

struct WindowArguments {
  std::string report_file;
  bool present = false;
};
ExitStatus open_window(const SceneArguments& scene, const WindowArguments& arguments);

}  // namespace sweeplab::cli
