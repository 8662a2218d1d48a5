#pragma once

#include <map>
#include <optional>
#include <string>

namespace sweeplab {

/// Finds objects by name. Capitals never count. Spaces count only where they tell two objects
/// apart, so "rearhub" finds "Rear hub", while "1 10" and "11 0" are two names.
class ObjectNames {
 public:
  /// False if another object has this name.
  bool add(std::string_view name, int object);
  std::optional<int> find(std::string_view name) const;

 private:
  std::map<std::string, int> by_words_;
  std::multimap<std::string, int> by_letters_;
};

}  // namespace sweeplab
