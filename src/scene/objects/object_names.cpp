#include "scene/objects/object_names.hpp"

#include "base/text.hpp"

namespace sweeplab {
namespace {

std::string words_of_name(std::string_view name) {
  std::string result;
  for (const std::string_view word : words(name)) result += folded(word) + ' ';
  return result;
}

}  // namespace

bool ObjectNames::add(std::string_view name, int object) {
  if (!by_words_.emplace(words_of_name(name), object).second) return false;
  by_letters_.emplace(folded(name), object);
  return true;
}

std::optional<int> ObjectNames::find(std::string_view name) const {
  if (const auto same = by_words_.find(words_of_name(name)); same != by_words_.end())
    return same->second;
  const auto [first, end] = by_letters_.equal_range(folded(name));
  return std::distance(first, end) == 1 ? std::optional(first->second) : std::nullopt;
}

}  // namespace sweeplab
