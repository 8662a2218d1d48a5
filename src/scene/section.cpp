#include "scene/section.hpp"

#include <fmt/format.h>

namespace sweeplab {

const Value* Section::written(std::string_view name) const {
  const auto found = std::ranges::find(value_->items, name, &Value::key);
  return found == value_->items.end() ? nullptr : &*found;
}

const Value& Section::operator[](std::string_view name) const {
  if (const Value* value = written(name)) return *value;
  const Field* field = rule_->field(name);
  if (field == nullptr) throw std::logic_error(fmt::format("no field is called {}", name));
  return field->fallback;
}

std::string Section::paragraphs(std::string_view name) const {
  std::string all = text(name);
  for (const Value& paragraph : (*this)[name].items)
    all += (all.empty() ? "" : "\n\n") + paragraph.text;
  return all;
}

Vec2 Section::point(std::string_view name) const { return to_point((*this)[name]); }

Vec3 Section::vector(std::string_view name) const { return to_vector((*this)[name]); }

Section Section::section(std::string_view name) const {
  return {(*this)[name], rule_->field(name)->rule};
}

std::vector<Section> Section::sections(std::string_view name) const {
  std::vector<Section> result;
  for (const Value& item : (*this)[name].items)
    result.emplace_back(item, rule_->field(name)->rule.parts[0]);
  return result;
}

void Section::refuse(std::string_view name, const std::string& message) const {
  sweeplab::refuse(has(name) ? (*this)[name] : *value_, message);
}

}  // namespace sweeplab
