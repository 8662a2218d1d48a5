#pragma once

#include <set>
#include <thread>
#include <utility>

#include "base/random.hpp"
#include "base/text.hpp"
#include "lab/document/assignments.hpp"
#include "lab/report/tables.hpp"
#include "lab/session/scene.hpp"
#include "physics/methods/meter.hpp"
#include "physics/methods/rows/driver.hpp"
#include "support/strict_comparisons.hpp"
#include "view/plot/canvas.hpp"

namespace sweeplab {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;
using Numbers = std::vector<double>;

inline auto near_each(const Numbers& expected, double tolerance = 1e-12) {
  return testing::Pointwise(DoubleNear(tolerance), expected);
}

/// A scene's JSON, its file or a built-in's name, with "PATH=VALUE" assignments separated by
/// spaces.
Document document_of(const std::string& scene, const std::string& assignments = "", int lane = 0);
Lane lane_of(const std::string& scene, const std::string& assignments = "", int lane = 0);
std::shared_ptr<const Scene> scene_of(const std::string& scene,
                                      const std::string& assignments = "");
/// The message of the InputError that loading gives; empty if it loads.
std::string refusal_of(const std::string& scene, const std::string& assignments = "");

/// The solve that starts at a frame.
template <class Kind = Record>
Kind solve_of(const Lane& lane, int frame = 0) {
  return dynamic_cast<const Kind&>(
      *record_step({std::make_shared<const Lane>(lane), state_at(lane, frame), frame}));
}
Numbers forces_after(const Record& record, int sweep);
Reference reference_of(const std::string& scene, const std::string& assignments = "");

struct Outcomes {
  State state;
  Metrics last;
  Metrics worst;
  int warnings = 0;
};
Outcomes run_for(const Lane& lane, int frames);

/// The acceleration of the last body over a second, after a second to settle.
double acceleration_of(const Lane& lane);
/// A shape at rest on a slope that falls to the right. `shape` is its type and size, in JSON.
std::string slope_scene(double degrees, double mu, const std::string& shape, double half_height);

/// Checks w = A c − b against each row's conditions, from the entries of A.
testing::AssertionResult is_complementary(const Problem& problem, double tolerance);
/// Looks for crossed edges, nested shapes, inverted triangles and points under a ground, with none
/// of the code in src/.
testing::AssertionResult is_untangled(const State& state);

/// A folder that is removed afterwards.
class Scratch {
 public:
  Scratch();
  ~Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  std::string path(const std::string& name) const;
  /// Returns the path.
  std::string write(const std::string& name, std::string_view bytes) const;

 private:
  std::filesystem::path folder_;
};

std::string bytes_of(const std::string& path);

Image read_png(const std::string& path);

struct Printed {
  int status = 0;
  std::string out;
  std::string err;
};
/// The build for another system that the commands and the window are to be tested on, if any.
/// SWEEPLAB_EMULATOR names what runs it.
std::optional<std::string> emulated_program();
/// Runs a command in this process.
Printed sweeplab_here(const std::vector<std::string>& arguments);
/// The same, unless there is an emulated program to run it with.
Printed sweeplab(const std::vector<std::string>& arguments);

std::vector<std::string> method_names();
enum class Scenes { all, lessons, others };
/// Parses none of them, since each test's process starts by listing every case.
std::vector<std::string> scene_names(Scenes wanted);
/// Names a case after its method or scene.
std::string test_name(const testing::TestParamInfo<std::string>& test);

/// A whole number from the environment, for longer runs of the seeded tests.
int from_environment(const char* name, int otherwise);

/// An edit that sets a path.
inline auto assigning(const char* path, const char* json) {
  return [=](const Document& document) { return with_setting(document, 0, path, json); };
}

}  // namespace sweeplab
