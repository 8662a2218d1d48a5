#pragma once

#include "lab/homework/task.hpp"
#include "lab/marking/student.hpp"

// The one page that a whole class is given. A student types their ID into it, and gets their own
// scene and starters.
namespace sweeplab {

/// One student's words and files, packed.
std::string entry_for_page(const Document& scene, const HomeworkTask& task);

/// There is an entry for each student. The page holds only a hash of each ID, which `salt` makes
/// different in each assignment. `player` is SweepLab's web page, or is empty.
std::string page_for_class(std::span<const Student> students, std::span<const std::string> entries,
                           std::string_view salt, std::string_view player);

}  // namespace sweeplab
