#pragma once

#include "lab/marking/assignment.hpp"

namespace sweeplab {

/// All that is made from the lecturer's scene for one student.
struct StudentCopy {
  std::string scene;  ///< With no comment, no "vary" and no script but an exercise's starter.
  std::optional<std::string> scene_with_model;  ///< If the method asked for is such a script.
  std::string answer;
  std::string posted;  ///< Their entry in the class's page.
  std::vector<std::string> undetected_slips;
};

/// `drawn` has the student's own numbers, and its scripts inside it. Throws InputError and
/// Diverged.
StudentCopy copy_for_student(const Document& drawn, SetSolve solve);

}  // namespace sweeplab
