#include "view/figure/thumbnail.hpp"

#include "base/text.hpp"
#include "view/figure/picture.hpp"
#include "view/plot/set_formula.hpp"

namespace sweeplab {
namespace {

void draw_matrix_of(Canvas& canvas, const Lane& lane) {
  std::vector<std::string> rows;
  for (const Value& row : lane.scene().section("matrix")["A"].items) {
    std::vector<std::string> cells;
    cells.reserve(row.items.size());
    for (const Value& cell : row.items) cells.push_back(math_number(cell.number));
    rows.push_back(joined(cells, " & "));
  }
  const Formula matrix =
      read_formula(R"(\begin{bmatrix})" + joined(rows, R"( \\ )") + R"(\end{bmatrix})");
  set_formula(canvas.look, matrix, Type::body)
      .draw_level(canvas, canvas.area().centre(), Type::body, canvas.theme().lanes[0],
                  Align::centre);
}

}  // namespace

Canvas draw_thumbnail(const Lane& lane, const Look& look, Vec2 size) {
  const Content content = lane.world().content;
  Canvas canvas(content == Content::matrix ? look : look.zoomed(0.55), {{}, size});
  if (content == Content::matrix) {
    draw_matrix_of(canvas, lane);
    return canvas;
  }
  const State* start = &lane.start;
  const Camera camera = fit_camera({&start, 1}, orbit_of(lane.scene()));
  const Shot shot{.setup = &lane,
                  .colour = look.theme.lanes[0],
                  .state = lane.start,
                  .place = solve_start,
                  .labels_masses = false};
  if (content == Content::objects)
    draw_bodies(canvas, Viewport(camera, canvas.area()), shot, {});
  else
    draw_force_bars(canvas, Viewport(camera, {{0.36 * size.x, 0}, size}), shot, {}, {});
  return canvas;
}

}  // namespace sweeplab
