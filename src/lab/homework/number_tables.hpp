#pragma once

#include <span>

#include "scene/printed_numbers.hpp"

namespace sweeplab {

/// Some of a text's numbers, as a rectangle. Each is given by its place in `PrintedText::numbers`.
struct NumberGrid {
  int width = 0;
  std::vector<int> cells;
  /// The numbers labelled "sweep" or the like, if the text has those apart from these.
  std::vector<int> counters = {};
  bool is_wrapped = false;  ///< Whether a row took several lines or lists.

  int height() const { return static_cast<int>(cells.size()) / width; }
  int at(int row, int column) const { return cells[row * width + column]; }
  NumberGrid transposed() const;
};

/// A line may have this many columns besides the forces: a sweep, a row, an error and a residual.
inline constexpr int most_other_columns = 4;

/// Every rectangle that a text's numbers form, with `forces` along one of its sides.
///
/// A number's label is the word before it, or the heading above it. Numbers with the same label
/// belong together, which sets "Done after 10 sweeps" and "error = 0.1" apart from the forces. They
/// are then cut into equal rows: by their labels' indices, or where lines or brackets end.
std::vector<NumberGrid> find_grids(const PrintedText& printed, int forces);

/// The places, in order, of the numbers under a heading such as "sweep". They are never forces.
std::vector<int> find_headed_sweeps(const PrintedText& printed);

/// A line among those with `forces` numbers that looks like one of them, but is not; or null.
const PrintedLine* find_damaged_line(const PrintedText& printed, int forces);

}  // namespace sweeplab
