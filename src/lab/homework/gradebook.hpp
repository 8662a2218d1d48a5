#pragma once

#include <functional>

#include "lab/homework/assignment.hpp"
#include "lab/homework/verify.hpp"

namespace sweeplab {

/// One line of a gradebook.
struct Grade {
  std::string student;
  std::string file;
  std::string verdict;
  std::optional<int> first_wrong_sweep = {};
  std::string diagnosis = {};
  std::vector<std::string> slips = {};
};

/// The solve that one student was set.
struct SetWork {
  Lane lane;
  State state;
};
using WorkOf = std::function<std::shared_ptr<const SetWork>(const Assigned&)>;

/// Marks every file in a folder and in those below it. With a roll, each file goes to the student
/// whom its path names; without one, its name is the student's. No file can stop the others.
/// Throws InputError if the folder cannot be read, and whatever `work_of` throws.
std::vector<Grade> mark_submissions(const std::filesystem::path& folder,
                                    std::span<const Assigned> roll, const WorkOf& work_of,
                                    Extent extent);

std::string gradebook_as_csv(std::span<const Grade> grades);
/// For the lecturer: how many had each verdict, and how many made each slip.
std::string summarise(std::span<const Grade> grades);

}  // namespace sweeplab
