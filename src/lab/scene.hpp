#pragma once

#include <filesystem>

#include "lab/metrics.hpp"

namespace sweeplab {

/// A document with every lane built.
struct Scene {
  Document document;
  Value root;  ///< Checked and tidied.
  std::string title;
  std::vector<std::shared_ptr<const Lane>> lanes;
  std::vector<Metrics> start_metrics;  ///< Of each lane, so that Reset has nothing to work out.

  Section section() const { return {root, scene_format()}; }
};

/// Throws InputError.
Scene load_scene(const Document& document);
/// Checks the whole document, but builds only one lane. Throws InputError.
Lane load_lane(const Document& document, int index, Purpose purpose = Purpose::run);

struct BuiltIn {
  std::string name;
  std::string title;
  std::string topic;
  std::string description;
};
/// In the order of the picker: the opening scene, the other scenes by topic, then the course.
const std::vector<BuiltIn>& built_in_scenes();
inline constexpr std::string_view opening_scene = "stack";

/// A file, in JSON or one of the imported formats, or else a built-in scene. Throws InputError.
Document open_document(const std::string& name);
/// The same for a file whose text has been read.
Document document_from(const std::filesystem::path& path, std::string text);

/// What someone typed for a value, as JSON. Bare words and fractions need no quotes.
/// Throws PlacedError.
std::string typed_as_json(std::string_view typed, const Rule& rule);

enum class Reach { shared, own };

/// Sets a path so that lane `lane` sees the value: in the lane's own changes if they would hide the
/// scene's value or `reach` says so, and otherwise in the scene. Throws PlacedError for a bad path.
Document with_setting(const Document& document, int lane, const std::string& path,
                      std::string_view json, Reach reach = Reach::shared);

/// Applies "PATH=VALUE" arguments of `option`, and checks the result. Throws InputError.
Document with_assignments(const Document& document, int lane,
                          std::span<const std::string> assignments,
                          std::string_view option = "--set");

}  // namespace sweeplab
