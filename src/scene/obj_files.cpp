#include "scene/obj_files.hpp"

#include <fmt/format.h>
#include <tiny_obj_loader.h>

#include <algorithm>

#include "base/cancel.hpp"
#include "base/errors.hpp"
#include "base/text.hpp"
#include "physics/geometry/space/hull.hpp"
#include "platform/files.hpp"
#include "scene/field_builders.hpp"
#include "scene/named_files.hpp"

namespace sweeplab {
namespace {

/// The library reads a missing or misspelt number as zero, which would quietly give another shape.
/// This returns the lines that have vertices, once they are known to be sound.
std::string checked_vertex_lines(const std::string& text, const std::string& name) {
  std::string sound;
  int number = 0;
  for (const std::string_view line : lines_of(text)) {
    ++number;
    give_way(1);
    const std::string spaced = without_controls(std::string(line.substr(0, line.find('#'))));
    const std::vector<std::string_view> parts = words(spaced);
    if (parts.empty() || folded(parts[0]) != "v") continue;
    const auto is_coordinate = [](std::string_view word) {
      return std::abs(parse_number(word).value_or(infinity)) <= fields::largest;
    };
    if (parts.size() < 4 || !std::all_of(parts.begin() + 1, parts.begin() + 4, is_coordinate))
      throw InputError(
          fmt::format(R"(line {} of {} is {}; a vertex needs three numbers, as in "v 1 0.5 -2")",
                      number, in_quotes(name), in_quotes(trimmed(line))));
    sound += fmt::format("v {} {} {}\n", parts[1], parts[2], parts[3]);
  }
  return sound;
}

/// The key is "file" in a hull, and a path that ends so in a "set".
void find_obj_names(const Value& section, std::vector<const Value*>& found) {
  for (const Value& item : section.items) {
    if (item.is(Value::Kind::text) &&
        (folded(item.key) == "file" || folded(item.key).ends_with(".file")))
      found.push_back(&item);
    find_obj_names(item, found);
  }
}

std::vector<const Value*> obj_names_in(const Document& document) {
  std::vector<const Value*> found;
  find_obj_names(document.root(), found);
  return found;
}

}  // namespace

std::vector<Vec3> vertices_in_obj(const std::string& text, const std::string& name) {
  tinyobj::ObjReader reader;
  reader.ParseFromString(checked_vertex_lines(text, name), "");
  const std::vector<double>& numbers = reader.GetAttrib().vertices;
  if (numbers.empty())
    throw InputError(fmt::format("{} has no vertices; export it again, as a Wavefront OBJ file",
                                 in_quotes(name)));
  if (count(numbers) > 3 * max_obj_vertices)
    throw InputError(fmt::format("{} has over {} vertices; export a coarser mesh", in_quotes(name),
                                 max_obj_vertices));

  // The library's last digits depend on the system, so they are rounded off.
  const auto at = [&](int k) {
    return parse_number(fmt::format("{:.12g}", numbers[k])).value_or(0);
  };
  std::vector<Vec3> vertices;
  for (int k = 0; k < count(numbers); k += 3) vertices.emplace_back(at(k), at(k + 1), at(k + 2));
  return vertices;
}

std::vector<Vec3> corners_in_file(const std::string& name, const Document::Folder& folder) {
  if (!folder)
    throw InputError(R"(a scene from a link can name no file; give the hull's "points")");
  const auto path = path_beside(folder, std::string(trimmed(name)), ".obj");
  if (!path)
    throw InputError(
        R"(this must be an .obj file in the scene's folder, such as "rock.obj"; move it there)");
  if (std::error_code ignored; !std::filesystem::is_regular_file(*path, ignored))
    throw InputError(
        fmt::format("there is no file {} beside the scene; put it there, or in the web page open "
                    "both files together",
                    in_quotes(name)));
  return hull_of(vertices_in_obj(read_text_file(*path), name)).corners;
}

std::vector<std::filesystem::path> obj_files_of(const Document& document) {
  std::vector<std::filesystem::path> paths;
  for (const Value* name : obj_names_in(document))
    if (const auto path = path_beside(document.folder(), std::string(trimmed(name->text)), ".obj"))
      paths.push_back(*path);
  return paths;
}

Document with_hulls_inside(const Document& document) {
  std::vector<Document::Splice> splices;
  for (const Value* name : obj_names_in(document)) {
    std::vector<std::string> points;
    try {
      for (const Vec3& corner : corners_in_file(name->text, document.folder()))
        points.push_back(fmt::format("[{}, {}, {}]", all_digits(corner.x), all_digits(corner.y),
                                     all_digits(corner.z)));
    } catch (const InputError&) {
      continue;  // The scene says what is wrong.
    }
    const std::string key = name->key.substr(0, name->key.rfind('.') + 1) + "points";
    splices.push_back({name->key_begin, name->end,
                       fmt::format("{}: [{}]", json_string(key), joined(points, ", "))});
  }
  return splices.empty() ? document : document.with_splices(std::move(splices));
}

}  // namespace sweeplab
