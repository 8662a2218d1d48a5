#include "base/text.hpp"
#include "scene/markup/formula.hpp"
#include "view/figure/picture.hpp"
#include "view/figure/velocities.hpp"

namespace sweeplab {
namespace {

/// Where each row's bar goes, and how much room there is.
struct BarLayout {
  std::vector<double> heights;  // In pixels.
  double left = 0;
  double right = 0;
  double spacing = 0;

  /// Where rows are closer than a pixel, one stands for its neighbours.
  int rows_a_bar() const { return static_cast<int>(std::clamp(std::ceil(1 / spacing), 1.0, 1e6)); }
};

/// The load model has no motion, so each contact is drawn squashed by the load that it lacks.
std::vector<double> illustrated_bottoms(const Shot& shot) {
  std::vector<double> bottoms;
  double sag = 0;
  for (int j = 0; j + 1 < count(shot.state.bodies); ++j) {
    const Reference* exact = shot.has_rows() ? &shot.exact() : nullptr;
    if (shot.setup->world().content == Content::load_column && exact != nullptr &&
        exact->has_answer() && exact->c[0] > 0)
      sag += 0.12 * std::clamp((exact->c[j] - shot.rows.c[j]) / exact->c[0], 0.0, 1.0);
    bottoms.push_back(shot.state.bodies[j + 1].position.y - 0.5 - sag);
  }
  return bottoms;
}

void annotate_load_column(Canvas& canvas, const Viewport& viewport, const Shot& shot,
                          const BarLayout& layout, bool sags) {
  const Look& look = canvas.look;
  const Bounds& area = viewport.area;
  const auto note = [&](double y, const std::string& text, double room) {
    canvas.text({area.high.x, y}, look.fitted(text, Type::small, room), Type::small,
                look.theme.faint, Align::right);
  };
  if (const std::optional<int> needed = shot.forces().sweeps_to_exact;
      needed && !shot.hides_exact && layout.heights.back() > area.low.y + look.px(64)) {
    const std::string progress =
        shot.place.iteration > *needed
            ? fmt::format("only {} needed", *needed)
            : fmt::format("sweep {} of {} needed", shot.place.iteration, *needed);
    const double room = layout.right - layout.left;
    const bool fits = look.width(progress, Type::small) < room && layout.spacing > look.px(70);
    note(area.low.y + look.px(10), fits ? progress : replaced(progress, "sweep ", ""), room);
  }
  // Where a line under the lane leaves no room below the ground, this is written on it.
  const double floor = viewport.pixel(Vec2{}).y;
  const bool has_room = shot.warning.empty() || floor + look.px(32) < area.high.y;
  if (sags)
    note(has_room ? std::min(floor + look.px(24), area.high.y + look.px(2)) : floor + look.px(7),
         "the sag is an illustration", area.size().x);
}

/// It is behind the column, and shows on both sides of the top box.
void draw_shelf(Canvas& canvas, const Shot& shot, const Bounds& top_face, double side) {
  const Look& look = canvas.look;
  const double y = top_face.low.y;
  const int row = count(shot.state.bodies) - 1;
  const double reach = look.px(12);
  for (const double x : {top_face.low.x - reach, top_face.high.x}) {
    if (row == shot.current_row || row == shot.hovered_row)
      canvas.dot({x + reach / 2, y}, std::clamp(side / 3, look.px(7), look.px(17)),
                 look.theme.light);
    canvas.fill(Bounds{{x, y}, {x + reach, y + std::min(look.px(9), side / 3)}}, look.theme.ground);
    canvas.line({x, y}, {x + reach, y}, look.theme.ink, look.stroke(2.4));
  }
}

BarLayout draw_column(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer) {
  const Look& look = canvas.look;
  const std::vector<double> bottoms = illustrated_bottoms(shot);
  const double side = viewport.scale;
  const double left = pixel_in_column(look, viewport, shot, {-0.5, 0}).x;
  const double width = pixel_in_column(look, viewport, shot, {0.5, 0}).x - left;
  const double floor = viewport.pixel(Vec2{}).y;
  if (layer.index == 0) {
    canvas.fill(Bounds{{viewport.area.low.x, floor}, {viewport.area.high.x, floor + look.px(13)}},
                look.theme.ground);
    canvas.line({viewport.area.low.x, floor}, {viewport.area.high.x, floor}, look.theme.ink,
                look.stroke(1.6));
  }
  BarLayout layout{{},
                   left + width + look.px(viewport.area.size().x > look.px(330) ? 26 : 14),
                   viewport.area.high.x - look.px(4),
                   side};
  for (int j = 0; j < count(bottoms); ++j) {
    const double y = viewport.pixel(Vec2{0, bottoms[j]}).y;
    layout.heights.push_back(viewport.pixel(Vec2{0, static_cast<double>(j)}).y);
    if (j % layout.rows_a_bar() != 0) continue;
    const Bounds box{{left, y - side * layout.rows_a_bar()}, {left + width, y}};
    canvas.fill(box, j + 1 == shot.solved_body ? look.theme.light : shot.colour.faded(0.16));
    if (side > 2.5)
      canvas.polyline(loop_around(box), shot.colour,
                      std::clamp(side / 8, 0.7, std::max(1.0, look.stroke(2.4))));
    if (layer.index > 0 || side <= look.px(26) || shot.phase != StepPhase::none) continue;
    const std::string mass = with_unit(shot.state.world->bodies[j + 1].mass, "kg", 4);
    if (look.width(mass, Type::small) < width - 4)
      canvas.text(box.centre(), mass, Type::small, look.theme.faint, Align::centre);
  }
  if (const std::optional<double> shelf = shot.setup->world().shelf) {
    const double y = viewport.pixel(Vec2{0, *shelf}).y;
    draw_shelf(canvas, shot, {{left, y}, {left + width, y}}, side);
    layout.heights.push_back(viewport.pixel(Vec2{0, 1.0 * count(bottoms)}).y);
  }
  for (int j = 0; j < count(bottoms); ++j) {
    const Vec2 contact{left + width / 2, viewport.pixel(Vec2{0, bottoms[j]}).y};
    if (j == shot.current_row || j == shot.hovered_row)
      canvas.dot(contact, std::clamp(side / 3, look.px(7), look.px(17)),
                 look.theme.light.faded(j == shot.current_row ? 1 : 0.6));
    if (j < count(shot.groups()))
      draw_group_badge(canvas, contact, std::clamp(side / 4, 1.5, look.px(13)), shot, j);
    else if (side > 14)
      canvas.dot(contact, std::min(look.stroke(6), side / 8), look.theme.ink);
  }
  Viewport of_arrows = viewport;
  of_arrows.scale = std::min(side, 1.2 * width);
  draw_step_phase(canvas, of_arrows, shot, [&](int body) {
    return Vec2{left + width / 2, viewport.pixel(shot.state.bodies[body].position).y};
  });
  if (shot.setup->world().content == Content::load_column && shot.has_rows() && layer.of == 1)
    annotate_load_column(canvas, viewport, shot, layout,
                         bottoms.back() < count(bottoms) - 1 - 1e-9);
  return layout;
}

BarLayout list_rows(const Look& look, const Bounds& area, int rows) {
  BarLayout layout{{},
                   area.low.x + look.px(10),
                   area.high.x - look.px(10),
                   std::min(look.px(90), area.size().y / (rows + 0.5))};
  for (int i = 0; i < rows; ++i)
    layout.heights.push_back(area.centre().y + (i + 0.8 - rows / 2.0) * layout.spacing);
  return layout;
}

/// The forces at the two ends of the bars' axis.
std::pair<double, double> force_range(const Shot& shot) {
  double least = 0;
  double most = 1e-12;
  for (int i = 0; i < count(shot.rows.c); ++i)
    for (const double value : {shot.rows.c[i], shot.exact().force(i).value_or(0)})
      if (std::isfinite(value)) std::tie(least, most) = std::minmax({least, most, value});
  // The bars keep their scale while c* is hidden, and so give little away.
  if (shot.hides_exact)
    for (const double value : shot.forces().reference.c) most = std::max(most, value);
  return {least, most};
}

/// The part of c*_i that holds the weight.
std::optional<double> weight_in(const Shot& shot, int i) {
  const std::optional<ForceShares>& shares = shot.forces().shares;
  return shares && !shot.hides_exact && !shot.shows_split() ? shares->at_rest.force(i)
                                                            : std::nullopt;
}

void explain_tint(Canvas& canvas, const Viewport& viewport, const Shot& shot) {
  const Look& look = canvas.look;
  const std::optional<double> weight = weight_in(shot, 0);
  if (viewport.area.size().y < look.px(200)) return;  // It would cover the top bar.
  if (!weight || !(shot.exact().force(0) > 1.005 * *weight)) return;
  const ForceShares& shares = shot.forces().shares.value_or(ForceShares{});
  const auto lines = look.wrapped(
      shares.motion > 0.1 * shares.correction ? "beyond the weight" : "would undo the overlap",
      Type::small, 0.55 * viewport.area.size().x);
  const Vec2 right{viewport.area.high.x - look.px(4), viewport.area.low.y + look.px(10)};
  double width = 0;
  for (int i = 0; i < count(lines); ++i)
    width = std::max(width, canvas.text(right + Vec2{0, look.px(18) * i}, lines[i], Type::small,
                                        look.theme.faint, Align::right));
  const Vec2 swatch = right - Vec2{width + look.px(12), 0};
  canvas.fill(Bounds{swatch, swatch}.grown(look.px(7)), look.theme.light);
}

/// The fullest label that fits. What is tiny beside `most` counts as 0.
std::string bar_label(const Look& look, const Shot& shot, int i, Type type, double room,
                      double most) {
  const bool roomy = type != Type::small;
  // A force that holds its share of the weight is not one that falls short.
  const bool is_weight = shot.holds_weight && !shot.stepping;
  const std::optional<double> exact = is_weight ? std::nullopt : shot.exact().force(i);
  const auto shown = [&](double value, int digits) {
    if (std::abs(value) < 1e-6 * most) value = 0;
    return digits < 4 ? rounded(value, digits) : few_digits(value, digits);
  };
  std::string label;
  for (const int digits : {2, 3, 4}) {
    const std::string longer =
        fmt::format("{} = {}{}{}", subscripted("c", i), shown(shot.rows.c[i], std::max(3, digits)),
                    exact && digits > 2 && roomy ? " of " + shown(*exact, digits) : "",
                    shot.setup->world().is_column() && (roomy || digits > 2) ? " N" : "");
    if (label.empty() || (look.width(longer, type) < room && (roomy || digits < 4))) label = longer;
  }
  const bool is_shelf = shot.setup->world().shelf && i + 1 == count(shot.state.bodies);
  const std::string told = label + (is_shelf ? ", the shelf" : ", the weight");
  return (is_weight || is_shelf) && roomy && look.width(told, type) < room ? told : label;
}

// Labels sit over their bars while there is room; then they move beside them, and thin out.
void draw_bars(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer,
               const BarLayout& layout) {
  const Look& look = canvas.look;
  const bool column = shot.setup->world().is_column();
  const bool roomy = layout.spacing > look.px(44);
  const int each = layout.rows_a_bar();
  const double label_width =
      roomy || layer.of > 1 ? 0 : std::min(look.px(135), 0.62 * (layout.right - layout.left));
  const double thickness = std::min(look.px(16), layout.spacing * (roomy       ? 0.3
                                                                   : each == 1 ? 0.8
                                                                               : each));
  const int stride = roomy ? 1
                           : each * static_cast<int>(std::min(
                                        1e3, std::ceil(look.px(30) / (each * layout.spacing))));
  const std::pair range = force_range(shot);
  const auto bar = [&](double from, double to, double top, double bottom) {
    const double left = layout.left + label_width;
    const double scale = (layout.right - left) / (range.second - range.first);
    return Bounds{{left + scale * (std::min(from, to) - range.first), top},
                  {left + scale * (std::max(from, to) - range.first), bottom}};
  };

  for (int i = 0; i < count(shot.rows.c); i += each) {
    const double c = shot.rows.c[i];
    const std::optional<double> exact = shot.exact().force(i);
    const double bottom = layout.heights[i] - (roomy ? look.px(6) : 0);
    const double top = bottom - thickness;
    const auto stands_for = [&](int row) { return row >= i && row < i + each; };
    const bool lit = stands_for(shot.current_row) || stands_for(shot.hovered_row);
    if (lit && !column)
      canvas.fill(
          Bounds{{layout.left, top - (roomy ? look.px(26) : 0)}, {layout.right, bottom}}.grown(
              look.px(5)),
          look.theme.light.faded(0.7));
    if (const Bounds zero = bar(0, 0, top - look.px(4), bottom + look.px(4)); range.first < 0)
      canvas.line(zero.low, zero.high, look.theme.ink, look.stroke(2));
    const double slice = thickness / layer.of;
    const Colour colour =
        shot.groups().empty() || layer.of > 1 ? shot.colour : look.theme.group(shot.groups()[i]);
    canvas.fill(bar(0, c, top + layer.index * slice, top + (layer.index + 1) * slice),
                lit && !roomy ? look.theme.cursor
                : c < 0       ? colour.faded(0.45)
                              : colour);
    // What c* needs beyond the weight is tinted, since it looks like a mistake.
    const double full = exact.value_or(c);
    const double held = layer.of == 1 ? std::min(full, weight_in(shot, i).value_or(full)) : full;
    if (full > 1.005 * held && full > c)
      canvas.fill(bar(std::max(c, held), full, top, bottom), look.theme.light);
    if (exact && roomy)
      canvas.dashed(loop_around(bar(0, *exact, top, bottom)), look.theme.faint, look.stroke(1.1));
    if (!roomy && c < held)
      canvas.fill(bar(std::max(0.0, c), held, top, bottom), look.theme.faint.faded(0.2));
    if (layer.of > 1 || i % stride != 0 ||
        (!roomy && column && !shot.setup->world().shelf && top < viewport.area.low.y + look.px(34)))
      continue;
    const Type type = !roomy ? Type::small : i == shot.current_row ? Type::bold : Type::body;
    const double room = roomy ? layout.right - layout.left : label_width - look.px(6);
    const Vec2 at =
        roomy ? Vec2{layout.left, top - look.px(14)}
              : Vec2{layout.left + look.px(4), bottom - std::max(thickness / 2, look.px(9))};
    const std::string label = bar_label(look, shot, i, type, room, range.second);
    if (roomy || look.width(label, type) < room + look.px(6))
      canvas.text(at, label, type, look.theme.ink);
  }
}

}  // namespace

// A column keeps to the left, and leaves the rest to its bars.
Vec2 pixel_in_column(const Look& look, const Viewport& viewport, const Shot& shot, Vec2 point) {
  const double room = viewport.area.size().x;
  const double widest = room * (shot.phase == StepPhase::none ? 0.3 : 0.42);
  const double width = std::max(look.px(14), std::min(viewport.scale, widest));
  const double left = viewport.area.low.x + room * (room > look.px(330) ? 0.09 : 0.02);
  return {left + (point.x + 0.5) * width, viewport.pixel(point).y};
}

int draw_force_bars(Canvas& canvas, const Viewport& viewport, const Shot& shot, Layer layer,
                    std::optional<Vec2> pointer) {
  const bool column = shot.setup->world().is_column();
  if (!column && !shot.has_rows()) return -1;
  const BarLayout layout = column ? draw_column(canvas, viewport, shot, layer)
                                  : list_rows(canvas.look, viewport.area, count(shot.rows.c));
  if (!shot.has_rows()) return -1;
  draw_bars(canvas, viewport, shot, layer, layout);
  if (layer.of == 1) explain_tint(canvas, viewport, shot);
  for (int i = 0; pointer && i < count(shot.rows.c); ++i)
    if (const double above = (layout.heights[i] - pointer->y) / layout.spacing;
        above >= -0.25 && above < 0.75)
      return i;
  return -1;
}

}  // namespace sweeplab
