#pragma once

#include "lab/marking/site_paths.hpp"
#include "lab/marking/student.hpp"

namespace sweeplab {

/// Whose a file is.
struct Ownership {
  std::vector<int> owners;        ///< Places in the class's list. None if there is any doubt.
  std::vector<int> candidates;    ///< Whose it might be, if there is.
  std::optional<int> also_named;  ///< Another student, whose name the owner put on it.
  SiteLabel label;                ///< Its site is `other` if no site wrote the path.
};

/// One for each file. What a site wrote in a path outranks what a student typed, and an outer
/// folder outranks what is in it.
std::vector<Ownership> find_owners(std::span<const HandedIn> files,
                                   std::span<const Student> students);

/// With no roster: a student for each name that a site wrote, or else for each outermost file or
/// folder. Their files' owners are added to `ownerships`.
std::vector<Student> students_named_by(std::span<const HandedIn> files,
                                       std::vector<Ownership>& ownerships);

}  // namespace sweeplab
