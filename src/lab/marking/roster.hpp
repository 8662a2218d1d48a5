#pragma once

#include "lab/marking/roster_columns.hpp"
#include "lab/marking/student.hpp"

namespace sweeplab {

/// A list of the class, and the table that it came in, which a gradebook gives back.
struct Roster {
  std::string name;  ///< For errors.
  std::string text;
  char separator = ',';
  RosterColumns columns;
  std::optional<CsvLine> heading;
  std::vector<CsvLine> under_heading;  ///< Canvas's lines that are about its assignments.
  std::vector<Student> students;       ///< With no stems.
  std::vector<CsvLine> lines;          ///< One for each student.
};

/// A list of names, or a table with a heading, as a spreadsheet or a course site saves it. `name`
/// is for errors. Throws InputError.
Roster read_roster(std::string text, const std::string& name);

}  // namespace sweeplab
