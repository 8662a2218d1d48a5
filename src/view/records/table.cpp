#include "view/records/table.hpp"

#include <numeric>

#include "view/plot/set_prose.hpp"

namespace sweeplab {
namespace {

bool is_typeset(const NumberTable& table, std::string_view cell) {
  return table.is_marked_up && cell.find('$') != cell.npos;
}

void write_cell(Canvas& canvas, Vec2 at, const NumberTable& table, std::string_view cell, Type type,
                Colour colour) {
  if (is_typeset(table, cell))
    draw_label(canvas, at, cell, type, colour, Align::centre);
  else
    canvas.text(at, cell, type, colour, Align::centre);
}

/// The row heads' width, and then each column's.
std::vector<double> widths_of(const Look& look, const NumberTable& table, Type type) {
  const auto widest = [&](const std::string& head, std::span<const std::string> cells) {
    double width = set_label(look, head, type).width;
    for (const std::string& cell : cells)
      width = std::max(width, is_typeset(table, cell) ? set_label(look, cell, type).width
                                                      : look.width(cell, type));
    return width + 0.7 * look.em(type);
  };
  std::vector<double> widths{widest(table.corner, table.row_heads)};
  double entries = 0;
  for (const auto& column : table.columns)
    if (!column.tints.empty()) entries = std::max(entries, widest(column.head, column.cells));
  for (const auto& column : table.columns)
    widths.push_back(column.tints.empty() ? widest(column.head, column.cells) : entries);
  return widths;
}

double total_of(std::span<const double> widths) {
  return std::accumulate(widths.begin(), widths.end(), 0.0);
}

/// Widens the narrowest first, so that columns stay where they are as their numbers change.
void share_out(std::span<double> widths, double room, double widest) {
  constexpr int steps = 20;
  for (int step = steps; step > 0; --step) {
    const double least = widest * step / steps;
    double needed = 0;
    for (const double width : widths) needed += std::max(width, least);
    if (needed > room) continue;
    for (double& width : widths) width = std::max(width, least);
    return;
  }
}

/// As many of a table's columns as fit across.
struct Band {
  std::span<const NumberTable::Column> columns;
  std::span<const double> widths;
  double heads_width = 0;
  Type type = Type::body;
};

DrawnTable draw_band(Canvas& canvas, Vec2 corner, const NumberTable& table, const Band& band,
                     std::optional<Vec2> pointer) {
  const Look& look = canvas.look;
  const Theme& theme = look.theme;
  const int rows = count(table.row_heads);
  const double pitch = std::round(look.height(band.type) * (rows <= 4 ? 1.8 : 1.4));
  const double left = corner.x + band.heads_width;
  const auto in_matrix = std::ranges::count_if(
      band.columns, [](const NumberTable::Column& column) { return !column.tints.empty(); });
  const double line = 1.3 * look.height(band.type);
  const double top = corner.y + (in_matrix > 0 ? 2 : 1) * line;
  if (in_matrix > 0)
    draw_label(canvas, {left + total_of(band.widths.first(in_matrix)) / 2, corner.y + line / 2},
               table.matrix_name, Type::body, theme.ink, Align::centre);
  draw_label(canvas, {corner.x + band.heads_width / 2, top - line / 2}, table.corner, band.type,
             theme.faint, Align::centre);

  DrawnTable drawn{top + rows * pitch - corner.y};
  for (int i = 0; i < rows; ++i) {
    const Bounds strip{{corner.x, top + i * pitch},
                       {left + total_of(band.widths), top + (i + 1) * pitch}};
    if (i == table.current_row || i == table.hovered_row)
      canvas.fill(strip, theme.light.faded(i == table.current_row ? 1 : 0.55));
    if (pointer && strip.contains(*pointer)) drawn.row_at_pointer = i;
    if (!table.groups.empty())
      canvas.fill(Bounds{strip.low, {left - look.px(4), strip.high.y}}.grown(-look.px(2)),
                  theme.group(table.groups[i]));
    write_cell(canvas, {corner.x + band.heads_width / 2, strip.centre().y}, table,
               table.row_heads[i], band.type, table.groups.empty() ? theme.faint : theme.paper);
  }
  double x = left;
  for (int j = 0; j < count(band.columns); x += band.widths[j++]) {
    const NumberTable::Column& column = band.columns[j];
    const bool tinted = !column.tints.empty();
    draw_label(canvas, {x + band.widths[j] / 2, top - line / 2}, column.head, band.type,
               tinted ? theme.faint : theme.ink, Align::centre);
    for (int i = 0; i < rows; ++i) {
      const Bounds cell{{x, top + i * pitch + look.px(1)},
                        {x + band.widths[j], top + (i + 1) * pitch - look.px(1)}};
      if (tinted) canvas.fill(cell.grown(-1), column.tints[i]);
      write_cell(canvas, cell.centre(), table, column.cells[i], band.type,
                 column.faint || (tinted && column.cells[i] == "0") ? theme.faint : theme.ink);
    }
    if (&column - table.columns.data() == table.current_column)
      canvas.polyline(
          loop_around({{x, top - 0.9 * line}, {x + band.widths[j], top + rows * pitch}}),
          theme.cursor, look.stroke(2));
  }
  return drawn;
}

}  // namespace

void NumberTable::add_matrix(const Theme& theme, std::span<const std::string> heads,
                             const std::function<double(int, int)>& entry, int digits) {
  double largest = 1e-300;
  for (int i = 0; i < count(row_heads); ++i)
    for (int j = 0; j < count(heads); ++j) largest = std::max(largest, std::abs(entry(i, j)));
  for (int j = 0; j < count(heads); ++j) {
    Column& column = columns.emplace_back(Column{heads[j], {}});
    for (int i = 0; i < count(row_heads); ++i) {
      const double value = std::abs(entry(i, j)) <= 1e-12 * largest ? 0 : entry(i, j);
      column.cells.push_back(few_digits(value, digits));
      column.tints.push_back(
          theme.paper.towards(theme.lanes[value > 0 ? 0 : 1],
                              value == 0 ? 0 : 0.14 + 0.22 * std::abs(value) / largest));
    }
  }
}

void NumberTable::add_vector(std::string head, const std::function<double(int)>& entry,
                             int digits) {
  Column& column = columns.emplace_back(Column{std::move(head), {}});
  for (int i = 0; i < count(row_heads); ++i) column.cells.push_back(few_digits(entry(i), digits));
}

DrawnTable draw_table(Canvas& canvas, Vec2 corner, double room, const NumberTable& table,
                      std::optional<Vec2> pointer) {
  const Look& look = canvas.look;
  constexpr std::array types{Type::body, Type::small, Type::script};
  const auto fitting = std::ranges::find_if(
      types, [&](Type type) { return total_of(widths_of(look, table, type)) <= room; });
  const Type type = fitting != types.end() ? *fitting : Type::small;
  std::vector<double> all = widths_of(look, table, type);
  const std::span<double> widths = std::span(all).subspan(1);
  if (fitting != types.end()) {
    share_out(widths, room - all[0], look.px(84));
    corner.x += (room - total_of(all)) / 2;
  }

  DrawnTable drawn{.cramped = fitting == types.end() || type == Type::script};
  for (std::size_t first = 0, size = 1; first < widths.size(); first += size) {
    for (size = 1; first + size < widths.size(); ++size)
      if (all[0] + total_of(widths.subspan(first, size + 1)) > room + 0.01) break;
    const DrawnTable band = draw_band(
        canvas, corner + Vec2{0, drawn.height}, table,
        {std::span(table.columns).subspan(first, size), widths.subspan(first, size), all[0], type},
        pointer);
    drawn.height += band.height + look.px(4);
    drawn.row_at_pointer = std::max(drawn.row_at_pointer, band.row_at_pointer);
  }
  return drawn;
}

int window_start(int wanted, int shown, int size) {
  return std::clamp(wanted - shown / 2, 0, std::max(0, size - shown));
}

}  // namespace sweeplab
