#pragma once

#include "base/space.hpp"
#include "scene/rules.hpp"

namespace sweeplab {

/// A checked section, read with its defaults.
class Section {
 public:
  Section(const Value& value, const Rule& rule)
      : value_(&value), rule_(&rule.resolved_for(value)) {}

  const Value& value() const { return *value_; }
  const Rule& rule() const { return *rule_; }
  /// Whether the author wrote this key.
  bool has(std::string_view name) const { return written(name) != nullptr; }
  const Value& operator[](std::string_view name) const;

  double number(std::string_view name) const { return (*this)[name].number; }
  int integer(std::string_view name) const { return static_cast<int>(number(name)); }
  bool flag(std::string_view name) const { return number(name) != 0; }
  const std::string& text(std::string_view name) const { return (*this)[name].text; }
  /// A text, or a list of them with an empty line between.
  std::string paragraphs(std::string_view name) const;
  Vec2 point(std::string_view name) const;
  /// Of two numbers or of three.
  Vec3 vector(std::string_view name) const;
  Section section(std::string_view name) const;
  std::vector<Section> sections(std::string_view name) const;

  /// Throws a PlacedError at the key's value, or at the section if the key was left out.
  [[noreturn]] void refuse(std::string_view name, const std::string& message) const;

 private:
  const Value* written(std::string_view name) const;

  const Value* value_;
  const Rule* rule_;
};

inline Vec2 to_point(const Value& pair) { return {pair.items[0].number, pair.items[1].number}; }

inline Vec3 to_vector(const Value& list) {
  return {list.items[0].number, list.items[1].number,
          list.items.size() > 2 ? list.items[2].number : 0};
}

}  // namespace sweeplab
