#include "physics/settings/setting.hpp"

#include <algorithm>

namespace sweeplab {

bool Settings::has(const AnySetting& setting) const {
  return std::ranges::any_of(given_, [&](const auto& entry) { return entry.first == &setting; });
}

std::optional<double> Settings::number(const AnySetting& setting) const {
  for (const auto& [given, value] : given_)
    if (given == &setting) return value;
  return setting.fallback;
}

void Settings::set_number(const AnySetting& setting, std::optional<double> value) {
  std::erase_if(given_, [&](const auto& entry) { return entry.first == &setting; });
  given_.emplace_back(&setting, value);
}

}  // namespace sweeplab
