#include "view/records/rows/system_figure.hpp"

#include <utility>

#include "base/text.hpp"
#include "physics/constraints/jacobian.hpp"
#include "physics/world/measures.hpp"
#include "scene/markup/formula.hpp"

namespace sweeplab {
namespace {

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
  if (tab == SystemTab::matrix || tab == SystemTab::split)
    return {problem.size(), [&](int i, int j) { return shot.rows.entry(i, j); }, "A"};
  const Unknowns unknowns = unknowns_of(shot);
  return {unknowns.size(),
          [&, unknowns, tab](int i, int j) {
            const double scale =
                tab == SystemTab::unscaled_jacobian ? shot.describe(i).written_scale : 1;
            return unknowns.j(i, j) * scale;
          },
          "J"};
}

double largest_entry(const Grid& grid, int rows) {
  double largest = 1e-300;
  for (int i = 0; i < rows; ++i)
    for (int j = 0; j < grid.columns; ++j) largest = std::max(largest, std::abs(grid.entry(i, j)));
  return largest;
}

/// A heat map of the matrix or, if it is large, the places where it is not zero.
/// Returns the row under the pointer, or −1.
int draw_map(Canvas& canvas, const Bounds& area, const Shot& shot, const Grid& grid,
             std::optional<Vec2> pointer) {
  const Look& look = canvas.look;
  const Problem& problem = *shot.rows.problem;
  const int rows = problem.size();
  const double side =
      std::min((area.size().x - look.px(18)) / grid.columns, (area.size().y - look.px(28)) / rows);
  const Vec2 cell{side, side};
  const double height = side * rows;
  const Vec2 corner{area.centre().x - side * grid.columns / 2, area.low.y + 1};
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
    if (shot.solve().pattern.empty()) canvas.message(frame, "Too large to draw", look.theme.faint);
    for (const Bounds& strip : shot.solve().pattern)
      canvas.fill(Bounds{corner + cell.y * strip.low, corner + cell.y * strip.high},
                  look.theme.ink);
  } else if (shot.trees() != nullptr) {
    const int stride = std::max(1, static_cast<int>(1.5 / side));
    for (int i = 0; i < rows; i += stride)
      for (int j = 0; j < grid.columns; j += stride)
        if (grid.entry(i, j) != 0) paint(i, j, look.theme.ink);
  } else {
    const Incidence moved = rigid_rows(problem).incidence();
    const double columns_a_body = 1.0 * grid.columns / moved.bodies;
    for (int i = 0; i < rows; i += 1 + rows / 1000)
      for (const int body : moved.of_row(i)) paint(i, body * columns_a_body, look.theme.ink);
  }
  for (int i = 0; i < count(shot.groups()); i += 1 + rows / 400)
    canvas.fill(Bounds{{frame.low.x - look.px(7), corner.y + i * cell.y},
                       {frame.low.x - look.px(1), corner.y + i * cell.y + std::max(1.0, cell.y)}},
                look.theme.group(shot.groups()[i]));
  canvas.polyline(loop_around(frame), look.theme.rule, 1);
  canvas.text({area.centre().x, frame.high.y + look.px(13)},
              fmt::format("{}: {} × {}", grid.name, rows, grid.columns), Type::small,
              look.theme.faint, Align::centre);
  return pointer && frame.contains(*pointer)
             ? std::min(rows - 1, static_cast<int>((pointer->y - corner.y) / cell.y))
             : -1;
}

void add_grid(NumberTable& table, const Theme& theme, const Shot& shot, const Grid& grid,
              SystemTab tab) {
  table.matrix_name = "$" + grid.name + "$";
  std::vector<std::string> numbers(grid.columns);
  for (int j = 0; j < grid.columns; ++j) numbers[j] = std::to_string(j);
  table.add_matrix(theme, grid.name == "J" ? unknowns_of(shot).names() : numbers, grid.entry);
  if (tab != SystemTab::split) return;
  table.matrix_name = "$D + L + U$";
  for (int j = 0; j < grid.columns; ++j)
    for (int i = 0; i < grid.columns; ++i)
      table.columns[j].tints[i] = theme.paper.towards(theme.lanes[i == j ? 0 : i > j ? 2 : 1], 0.3);
}

double unless_rounding(const Shot& shot, double force) {
  return std::abs(force) < 1e-10 * max_abs(shot.rows.c) ? 0 : force;
}

std::string exact_entry(const Shot& shot, int i, double scale) {
  if (const auto force = shot.exact().force(i))
    return few_digits(scale * unless_rounding(shot, *force));
  if (shot.exact().has_answer()) return shot.exact().status == Status::multiple ? "many" : "?";
  return shot.hides_exact ? "…" : "n/a";
}

void add_vectors(NumberTable& table, const Shot& shot, SystemTab tab, int first) {
  const auto force = [&](int i) { return unless_rounding(shot, shot.rows.c[first + i]); };
  const double h = shot.setup->settings.h;
  table.add_vector(shot.shows_split() ? "push" : "$c$", force, 4);
  if (tab == SystemTab::jacobian || tab == SystemTab::unscaled_jacobian) return;
  const bool impulses = tab == SystemTab::impulses;
  if (impulses) {
    table.add_vector("$λ = h c$", [&](int i) { return h * force(i); });
  } else {
    double rounding = 0;
    for (const RowCondition& row : shot.rows.problem->rows)
      rounding = std::max(rounding, 1e-9 * std::abs(row.b));
    const auto tidy = [&](double value) { return std::abs(value) < rounding ? 0 : value; };
    table.add_vector("$b$", [&](int i) { return tidy(shot.rows.problem->rows[first + i].b); }, 4);
    table.add_vector("$w$", [&](int i) { return tidy(shot.rows.residual(first + i)); }, 4);
  }
  NumberTable::Column exact{shot.shows_split() ? "exact"
                            : impulses         ? "$h c^*$"
                                               : "$c^*$",
                            {},
                            {},
                            true};
  for (int i = 0; i < count(table.row_heads); ++i)
    exact.cells.push_back(exact_entry(shot, first + i, impulses ? h : 1));
  table.columns.push_back(std::move(exact));
}

/// In body coordinates M is diagonal, but for the inertia tensors of space, so only a small one is
/// worth writing out in full.
void write_masses(Sheet& sheet, const Shot& shot) {
  constexpr int most_in_full = 6;
  const auto freedoms = degrees_of_freedom(*shot.record->before.world);
  const Unknowns unknowns = unknowns_of(shot);
  const auto mass = [&](int i) { return unknowns.masses(i)[i]; };
  NumberTable table{.row_heads = unknowns.names()};
  table.row_heads.resize(std::min(count(freedoms), most_listed_rows));
  if (count(freedoms) <= most_in_full) {
    table.matrix_name = "$M$";
    const auto entry = [&](int i, int j) {
      const double value = unknowns.masses(i)[j];
      return std::abs(value) < 1e-9 * std::min(mass(i), mass(j)) ? 0 : value;
    };
    table.add_matrix(sheet.look().theme, table.row_heads, entry, 4);
  } else {
    table.add_vector("$M_{ii}$", mass, 4);
  }
  const bool is_in_space = shot.record->before.is_in_space();
  if (!is_in_space) table.add_vector("$1 / M_{ii}$", [&](int i) { return 1 / mass(i); }, 4);
  sheet.table(table);
  const bool turns =
      std::ranges::count(freedoms, is_in_space ? 3 : 2, &std::pair<int, int>::second) > 0;
  sheet.note(fmt::format(
      "Masses are in kg{}{}",
      !turns        ? ". Every entry off the diagonal is zero."
      : is_in_space ? ". A body's three angles have its inertia tensor, in kg m² and in the "
                      "world's axes, which may have entries off the diagonal."
                    : ", and each angle has its moment of inertia, in kg m². Every entry off the "
                      "diagonal is zero.",
      count(freedoms) > most_listed_rows
          ? fmt::format(" These are the first of {}.", freedoms.size())
          : ""));
}

}  // namespace

NumberTable table_of_rows(const Shot& shot, int first, int rows) {
  NumberTable table{.corner = "row",
                    .row_heads = {},
                    .current_row = shot.current_row - first,
                    .hovered_row = shot.hovered_row - first};
  for (int i = first; i < first + rows; ++i) {
    const RowName name = shot.names_rows() ? shot.describe(i).name : RowName{};
    table.row_heads.push_back(fmt::format("{}{}{}{}", i, name.text.empty() ? "" : " ", name.text,
                                          name.is_torque ? ", N·m" : ""));
    if (!shot.groups().empty()) table.groups.push_back(shot.groups()[i]);
  }
  return table;
}

void write_system(Sheet& sheet, const Shot& shot, SystemTab tab, const Inspector& inspector) {
  const int rows = shot.rows.problem->size();
  if (tab == SystemTab::masses)
    return shot.trees() != nullptr ? write_joint_masses(sheet, shot) : write_masses(sheet, shot);
  if (rows == 0 && shot.trees() != nullptr)
    return sheet.note("With no rows, there is nothing to solve.");
  if (rows == 0) return sheet.note("Nothing touches in this frame, so there are no rows.");
  const Grid grid = grid_of(shot, tab);
  const bool listed = rows <= most_listed_rows && grid.columns <= 2 * most_listed_rows;
  int pointed = -1;
  if (!listed && grid.columns > 0) {
    sheet.figure(std::min(sheet.is_slide() ? 300.0 : 218.0,
                          28 + sheet.width() / sheet.look().scale * rows / grid.columns),
                 [&](Canvas& canvas, const Bounds& area) {
                   pointed = draw_map(canvas, area, shot, grid, sheet.pointer());
                 });
    inspector.hovered_row = std::max(inspector.hovered_row, pointed);
    if (sheet.is_slide()) return;
  }

  const int shown = listed ? rows : std::min(rows, 5);
  const int first = window_start(pointed >= 0 ? pointed : shot.current_row, shown, rows);
  NumberTable table = table_of_rows(shot, first, shown);
  if (listed && grid.columns > 0) add_grid(table, sheet.look().theme, shot, grid, tab);
  // On a slide about J, the forces are still to come.
  if (grid.name != "J" || !sheet.is_slide() || shot.place.iteration > 0)
    add_vectors(table, shot, tab, first);
  if (const int row = sheet.table(table); row >= 0) pointed = first + row;
  inspector.hovered_row = std::max(inspector.hovered_row, pointed);
}

}  // namespace sweeplab
