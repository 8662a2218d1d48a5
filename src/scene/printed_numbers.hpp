#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/errors.hpp"

// The numbers in a text that a program printed or a spreadsheet saved, and the words around them.
namespace sweeplab {

/// A word, taken apart: "c[3]" and "C_3" both have the stem "c" and the index 3.
struct Label {
  std::string stem;
  int index = -1;
};
Label label_of(std::string_view word);

struct PrintedNumber {
  double value = 0;  ///< NaN for "nan" and "inf" alike.
  int line = 0;      ///< Its place in `lines`.
  int column = 0;    ///< In bytes.
  int label = 0;     ///< The last word before it, as a place in `labels`.
  bool label_is_on_its_line = false;

  bool ends_list = false;   ///< A ], a } or a ; comes before the next number.
  bool ends_tuple = false;  ///< A ) does.

  char mark = 0;           ///< Its decimal point or comma, if it has one.
  bool is_whole = false;   ///< Whether it is written as an integer.
  bool is_padded = false;  ///< Whether its digits were printed to a width, with any zeros kept.
  int last_place = 0;      ///< The power of ten of its last digit.
  int digits = 0;          ///< Significant ones.
};

struct PrintedLine {
  int number = 0;  ///< In the file, from 1.
  std::string text;
  int first = 0;  ///< Its first place in `numbers`.
  int count = 0;
  int words = 0;

  bool is_mostly_numbers() const { return count > words; }
};

struct PrintedText {
  std::vector<PrintedLine> lines;  ///< Those with a number or a word.
  std::vector<PrintedNumber> numbers;
  std::vector<Label> labels{{}};

  /// Whether a line's numbers are 0, 1, 2… or 1, 2, 3…, as over columns that have no names.
  bool counts_up(const PrintedLine& line) const;
};

/// One scan, or two if "1,5" could be one number or a pair. `name` is for errors.
/// Throws InputError.
std::vector<PrintedText> scan_numbers(std::string_view text, std::string_view name);

}  // namespace sweeplab
