#pragma once

#include "lab/marking/assignment.hpp"
#include "lab/marking/marks.hpp"

// The roster, given back with a score and a line of feedback for each student, in the form that its
// course site takes.
namespace sweeplab {

struct GradebookOptions {
  std::string title;                  ///< Of the assignment.
  std::optional<std::string> column;  ///< The title of the column to put the scores in.
  std::optional<double> points;       ///< For correct work; 1 if it is not given.
};

struct Gradebook {
  std::string text;
  std::vector<std::string> notes;  ///< For the lecturer to read before uploading it.
};

/// `listings` are the class's rosters, the oldest first. There may be none. Throws InputError.
Gradebook gradebook_of(const ClassMarks& marked, std::span<const Assignment::Listing> listings,
                       const GradebookOptions& options);

}  // namespace sweeplab
