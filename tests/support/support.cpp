#include "support/support.hpp"

#include <stb_image.h>

#include <fstream>
#include <iostream>

#include "cli/commands.hpp"
#include "lab/document/assignments.hpp"
#include "lab/document/built_in.hpp"
#include "lab/document/sources.hpp"
#include "lab/report/trace.hpp"
#include "physics/methods/registry.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"

namespace sweeplab {

Document document_of(const std::string& scene, const std::string& assignments, int lane) {
  const auto parts = words(assignments);
  const bool is_name = scene.ends_with(".json") ||
                       (scene.find_first_of("{[ \n") == std::string::npos && !scene.empty());
  return with_assignments(is_name ? open_document(scene) : Document("test.json", scene), lane,
                          std::vector<std::string>(parts.begin(), parts.end()));
}

Lane lane_of(const std::string& scene, const std::string& assignments, int lane) {
  return load_lane(document_of(scene, assignments, lane), lane);
}

std::string refusal_of(const std::string& scene, const std::string& assignments) {
  try {
    load_scene(document_of(scene, assignments));
    return {};
  } catch (const InputError& error) {
    return error.what();
  }
}

std::shared_ptr<const Scene> scene_of(const std::string& name, const std::string& assignments) {
  return std::make_shared<const Scene>(load_scene(document_of(name, assignments)));
}

Numbers forces_after(const Record& record, int sweep) {
  return record.rows_at({sweep, Place::all}).c;
}

Reference reference_of(const std::string& scene, const std::string& assignments) {
  const Lane lane = load_lane(document_of(scene, assignments), 0, Purpose::show_system);
  return exact_answer(problem_at(lane, lane.start));
}

Outcomes run_for(const Lane& lane, int frames) {
  Outcomes outcomes;
  run_frames(lane, frames, 1,
             [&](const State& state, const Metrics& metrics, const FrameReport& report) {
               outcomes.state = state;
               outcomes.last = metrics;
               keep_worst(outcomes.worst, metrics);
               outcomes.warnings += report.warning.empty() ? 0 : 1;
             });
  return outcomes;
}

double acceleration_of(const Lane& lane) {
  const int second = static_cast<int>(std::lround(1 / lane.dt));
  const auto speed = [&](int frame) {
    return length(state_at(lane, frame).bodies.back().velocity.linear);
  };
  return speed(2 * second) - speed(second);
}

std::string slope_scene(double degrees, double mu, const std::string& shape, double half_height) {
  const Vec2 place = half_height * direction(to_radians(90 - degrees));
  return fmt::format(
      R"({{"objects": [{{"type": "ground", "angle": {0}, "friction": {1}}}, {{{2}, "angle": {0}, "friction": {1}, "position": [{3}, {4}]}}]}})",
      -degrees, mu, shape, place.x, place.y);
}

testing::AssertionResult is_complementary(const Problem& problem, double tolerance) {
  const std::vector<SparseRow> a = problem.matrix();
  double scale = max_abs(problem.c);
  const auto diagonal = [&](int i) { return entry_at(a[i], i) != 0 ? entry_at(a[i], i) : 1; };
  for (int i = 0; i < problem.size(); ++i)
    if (problem.rows[i].kind != RowKind::friction)
      scale = std::max(scale, problem.rows[i].b / diagonal(i));
  const double slack = tolerance * scale + 1e-12;
  for (int i = 0; i < problem.size(); ++i) {
    const RowCondition& row = problem.rows[i];
    double w = -row.b;
    for (const auto& [j, value] : a[i]) w += value * problem.c[j];
    w /= diagonal(i);
    const double c = problem.c[i];
    const double cone = row.mu * problem.c[row.normal];
    const Limits limits = row.kind == RowKind::bounded ? row.bounds : Limits{-cone, cone};
    const bool holds = std::abs(w) <= slack;
    const bool good =
        row.kind == RowKind::equality ? holds
        : row.kind == RowKind::normal
            ? c >= -slack && w >= -slack && (holds || c <= slack)
            : std::abs(c - limits.project(c)) <= slack &&
                  (holds || std::abs(c - (w > 0 ? limits.lower : limits.upper)) <= slack);
    if (!good)
      return testing::AssertionFailure() << "row " << i << " has c = " << c << " and w = " << w;
  }
  return testing::AssertionSuccess();
}

testing::AssertionResult is_untangled(const State& state) {
  struct Segment {
    Vec2 a, b;
    int owner, first, second;  // The ends are named only for springs.
    bool fixed;
  };
  const World& world = *state.world;
  std::vector<Segment> segments;
  std::vector<Segment> points;
  for (int i = 0; i < count(world.bodies); ++i) {
    const Body& body = world.bodies[i];
    const Polygon outline = body.shape ? state.outline_of(i) : Polygon{};
    for (int k = 0; k < count(outline); ++k)
      segments.push_back(
          {outline[k], outline[(k + 1) % outline.size()], -1 - i, -1, -1, body.fixed()});
    if (body.form == Form::node)
      points.push_back({state.bodies[i].position, {}, body.object, i, i, body.fixed()});
  }
  points.insert(points.end(), segments.begin(), segments.end());
  for (const Spring& s : world.springs)
    if (s.solid && !s.bracing)
      segments.push_back({state.bodies[s.a].position, state.bodies[s.b].position,
                          world.bodies[s.a].object, s.a, s.b,
                          world.bodies[s.a].fixed() && world.bodies[s.b].fixed()});
  for (const Triangle& t : world.triangles) {
    const auto at = [&](int k) { return state.bodies[t.nodes[k % 3]].position; };
    if (!(cross(at(1) - at(0), at(2) - at(0)) > 0))
      return testing::AssertionFailure() << "a triangle is inverted";
    for (int k = 0; k < 3; ++k)
      if (t.on_outline[k])
        segments.push_back(
            {at(k), at(k + 1), world.bodies[t.nodes[k]].object, t.nodes[k], t.nodes[(k + 1) % 3],
             world.bodies[t.nodes[k]].fixed() && world.bodies[t.nodes[(k + 1) % 3]].fixed()});
  }

  const auto side = [](Vec2 a, Vec2 b, Vec2 p) {
    return (static_cast<long double>(b.x) - a.x) * (static_cast<long double>(p.y) - a.y) -
           (static_cast<long double>(b.y) - a.y) * (static_cast<long double>(p.x) - a.x);
  };
  for (int i = 0; i < count(segments); ++i)
    for (int j = 0; j < i; ++j) {
      const Segment& s = segments[i];
      const Segment& t = segments[j];
      const bool neighbours = s.owner == t.owner && (s.first == t.first || s.first == t.second ||
                                                     s.second == t.first || s.second == t.second);
      const bool apart = std::max(s.a.x, s.b.x) < std::min(t.a.x, t.b.x) ||
                         std::max(t.a.x, t.b.x) < std::min(s.a.x, s.b.x) ||
                         std::max(s.a.y, s.b.y) < std::min(t.a.y, t.b.y) ||
                         std::max(t.a.y, t.b.y) < std::min(s.a.y, s.b.y);
      if (!apart && !neighbours && !(s.fixed && t.fixed) &&
          side(s.a, s.b, t.a) * side(s.a, s.b, t.b) < 0 &&
          side(t.a, t.b, s.a) * side(t.a, t.b, s.b) < 0)
        return testing::AssertionFailure()
               << "edges of " << s.owner << " and " << t.owner << " cross";
    }
  for (const Segment& point : points) {
    if (!std::isfinite(point.a.x + point.a.y))
      return testing::AssertionFailure() << "a point is not finite";
    std::map<int, int> winding;
    for (const Segment& s : segments)
      if (s.owner != point.owner && (s.owner >= 0 || !s.fixed || !point.fixed) &&
          (s.owner < 0 || world.objects[s.owner].weave == Weave::grid) &&
          (s.a.y <= point.a.y) != (s.b.y <= point.a.y) &&
          (side(s.a, s.b, point.a) > 0) == (s.b.y > s.a.y))
        ++winding[s.owner];
    for (const auto& [owner, crossings] : winding)
      if (crossings % 2 != 0)
        return testing::AssertionFailure() << point.owner << " is inside " << owner;
    for (int g = 0; g < count(world.bodies); ++g)
      if (world.bodies[g].form == Form::ground && !point.fixed &&
          side(state.bodies[g].position, state.to_world(g, {1, 0}), point.a) <= 0)
        return testing::AssertionFailure() << point.owner << " is under a ground";
  }
  return testing::AssertionSuccess();
}

Scratch::Scratch()
    : folder_(std::filesystem::temp_directory_path() /
              path_from_utf8(fmt::format("sweeplab é {}", std::random_device{}()))) {
  std::filesystem::create_directory(folder_);
}

Scratch::~Scratch() {
  std::error_code ignored;
  std::filesystem::remove_all(folder_, ignored);
}

std::string Scratch::path(const std::string& name) const {
  return to_utf8(folder_ / path_from_utf8(name));
}

std::string Scratch::write(const std::string& name, std::string_view bytes) const {
  std::filesystem::create_directories(path_from_utf8(path(name)).parent_path());
  std::ofstream(path_from_utf8(path(name)), std::ios::binary) << bytes;
  return path(name);
}

std::string bytes_of(const std::string& path) {
  const std::ifstream file(path_from_utf8(path), std::ios::binary);
  return (std::ostringstream() << file.rdbuf()).str();
}

Image read_png(const std::string& path) {
  const std::string bytes = bytes_of(path);
  Image image;
  unsigned char* rgb = stbi_load_from_memory(reinterpret_cast<const unsigned char*>(bytes.data()),
                                             count(bytes), &image.width, &image.height, nullptr, 3);
  if (rgb != nullptr) image.rgb.assign(rgb, rgb + 3 * image.width * image.height);
  stbi_image_free(rgb);
  return image;
}

std::optional<std::string> emulated_program() {
  const char* path = std::getenv("SWEEPLAB_EXE");
  return path != nullptr ? std::optional<std::string>(path) : std::nullopt;
}

Printed sweeplab(const std::vector<std::string>& arguments) {
  if (!emulated_program()) return sweeplab_here(arguments);
  const Scratch scratch;
  std::vector<std::string> command{
      "bash", "-c", R"(set -o pipefail; "$SWEEPLAB_EMULATOR" "$@" 2>"$0/err" | cat >"$0/out")",
      scratch.path(""), *emulated_program()};
  command.insert(command.end(), arguments.begin(), arguments.end());
  const int status = platform::run_program(command).value_or(127);
  return {status, bytes_of(scratch.path("out")), bytes_of(scratch.path("err"))};
}

Printed sweeplab_here(const std::vector<std::string>& arguments) {
  const std::ostringstream out;
  const std::ostringstream err;
  auto* const old_out = std::cout.rdbuf(out.rdbuf());
  auto* const old_err = std::cerr.rdbuf(err.rdbuf());
  const int status = cli::run(arguments);
  std::cout.rdbuf(old_out);
  std::cerr.rdbuf(old_err);
  return {status, out.str(), err.str()};
}

std::vector<std::string> scene_names(Scenes wanted) {
  std::vector<std::string> names;
  for (const EmbeddedScene& scene : embedded_scenes())
    if (wanted == Scenes::all || scene.name.starts_with("lesson-") == (wanted == Scenes::lessons))
      names.push_back(scene.name);
  return names;
}

std::vector<std::string> method_names() {
  std::vector<std::string> names;
  for (const auto& method : all_methods()) names.push_back(method->name);
  return names;
}

std::string test_name(const testing::TestParamInfo<std::string>& test) {
  return replaced(test.param, "-", "_");
}

int from_environment(const char* name, int otherwise) {
  const char* text = std::getenv(name);
  return static_cast<int>(parse_number(text != nullptr ? text : "").value_or(otherwise));
}

}  // namespace sweeplab
