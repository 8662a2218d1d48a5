#include "view/records/rows/system_figure.hpp"

#include "base/text.hpp"
#include "physics/constraints/jacobian.hpp"
#include "physics/world/measures.hpp"

namespace sweeplab {
namespace {

constexpr int most_listed_rows = 12;
constexpr int most_mapped_rows = 64;

/// The matrix on show.
struct Grid {
  int columns = 0;
  std::function<double(int, int)> entry;
  std::string name;
};

Grid grid_of(const Shot& shot, SystemTab tab) {
  const Problem& problem = *shot.rows.problem;
  if (tab == SystemTab::impulses) return {};
  if (tab == SystemTab::matrix || !problem.has_bodies())
    return {problem.size(), [&](int i, int j) { return problem.entry(i, j); }, "A"};
  const State& state = shot.record->before;
  const auto freedoms = degrees_of_freedom(*state.world);
  return {count(freedoms),
          [&, freedoms, tab](int i, int j) {
            const Row& row = problem.rows[i];
            const double scale =
                tab == SystemTab::unscaled_jacobian
                    ? source_of(row, state, shot.rows_record->contacts).written_scale
                    : 1;
            return jacobian_entry(row, freedoms[j]) * scale;
          },
          "J"};
}

Colour cell_colour(const Theme& theme, double value, double largest) {
  if (std::abs(value) <= 1e-12 * largest) return theme.paper;
  return theme.paper.towards(theme.lanes[value > 0 ? 0 : 1],
                             0.14 + 0.22 * std::min(1.0, std::abs(value) / largest));
}

double largest_entry(const Grid& grid, int rows) {
  double largest = 1e-300;
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < grid.columns; ++j) largest = std::max(largest, std::abs(grid.entry(i, j)));
  return largest;
}

/// A heat map of the matrix or, if it is large, the places where it is not zero.
DrawnTable draw_map(Canvas& canvas, const Shot& shot, const Grid& grid,
                    std::optional<Vec2> pointer) {
  const Look& look = canvas.look;
  const Problem& problem = *shot.rows.problem;
  const int rows = problem.size();
  const double height =
      std::min(canvas.area().size().x * std::min(1.0, 1.0 * rows / grid.columns), look.px(190));
  const Vec2 cell{std::min(canvas.area().size().x - 2, height * grid.columns / rows) / grid.columns,
                  height / rows};
  const Vec2 corner{canvas.area().centre().x - cell.x * grid.columns / 2, canvas.area().low.y + 1};
  const Bounds frame{corner, corner + Vec2{cell.x * grid.columns, height}};
  const auto paint = [&](double i, double j, Colour colour) {
    const Vec2 at = corner + Vec2{j * cell.x, i * cell.y};
    canvas.fill(Bounds{at, at + Vec2{std::max(1.5, cell.x), std::max(1.5, cell.y)}}, colour);
  };
  canvas.fill(frame, look.theme.paper);
  for (const int row : {shot.hovered_row, shot.current_row})
    if (row >= 0 && row < rows)
      canvas.fill(Bounds{{frame.low.x - look.px(8), corner.y + row * cell.y - 1},
                         {frame.high.x + look.px(8), corner.y + (row + 1) * cell.y + 1}},
                  look.theme.light);

  if (rows <= most_mapped_rows && grid.columns <= 4 * most_mapped_rows) {
    const double largest = largest_entry(grid, rows);
    for (int i = 0; i < rows; ++i)
      for (int j = 0; j < grid.columns; ++j)
        if (const double value = grid.entry(i, j); std::abs(value) > 1e-12 * largest)
          paint(i, j,
                look.theme.lanes[value > 0 ? 0 : 1].faded(0.25 + 0.75 * std::abs(value) / largest));
  } else if (grid.name == "A") {
    if (shot.rows_record->pattern.empty())
      canvas.message(frame, "Too large to draw", look.theme.faint);
    for (const Bounds& strip : shot.rows_record->pattern)
      canvas.fill(Bounds{corner + cell.y * strip.low, corner + cell.y * strip.high},
                  look.theme.ink);
  } else {
    const double columns_a_body = 1.0 * grid.columns / count(problem.inverse_masses);
    for (int i = 0; i < rows; i += 1 + rows / 1000)
      for (const int body : {problem.rows[i].first, problem.rows[i].second})
        if (problem.inverse_masses[body].linear > 0)
          paint(i, body * columns_a_body, look.theme.ink);
  }
  canvas.polyline(loop_around(frame), look.theme.rule, 1);
  canvas.text({canvas.area().centre().x, frame.high.y + look.px(13)},
              fmt::format("{}: {} × {}", grid.name, rows, grid.columns), Type::small,
              look.theme.faint, Align::centre);
  return {height + look.px(28),
          pointer && frame.contains(*pointer)
              ? std::min(rows - 1, static_cast<int>((pointer->y - corner.y) / cell.y))
              : -1};
}

/// The entries of a small matrix as coloured cells. They are printed only if all of them fit to
/// within 2%; otherwise the colours speak alone.
void draw_entries(Canvas& canvas, const Grid& grid, int rows, Vec2 corner, Vec2 cell, Type type) {
  const Look& look = canvas.look;
  const double largest = largest_entry(grid, rows);
  std::vector<std::pair<Vec2, std::string>> labels;
  bool legible = true;
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < grid.columns; ++j) {
      const double value = grid.entry(i, j);
      const Vec2 at = corner + Vec2{j * cell.x, i * cell.y};
      const Bounds box =
          Bounds{at + Vec2{0, look.px(2)}, at + cell - Vec2{0, look.px(2)}}.grown(-1);
      canvas.fill(box, cell_colour(look.theme, value, largest));
      const std::string text =
          fitting_number(look, value, type, std::min(cell.x - look.px(2), look.px(54)));
      legible =
          legible && look.width(text, type) < cell.x + 1 &&
          std::abs(parse_number(text).value_or(infinity) - value) <= 0.02 * std::abs(value) + 1e-10;
      labels.emplace_back(box.centre(), text);
    }
  if (!legible) return;
  for (const auto& [at, text] : labels)
    canvas.text(at, text, type, text == "0" ? look.theme.faint : look.theme.ink, Align::centre);
}

/// Row i's c, b or c*, for `vector` 0, 1 or 2.
std::string vector_entry(const Look& look, const Shot& shot, int vector, int i, double scale,
                         Type type, double room) {
  const std::optional<double> value = vector == 0   ? shot.rows.c[i]
                                      : vector == 1 ? shot.rows.problem->rows[i].b
                                                    : shot.exact().force(i);
  if (value) return fitting_number(look, scale * *value, type, room);
  return shot.exact().has_answer() ? (shot.exact().status == Status::multiple ? "many" : "?")
         : shot.hides_exact        ? "…"
                                   : "n/a";
}

/// Rows `first` onwards, each with its entries of `grid` and then its three numbers.
DrawnTable draw_list(Canvas& canvas, const Shot& shot, const Grid& grid, SystemTab tab, double top,
                     int first, int rows, std::optional<Vec2> pointer) {
  const Look& look = canvas.look;
  const bool impulses = tab == SystemTab::impulses;
  const double left = canvas.area().low.x + look.px(6);
  const double width = canvas.area().size().x - look.px(12);
  const int vectors = grid.name == "J" ? 1 : 3;
  const double vector_width = grid.columns == 0 ? width / 3.7
                                                : std::max(look.px(rows > 3 ? 50 : 58),
                                                           width / (grid.columns * 0.8 + vectors));
  const double cell = (width - vectors * vector_width) / std::max(1, grid.columns);
  const double pitch = look.px(rows <= 4 ? 44 : rows <= 8 ? 30 : 24);
  const Type type = rows <= 3 ? Type::body : Type::small;
  const auto vector_x = [&](int v) { return left + width - (vectors - v - 0.5) * vector_width; };

  const std::array names{impulses ? "λ = h c" : "c", impulses ? "h b" : "b",
                         impulses ? "λ*" : "c*"};
  canvas.text({left + cell * std::max(1, grid.columns) / 2, top + look.px(10)},
              grid.columns > 0 ? grid.name : "row", Type::body, look.theme.faint, Align::centre);
  for (int v = 0; v < vectors; ++v)
    canvas.text({vector_x(v), top + look.px(10)}, names[v], Type::body, look.theme.faint,
                Align::centre);

  const double scale = impulses ? shot.setup->settings.h : 1;
  DrawnTable drawn{look.px(26) + rows * pitch, -1};
  for (int i = first; i < first + rows; ++i) {
    const double y = top + look.px(26) + (i - first + 0.5) * pitch;
    const Bounds band{{canvas.area().low.x, y - pitch / 2}, {canvas.area().high.x, y + pitch / 2}};
    if (i == shot.current_row || i == shot.hovered_row)
      canvas.fill(band, look.theme.light.faded(i == shot.current_row ? 1 : 0.55));
    if (pointer && band.contains(*pointer)) drawn.row_at_pointer = i;
    if (grid.columns == 0)
      canvas.text({left + cell / 2, y}, std::to_string(i), type, look.theme.faint, Align::centre);
    for (int v = 0; v < vectors; ++v) {
      const Type own = v == 0 && i == shot.current_row && rows <= 3 ? Type::bold : type;
      canvas.text({vector_x(v), y},
                  vector_entry(look, shot, v, i, scale, own, vector_width - look.px(8)), own,
                  v == 2 ? look.theme.faint : look.theme.ink, Align::centre);
    }
  }
  draw_entries(canvas, grid, rows, {left, top + look.px(26)}, {cell, pitch},
               cell > look.px(40) ? type : Type::small);
  return drawn;
}

}  // namespace

DrawnTable draw_system(Canvas& canvas, const Shot& shot, SystemTab tab,
                       std::optional<Vec2> pointer) {
  const int rows = shot.rows.problem->size();
  const Grid grid = grid_of(shot, tab);
  const double top = canvas.area().low.y;
  if (rows <= most_listed_rows && grid.columns <= 2 * most_listed_rows)
    return draw_list(canvas, shot, grid, tab, top, 0, rows, pointer);
  const DrawnTable map = grid.columns > 0 ? draw_map(canvas, shot, grid, pointer) : DrawnTable{};
  const int shown = std::min(rows, 5);
  const DrawnTable list = draw_list(
      canvas, shot, {}, tab, top + map.height,
      window_start(map.row_at_pointer >= 0 ? map.row_at_pointer : shot.current_row, shown, rows),
      shown, pointer);
  return {map.height + list.height, std::max(map.row_at_pointer, list.row_at_pointer)};
}

}  // namespace sweeplab
