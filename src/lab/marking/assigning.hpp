#pragma once

#include "lab/marking/assignment.hpp"

namespace sweeplab {

/// What is not given is as the scene or the folder has it.
struct AssignRequest {
  std::optional<int> seed;
  std::optional<int> lane;
  std::optional<int> frame;
  bool redraws = false;  ///< Whether the students who have numbers may get others.
};

struct AssignReport {
  int students = 0;
  int kept = 0;                 ///< Those who already had their numbers.
  int with_shared_numbers = 0;  ///< Those whose numbers someone before them has too.
  double combinations = 1;
  std::map<std::string, int> undetected_slips;  ///< With the number of scenes that hide each.
  bool has_player = false;                      ///< Whether SweepLab itself is in the page.
};

/// Adds a roster's students to the assignment in a folder, and draws their numbers from the scene's
/// "vary". Every file is written, or none is. Throws InputError and Diverged.
AssignReport assign_numbers(const Document& scene, Roster roster, const AssignRequest& request,
                            const std::filesystem::path& folder);

}  // namespace sweeplab
