#pragma once

#include <span>
#include <string>
#include <vector>

namespace sweeplab {

/// A number, a login or an address.
struct StudentId {
  /// Its column's heading, as `glued` gives it, or one of the two below. Empty if that is unknown.
  std::string kind;
  std::string value;

  static constexpr std::string_view canvas = "canvas";
  static constexpr std::string_view moodle = "participant";
};

struct Student {
  std::string name;
  std::vector<StudentId> ids = {};  ///< The first is the one that is shown.
  std::string stem = {};            ///< For their files. It is unique, and harmless on any system.

  std::string id() const { return ids.empty() ? "" : ids[0].value; }
  /// What their numbers are drawn from.
  std::string key() const;
};

/// The runs of letters and digits, in lower case, unaccented and joined by hyphens: "o-neil-sam".
std::string slug_of(std::string_view text);
/// The same with no hyphens.
std::string glued(std::string_view text);
/// A spreadsheet takes an ID for a number, and may save 1001 as 1001.0 or 1,001.
std::string without_number_format(std::string id);
/// The form in which IDs are compared. A spreadsheet drops the zeros in front of a number.
std::string id_key(std::string_view id);
/// The name glued, starting from each of its words in turn, since a surname may come first or last.
std::vector<std::string> name_keys(std::string_view name);

/// Gives a stem to each student who has none, unlike any other in the class.
void give_stems(std::span<Student> students);

}  // namespace sweeplab
