#pragma once

#include <map>
#include <set>

#include "lab/marking/download.hpp"
#include "lab/marking/roster_columns.hpp"

// What Canvas, Moodle, Blackboard and Gradescope write into a bulk download. docs/marking.md gives
// each form, and where it comes from.
namespace sweeplab {

/// What a site wrote about one file.
struct SiteLabel {
  struct Person {
    std::string name;              ///< Empty if the site does not give it.
    std::vector<std::string> ids;  ///< Any one of them may be in the roster.
  };
  Site site = Site::other;
  std::vector<Person> people;  ///< Several for a group, and none if the site hides who it is.
  std::size_t length = 0;      ///< Of the site's part of the path. The student chose the rest.
  std::string attempt = {};    ///< A later one sorts after an earlier.
  double upload = 0;           ///< The same, for the files of one attempt.
  bool is_record = false;      ///< A receipt or a list, which is nobody's work.
  bool is_typed_in = false;    ///< It holds text from the site's own box.
};

/// What a student typed into a site's own box, out of the HTML or the receipt that holds it.
std::string typed_into_site(std::string_view saved);

class SitePaths {
 public:
  /// Reads the receipts and lists among the files.
  explicit SitePaths(std::span<const HandedIn> files);

  /// Each way in which the last part of this path could be a site's.
  std::vector<SiteLabel> labels_of(std::string_view path) const;

 private:
  std::map<std::string, SiteLabel::Person, std::less<>>
      receipts_;  // By Blackboard's part of a path.
  std::map<std::string, std::vector<SiteLabel::Person>, std::less<>>
      submitters_;  // By Gradescope's.
  std::set<std::string, std::less<>> receipts_with_work_;
};

}  // namespace sweeplab
