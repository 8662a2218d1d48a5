#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace sweeplab {

struct Student {
  std::string name;
  std::string id = {};    ///< A number, a login or an address, if the roster has one.
  std::string stem = {};  ///< For their files. It is unique, and harmless on any system.

  /// What tells them from the others, however it was typed.
  std::string key() const;
};

/// A list of names, or a table with a heading, as a spreadsheet saves it. `name` is for errors.
/// Throws InputError.
std::vector<Student> read_roster(std::string_view text, std::string_view name);

/// The runs of letters and digits, in lower case, unaccented and joined by hyphens: "o-neil-sam".
std::string slug_of(std::string_view text);

}  // namespace sweeplab
