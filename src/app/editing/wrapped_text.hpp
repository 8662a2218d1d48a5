#pragma once

#include <string_view>
#include <vector>

namespace sweeplab {

/// Code in a font of fixed width, folded so that all of it is in view. The text must outlive this.
class WrappedText {
 public:
  /// One row on the screen. A long line takes several, and all but its first are indented further.
  struct Row {
    int begin = 0;  ///< Byte offsets, without any line break.
    int end = 0;
    int line = 0;  ///< From 1.
    int indent = 0;
    bool starts_line = true;
    bool ends_line = true;
  };

  WrappedText(std::string_view text, int columns);

  const std::vector<Row>& rows() const { return rows_; }
  /// A place at a fold is at the start of the later row.
  int row_of(int place) const;
  /// In characters from the left edge.
  int column_of(const Row& row, int place) const;
  /// The nearest place to a column of a row.
  int place_at(int row, double column) const;

 private:
  void add_line(int begin, int end, int line, int columns);

  std::string_view text_;
  std::vector<Row> rows_;
};

}  // namespace sweeplab
