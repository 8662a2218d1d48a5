#pragma once

#include <optional>
#include <span>

#include "lab/report/csv.hpp"

// Working out what each column of a roster holds.
namespace sweeplab {

enum class Site { other, canvas, moodle, blackboard, gradescope };

struct RosterColumns {
  struct Id {
    int column = 0;
    std::string kind;
  };
  std::vector<int> name;  ///< Its parts, in order.
  std::vector<Id> ids;    ///< The best first.
  Site site = Site::other;

  int found() const { return (name.empty() ? 0 : 1) + (ids.empty() ? 0 : 1); }
};

/// The column under the first of these headings that the line has. They are glued, and parted by
/// spaces.
std::optional<int> column_headed(const CsvLine& line, std::string_view headings);

/// By the words of a line alone.
RosterColumns columns_headed_by(const CsvLine& line);

/// By the students' lines too, which tell an ID from a row's number. `heading` may be null.
/// `name` is for errors. Throws InputError if there is a heading that cannot be understood.
RosterColumns columns_of(const CsvLine* heading, std::span<const CsvLine> lines,
                         std::string_view name);

/// An ID has one, and a name does not.
bool has_digit_or_at(std::string_view cell);
/// "Participant 12", or the same in another language.
bool is_moodle_participant(std::string_view text);

/// Empty if the line is too short.
std::string cell_at(const CsvLine& line, int column);

}  // namespace sweeplab
