#include "lab/report/tables.hpp"

#include "base/errors.hpp"
#include "base/text.hpp"
#include "lab/report/csv.hpp"
#include "physics/constraints/jacobian.hpp"
#include "physics/methods/rows/unknowns.hpp"
#include "physics/reference/reference.hpp"
#include "scene/value.hpp"

namespace sweeplab {
namespace {

constexpr int max_printed_rows = 5000;

template <class Item>
std::string json_list(int size, Item&& item) {
  std::string text = "[";
  for (int i = 0; i < size; ++i) text.append(i > 0 ? ", " : "").append(item(i));
  return text + "]";
}

template <class Entry>
void write_matrix(std::ostream& out, std::string_view name, int rows, int columns, Entry&& entry) {
  out << "  \"" << name << "\": [";
  for (int i = 0; i < rows; ++i)
    out << (i > 0 ? ",\n    " : "\n    ")
        << json_list(columns, [&](int j) { return json_number(entry(i, j)); });
  out << "],\n";
}

std::string json_point(Vec2 p) {
  return fmt::format("[{}, {}]", json_number(p.x), json_number(p.y));
}

std::string json_vector(const Vec3& vector) {
  return json_list(3, [&](int k) { return json_number(vector[k]); });
}

}  // namespace

void write_system(std::ostream& out, const CoupledProblem& system, const State& state) {
  const World& world = *state.world;
  const Problem& problem = system.problem;
  const int n = problem.size();
  const int columns =
      world.moves() ? Unknowns(problem, state).size() : count(degrees_of_freedom(world));
  if (std::max(n, columns) > max_printed_rows)
    throw InputError(
        fmt::format("the system has {} rows and {} unknowns, and at most {} of each are printed; "
                    "use a smaller scene",
                    n, columns, max_printed_rows));
  const Reference reference = exact_answer(system);
  out << "{\n";
  write_matrix(out, "A", n, n, [&](int i, int j) { return system.entry(i, j); });
  out << "  \"b\": " << json_list(n, [&](int i) { return json_number(problem.rows[i].b); })
      << ",\n";
  if (world.moves()) {
    const Unknowns unknowns(problem, state);
    write_matrix(out, "J", n, columns, [&](int i, int j) { return unknowns.j(i, j); });
    std::vector<double> masses;
    write_matrix(out, "M", columns, columns, [&](int i, int j) {
      if (j == 0) masses = unknowns.masses(i);
      return masses[j];
    });
  }
  constexpr std::array kinds{"\"equality\"", "\"normal\"", "\"friction\"", "\"bounded\""};
  out << "  \"kind\": " << json_list(n, [&](int i) {
    return kinds[static_cast<int>(problem.rows[i].kind)];
  }) << ",\n";
  out << "  \"mu\": " << json_list(n, [&](int i) { return json_number(problem.rows[i].mu); })
      << ",\n";
  if (const auto cone = std::ranges::find(problem.blocks, 3, &Block::size);
      cone != problem.blocks.end()) {
    const auto shape = std::ranges::find(setting::cone_shapes, static_cast<int>(cone->cone.shape),
                                         &Choice::number);
    out << fmt::format("  \"friction_cone\": \"{}\",\n", shape->name);
    if (cone->cone.shape == ConeShape::polygon)
      out << fmt::format("  \"cone_sides\": {},\n", cone->cone.corner_count());
  }
  if (reference.is_approximate) out << "  \"approximate\": true,\n";
  const bool known = reference.has_answer();
  out << "  \"exact\": "
      << (known ? json_list(n, [&](int i) { return json_number(reference.c[i]); }) : "null")
      << ",\n";
  out << "  \"determined\": "
      << (known ? json_list(n, [&](int i) { return reference.determined[i] ? "true" : "false"; })
                : "null")
      << ",\n";
  out << R"(  "status": ")" << to_string(reference.status) << "\"\n}\n";
}

MetricColumns metric_columns(std::span<const Method* const> methods) {
  MetricColumns columns;
  for (const MetricInfo& info : metric_table)
    if (info.printed &&
        std::ranges::any_of(methods, [&](const Method* method) { return method->measures(info); }))
      columns.push_back(&info);
  return columns;
}

std::string metrics_header(const MetricColumns& columns, std::span<const Probe> probes) {
  std::string line = "frame,time";
  for (const MetricInfo* info : columns) line.append(",").append(info->name);
  for (const Probe& probe : probes) line.append(",").append(csv_text(probe.name));
  return line + "\n";
}

std::string metrics_line(const Metrics& metrics, const MetricColumns& columns) {
  std::string line = fmt::format("{},{}", metrics.frame, all_digits(metrics.time));
  for (const MetricInfo* info : columns) line.append(",").append(csv_number(metrics.*info->value));
  for (const std::optional<double> value : metrics.probes)
    line.append(",").append(csv_number(value));
  return line + "\n";
}

std::string state_line(const State& state, int frame) {
  std::vector<std::string> bodies;
  std::vector<std::string> particles;
  for (int i = 0; i < count(state.bodies); ++i) {
    if (state.is_in_space()) {
      const Twist3 motion = state.velocity_of(i);
      const auto [w, v] = state.orientation_of(i);
      if (state.world->bodies[i].is_point())
        particles.push_back(fmt::format(R"({{"position": {}, "velocity": {}}})",
                                        json_vector(state.position_of(i)),
                                        json_vector(motion.linear)));
      if (state.world->bodies[i].shape3)
        bodies.push_back(fmt::format(
            R"({{"position": {}, "orientation": {}, "velocity": {}, "spin": {}}})",
            json_vector(state.position_of(i)),
            json_list(
                4, [parts = std::array{w, v.x, v.y, v.z}](int k) { return json_number(parts[k]); }),
            json_vector(motion.linear), json_vector(to_degrees(1) * motion.angular)));
      continue;
    }
    const auto& [position, angle, velocity] = state.bodies[i];
    if (state.world->bodies[i].is_point())
      particles.push_back(fmt::format(R"({{"position": {}, "velocity": {}}})", json_point(position),
                                      json_point(velocity.linear)));
    if (!state.world->bodies[i].shape) continue;
    const Polygon outline = state.outline_of(i);
    bodies.push_back(
        fmt::format(R"({{"position": {}, "angle": {}, "velocity": {}, "spin": {}, "outline": {}}})",
                    json_point(position), json_number(to_degrees(angle)),
                    json_point(velocity.linear), json_number(to_degrees(velocity.angular)),
                    json_list(count(outline), [&](int k) { return json_point(outline[k]); })));
  }
  return fmt::format("{{\"frame\": {}, \"bodies\": [{}], \"particles\": [{}]}}\n", frame,
                     joined(bodies, ", "), joined(particles, ", "));
}

}  // namespace sweeplab
