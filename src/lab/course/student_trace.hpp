#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sweeplab {

/// The iterates that someone's own code printed.
struct StudentTrace {
  struct Line {
    int number = 0;  ///< In the file.
    int sweep = 0;
    std::vector<double> c;
    std::vector<double> rounding;  ///< How far each may be from the value that was meant.
  };
  std::vector<Line> lines;
  bool numbered = false;  ///< Whether the file gave the sweeps. If not, they count from 0.
};

/// Reads a table of `rows` forces a line, as programs print it and spreadsheets save it.
/// `name` is for errors. Throws InputError.
StudentTrace read_student_trace(std::string_view text, std::string_view name, int rows);

}  // namespace sweeplab
