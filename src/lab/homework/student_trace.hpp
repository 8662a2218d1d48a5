#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sweeplab {

/// The iterates that someone's own code printed.
struct StudentTrace {
  struct Line {
    int number = 0;  ///< In the file, or 0 if there is none.
    int sweep = 0;
    std::vector<double> c;
    std::vector<double> rounding;  ///< How far each may be from the value that was meant.
    bool is_midway = false;        ///< Whether a later line is of the same sweep.
  };
  std::vector<Line> lines;
  bool numbered = false;  ///< Whether the file gave the sweeps. If not, they count from 0.
  bool is_transposed = false;
  int first_column = 0;  ///< Of the forces, in a table that has others too.
  int columns = 0;
  int line_left_out = 0;  ///< In the file, if one that looks damaged was taken for a message.
};

/// What messages call a trace's lines, and the numbers on them.
struct TraceNouns {
  std::string_view line = "sweep";
  std::string_view value = "force";
};

/// Every way in which a text can be read as sweeps of `rows` forces, the most usual first. There
/// is at least one. `name` is for errors. Throws InputError.
std::vector<StudentTrace> read_student_trace(std::string_view text, std::string_view name, int rows,
                                             TraceNouns nouns = {});

/// Values that were never printed, and so are not rounded. `iterates` begins with the start.
StudentTrace exact_trace(std::span<const std::vector<double>> iterates);

struct PrintedNumber;
/// Works out each line's `rounding` from how its values were printed, which is given in order.
void set_rounding(StudentTrace& trace, std::span<const PrintedNumber* const> numbers);

/// The first of the sweeps from 1 to `last` that the trace lacks.
std::optional<int> first_missing(const StudentTrace& trace, int last);

/// "10 sweeps, one to a line, from line 3"
std::string describe_reading(const StudentTrace& trace);

}  // namespace sweeplab
