#pragma once

#include <functional>
#include <optional>

#include "view/plot/canvas.hpp"

namespace sweeplab {

/// Numbers under headings. A matrix's columns come first, and then any vectors.
struct NumberTable {
  struct Column {
    std::string head;  ///< Marked up.
    std::vector<std::string> cells;
    std::vector<Colour> tints = {};  ///< Only a matrix has them.
    bool faint = false;
  };
  std::string matrix_name = {};  ///< Marked up.
  std::string corner = {};
  std::vector<std::string> row_heads;
  std::vector<Column> columns = {};
  int current_row = -1;
  int hovered_row = -1;
  int current_column = -1;
  bool is_marked_up = false;     ///< Whether the row heads and the cells are too.
  std::vector<int> groups = {};  ///< Of each row, to colour its head.

  /// Tints each entry by its sign and its size.
  void add_matrix(const Theme& theme, std::span<const std::string> heads,
                  const std::function<double(int, int)>& entry, int digits = 3);
  void add_vector(std::string head, const std::function<double(int)>& entry, int digits = 3);
};

struct DrawnTable {
  double height = 0;
  int row_at_pointer = -1;
  bool cramped = false;  ///< It needed the smallest type, or more than one band.
};

/// Every number is always shown: columns that do not fit carry on in a band below.
DrawnTable draw_table(Canvas& canvas, Vec2 corner, double room, const NumberTable& table,
                      std::optional<Vec2> pointer);

/// The first of `shown` consecutive indices that keep `wanted` in the middle.
int window_start(int wanted, int shown, int size);

}  // namespace sweeplab
