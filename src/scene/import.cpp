#include "scene/import.hpp"

#include <map>

#include "base/text.hpp"
#include "physics/geometry/polygon.hpp"
#include "platform/files.hpp"
#include "scene/directives.hpp"
#include "scene/fields.hpp"
#include "scene/value.hpp"

namespace sweeplab {
namespace {

namespace fs = std::filesystem;
using namespace directives;

constexpr double time_step = 0.01;
constexpr int max_listed_files = 1000;

double positive_value(const TextFile& file, Tables& tables, const std::string& name) {
  const Table& table = tables[name];
  if (table.rows.empty()) file.refuse(1, name + " is missing; add it with its value");
  if (table.rows[0].x <= 0) file.refuse(table.row_lines[0], name + " must be above 0; correct it");
  return table.rows[0].x;
}

Vec2 y_up(Vec2 p) { return {p.x, -p.y}; }

std::string pairs(const std::vector<Vec2>& rows, bool flip) {
  std::vector<std::string> items;
  items.reserve(rows.size());
  for (const Vec2 row : rows)
    items.push_back(
        fmt::format("[{}, {}]", all_digits(row.x), all_digits(flip ? y_up(row).y : row.y)));
  return "[" + joined(items, ", ") + "]";
}

void check_inside_walls(const TextFile& file, const Table& points, Vec2 shift) {
  for (int i = 0; i < count(points.rows); ++i)
    if (!Bounds{{-1, -1}, {1, 1}}.grown(1e-12).contains(points.rows[i] + shift))
      file.refuse(points.row_lines[i],
                  "this point is outside the walls; keep x and y from -1 to 1");
}

std::string springs_object(const TextFile& file, const std::string& name) {
  auto tables =
      read_tables(file, {{"!k", {1, true}}, {"!node", {2}}, {"!v0", {2}}, {"!spring", {2}}});
  const Table& nodes = tables["!node"];
  const Table& velocities = tables["!v0"];
  const Table& springs = tables["!spring"];
  const int n = count(nodes.rows);
  if (n == 0)
    file.refuse(std::max(1, nodes.line), "there are no nodes; add !node and then lines of x y");
  check_inside_walls(file, nodes, {});
  if (velocities.line != 0 && count(velocities.rows) != n)
    file.refuse(velocities.line,
                fmt::format("!v0 has {} for {}; give one for each",
                            counted(count(velocities.rows), "line"), counted(n, "node")));
  for (int s = 0; s < count(springs.rows); ++s) {
    const auto [i, j] = springs.rows[s];
    for (const double index : {i, j})
      if (index < 0 || index >= n || index != std::floor(index))
        file.refuse(springs.row_lines[s],
                    fmt::format("there is no node {}; use 0 to {}", all_digits(index), n - 1));
    if (nodes.rows[static_cast<int>(i)] == nodes.rows[static_cast<int>(j)])
      file.refuse(springs.row_lines[s], "this spring has no length; join two different places");
  }
  const double k =
      springs.rows.empty() && !tables.contains("!k") ? 0 : positive_value(file, tables, "!k");
  return fmt::format(
      "{{\"type\": \"springs\", \"name\": {}, \"friction\": 0, \"mass\": 1, \"stiffness\": {},\n   "
      "  \"nodes\": {},\n     \"velocity\": {},\n     \"springs\": {}}}",
      json_string(name), all_digits(k), pairs(nodes.rows, true),
      velocities.rows.empty() ? "[0, 0]" : pairs(velocities.rows, true),
      pairs(springs.rows, false));
}

std::string polygon_object(const TextFile& file, const std::string& name) {
  auto tables = read_tables(
      file,
      {{"!density", {1, true}}, {"!kappa", {1, true}}, {"!translate", {2, true}}, {"!nodes", {2}}});
  const Table& nodes = tables["!nodes"];
  const double area = std::abs(signed_area(nodes.rows));
  if (area == 0)
    file.refuse(std::max(1, nodes.line),
                "the polygon has no area; add !nodes and then at least three lines of x y");
  const Vec2 shift = tables["!translate"].rows.empty() ? Vec2{} : tables["!translate"].rows[0];
  check_inside_walls(file, nodes, shift);
  // The format's kappa has h² and the area multiplied in.
  const double stiffness = positive_value(file, tables, "!kappa") / (square(time_step) * area);
  return fmt::format(
      "{{\"type\": \"polygon\", \"name\": {}, \"friction\": 0, \"density\": {}, "
      "\"affine_stiffness\": {},\n     \"position\": [{}, {}], \"points\": {}}}",
      json_string(name), all_digits(positive_value(file, tables, "!density")),
      json_number(stiffness), all_digits(shift.x), all_digits(y_up(shift).y),
      pairs(nodes.rows, true));
}

std::vector<std::string> listed_objects(const TextFile& list, const fs::path& list_path,
                                        std::vector<fs::path>* listed) {
  std::vector<std::string> objects;
  std::size_t bytes = 0;
  std::error_code ignored;
  const fs::path folder = fs::absolute(list_path, ignored).lexically_normal().parent_path();
  for (const Line& line : list.lines) {
    const std::string directive = folded(line.words[0]);
    if ((directive != "!springs" && directive != "!affine") || line.words.size() < 2)
      list.refuse(line.number, "this is not a line of a list; write !springs PATH or !affine PATH");
    const std::string written =
        joined(std::vector<std::string>(line.words.begin() + 1, line.words.end()), " ");
    const fs::path relative = path_from_utf8(replaced(written, "\\", "/"));
    const std::array places{folder / relative, folder.parent_path() / relative, relative};
    const auto found = std::ranges::find_if(
        places, [&](const fs::path& place) { return fs::is_regular_file(place, ignored); });
    if (found == places.end())
      list.refuse(line.number, fmt::format("cannot find {} beside the list, from its parent folder "
                                           "or from the working folder; correct the path",
                                           in_quotes(written)));
    const std::string text = read_text_file(*found);
    if (listed != nullptr) listed->push_back(*found);
    bytes += text.size();
    if (count(objects) == max_listed_files || bytes > max_file_bytes)
      list.refuse(line.number,
                  fmt::format("a list is limited to {} files and {} MB in all; shorten it",
                              max_listed_files, max_file_bytes >> 20U));
    const std::string name = fmt::format("{} (line {})", to_utf8(relative.filename()), line.number);
    const TextFile file(*found, text);
    objects.push_back(directive == "!springs" ? springs_object(file, name)
                                              : polygon_object(file, name));
  }
  if (objects.empty())
    list.refuse(1, "there is nothing to import; add !node, !nodes, !springs PATH or !affine PATH");
  return objects;
}

}  // namespace

bool is_import_format(const fs::path& path, std::string_view text) {
  const std::string extension = folded(to_utf8(path.extension()));
  return extension == ".spr" || extension == ".poly" ||
         (extension != ".json" &&
          (trimmed(text).starts_with('!') || trimmed(text).starts_with('#')));
}

bool has_directives(const fs::path& path, std::string_view text) {
  return extension_of(path) == ".spr" || extension_of(path) == ".poly" ||
         std::ranges::any_of(lines_of(text),
                             [](std::string_view line) { return trimmed(line).starts_with('!'); });
}

std::string import_scene(const fs::path& path, std::string_view text,
                         std::vector<fs::path>* listed) {
  if (!has_directives(path, text))
    throw error_at_line(
        to_utf8(path), 1,
        "this format is not read. A scene is JSON, a .spr or .poly file, or a list of those. The "
        "command \"sweeplab import\" converts a matrix in CSV, plain columns or Matrix Market");
  const TextFile file(path, text);
  const std::string name = to_utf8(path.filename());
  const std::string extension = folded(to_utf8(path.extension()));
  std::vector<std::string> objects;
  if (extension == ".spr" || (extension != ".poly" && file.has("!node")))
    objects = {springs_object(file, name)};
  else if (extension == ".poly" || file.has("!nodes"))
    objects = {polygon_object(file, name)};
  else
    objects = listed_objects(file, path, listed);

  for (const char* wall : {R"("floor", "position": [0, -1], "angle": 0)",
                           R"("right wall", "position": [1, 0], "angle": 90)",
                           R"("ceiling", "position": [0, 1], "angle": 180)",
                           R"("left wall", "position": [-1, 0], "angle": -90)"})
    objects.push_back(fmt::format(R"({{"type": "ground", "name": {}, "friction": 0}})", wall));
  return fmt::format(R"({{
  "version": {},
  "title": {},
  "gravity": 9.8,
  "dt": {},
  "objects": [
    {}
  ],
  "solver": {{"method": "ipc", "d_hat": 0.001}},
  "camera": {{"size": [2.2, 2.2]}}
}}
)",
                     format_version, json_string(to_utf8(path.stem())), time_step,
                     joined(objects, ",\n    "));
}

}  // namespace sweeplab
