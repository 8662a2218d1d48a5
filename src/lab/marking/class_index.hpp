#pragma once

#include <map>
#include <set>

#include "lab/marking/site_paths.hpp"
#include "lab/marking/student.hpp"

namespace sweeplab {

/// Who some words stand for, as places in the class's list.
struct Match {
  std::optional<int> sure;
  std::set<int> candidates = {};  ///< If there is doubt.
  bool is_ambiguous = false;      ///< The words do name a student, but it is unclear which.
};

/// Looks students up by their names and IDs.
class ClassIndex {
 public:
  explicit ClassIndex(std::span<const Student> students);

  /// For what a site wrote, in which each word has its place.
  Match find(const SiteLabel::Person& person, Site site) const;
  /// For a file's or a folder's name that a person typed.
  Match find_in(std::string_view typed) const;
  /// Whether a roster has given the ID by which the site itself knows this student.
  bool is_known_to(int student, Site site) const;
  std::set<int> sharing_a_word(std::string_view name) const;

 private:
  using Index = std::map<std::string, std::set<int>, std::less<>>;
  static std::set<int> under(const Index& index, std::string_view key);
  std::set<int> with_sites_id(const std::string& id, Site site) const;

  std::span<const Student> students_;
  Index by_id_;
  Index by_typed_id_;  // Also by stem, in the form that `slug_of` gives.
  Index by_participant_;
  Index by_name_;
  Index by_word_;
};

}  // namespace sweeplab
