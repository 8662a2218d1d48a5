#pragma once

#include <filesystem>

#include "lab/homework/roster.hpp"
#include "scene/document.hpp"

// An assignment is a folder. students/ has a scene for each student, to hand out. answers/ has each
// one's trace, and class.csv, which says who got what.
namespace sweeplab {

/// Which solve of a scene is to be handed in.
struct SetSolve {
  int lane = 0;
  int frame = 0;
};

/// A line of class.csv.
struct Assigned {
  Student student;
  SetSolve solve;
  int draw = 0;  ///< How many earlier draws gave numbers that someone else had.
};

struct AssignmentReport {
  int with_shared_numbers = 0;  ///< Students whose numbers someone before them has too.
  double combinations = 1;
};

/// Draws each student's numbers from the scene's "vary". They depend on the seed and the student,
/// and those already in the folder keep theirs. Nothing is written unless every scene is good.
/// Throws InputError and Diverged.
AssignmentReport make_assignment(const Document& scene, std::span<const Student> students,
                                 SetSolve solve, int seed, const std::filesystem::path& folder);

/// Nothing if the folder holds no assignment. Throws InputError.
std::vector<Assigned> read_assignment(const std::filesystem::path& folder);
std::filesystem::path scene_in_assignment(const std::filesystem::path& folder,
                                          const Student& student);

}  // namespace sweeplab
