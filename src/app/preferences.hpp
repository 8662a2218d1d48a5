#pragma once

#include <optional>
#include <string>
#include <vector>

#include "platform/store.hpp"

namespace sweeplab {

inline constexpr double least_text_scale = 0.75;
inline constexpr double greatest_text_scale = 3;

/// What the window remembers from one run to the next.
struct Preferences {
  bool dark = false;
  std::optional<double> text_scale;  ///< If unset, it follows the monitor and the window's size.
  std::string page_address = {};     ///< Of the web page, which the desktop's links lead to.
  std::vector<std::string> finished = {};  ///< The names of lessons of the course.

  bool operator==(const Preferences&) const = default;

  /// The defaults if there are none. A text that cannot be understood is set aside as ".bad", and
  /// InputError is thrown.
  static Preferences load(platform::Store& store);
  /// Throws InputError.
  void save(platform::Store& store) const;
  /// Takes on whatever differs between these two, and every lesson that `after` has finished.
  void take_changes(const Preferences& before, const Preferences& after);
};

/// What someone typed for the page's address, without any fragment. Throws InputError.
std::string tidy_page_address(std::string_view typed);

}  // namespace sweeplab
