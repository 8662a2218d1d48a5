#pragma once

#include "lab/session/scene.hpp"
#include "scene/objects/object_names.hpp"

namespace sweeplab {

/// With at most twelve digits, so that rounding errors stay out of a scene's text.
std::string tidy_number(double value);
std::string tidy_point(Vec2 point);
/// "[a, b]" from the items' own JSON.
std::string json_list_of(std::span<const std::string> items);

/// Reads a scene's objects, and collects changes to their fields.
class ObjectEdits {
 public:
  /// Throws PlacedError if the scene has a fault, and InputError if it has no "objects".
  explicit ObjectEdits(Document document);
  ObjectEdits(const ObjectEdits&) = delete;
  ObjectEdits& operator=(const ObjectEdits&) = delete;

  Section scene() const { return {root_, scene_format()}; }
  /// As they were before any change.
  const std::vector<Section>& objects() const { return objects_; }
  bool can_have(int object, std::string_view key) const {
    return objects_[object].rule().field(key) != nullptr;
  }
  /// The object that a tie names at its end "a" or "b", if it does.
  std::optional<int> end_of(int tie, const std::string& key) const;
  /// "box2", say: one that no object has, and that is not given again.
  std::string fresh_name(const std::string& stem);
  /// The object's name. It is given one if it has none.
  std::string name_of(int object);

  /// At most once for each field. A default is not written out.
  void set(int object, const std::string& key, const std::string& json);
  Document result() const { return document_.with_members(changes_); }

 private:
  Document document_;
  Value root_;
  std::vector<Section> objects_;
  ObjectNames names_;
  std::vector<Document::Member> changes_;
};

}  // namespace sweeplab
