#include "view/records/rows/cone_figure.hpp"

#include <fmt/format.h>

#include "physics/solvers/sweep.hpp"
#include "view/figure/outlines.hpp"
#include "view/figure/velocities.hpp"
#include "view/plot/set_formula.hpp"

namespace sweeplab {
namespace {

/// What a move does to a contact's two friction forces.
struct FrictionMove {
  FrictionMove(const RowsMoment& moment, const Block& block)
      : before(friction_in(moment.c, block)),
        trial(before),
        after(before),
        w{moment.residual(block.first + 1), moment.residual(block.first + 2)},
        size(moment.problem->rows[block.first + 1]
                 .limits(std::max(0.0, moment.c[block.first]))
                 .upper) {
    for (const std::optional<RowUpdate>& update : {moment.update, moment.partner}) {
      if (!update || update->row <= block.first || update->row > block.first + 2) continue;
      const auto part = update->row == block.first + 1 ? &Vec2::x : &Vec2::y;
      std::tie(before.*part, trial.*part, after.*part, w.*part) =
          std::tuple(update->before, update->unprojected, update->after, update->w);
      if (std::isfinite(update->limits.upper) && update->limits.lower == -update->limits.upper)
        size = update->limits.upper;
      is_made = true;
    }
  }

  Vec2 before;
  Vec2 trial;
  Vec2 after;
  Vec2 w;
  double size;  // μ c_n
  bool is_made = false;
};

std::string pair_of(Vec2 both) {
  return fmt::format("({}, {})", math_number(both.x), math_number(both.y));
}

std::string_view name_of_rim(const FrictionCone& cone) {
  return cone.shape == ConeShape::exact ? "disc"
         : cone.shape == ConeShape::box ? "square"
                                        : "polygon";
}

/// On a slide, or with a body chosen, it is otherwise the contact that carries most.
const Block* contact_on_show(const Shot& shot, bool is_wanted) {
  const Problem& problem = *shot.rows.problem;
  for (const int row : {shot.current_row, shot.hovered_row})
    if (row >= 0 && row < problem.size())
      return problem.block_of(row).size == 3 ? &problem.block_of(row) : nullptr;
  const Block* best = nullptr;
  for (const Block& block : problem.blocks) {
    if (block.size < 3 || (best != nullptr && shot.rows.c[block.first] <= shot.rows.c[best->first]))
      continue;
    const Contact& contact = shot.record->contacts[block.source.index];
    if (shot.chosen_body >= 0 ? contact.a == shot.chosen_body || contact.b == shot.chosen_body
                              : is_wanted)
      best = &block;
  }
  return best;
}

// t₂ points down, so that on level ground this agrees with the view from the top.
void draw_from_above(Canvas& canvas, const Bounds& area, const FrictionCone& cone,
                     const FrictionMove& move, bool slides, bool hides) {
  const Look& look = canvas.look;
  const Theme& theme = look.theme;
  const double radius = area.size().y / 2 - look.px(20);
  // A trial that is far outside is drawn at the edge, or the cone would be a dot.
  const double rim = move.size * (cone.shape == ConeShape::box ? 1.15 : 1);
  const double reach =
      std::max({1e-12, 1.15 * rim, length(move.after),
                rim > 0 ? std::min(length(move.trial), 2.2 * rim) : length(move.trial)});
  const Vec2 centre = area.centre();
  const auto pixel = [&](Vec2 force) { return centre + (radius / reach) * force; };

  std::vector<Vec2> outline = rim_of(cone);
  for (Vec2& point : outline) point = pixel(move.size * point);
  canvas.fill(outline, theme.good.faded(0.15));
  canvas.outline(outline, theme.good, look.stroke(1.8));
  for (const auto& [axis, name] :
       {std::pair(Vec2{1, 0}, R"($\hat t_1$)"), {{0, 1}, R"($\hat t_2$)"}}) {
    canvas.arrow(centre - radius * axis, centre + (radius + look.px(12)) * axis, theme.faint, 1);
    draw_label(canvas, centre + (radius + look.px(8)) * axis + look.px(15) * Vec2{1, axis.y - 1},
               name, Type::small, theme.faint, Align::centre);
  }
  if (slides)
    draw_named_arrow(canvas, centre, centre + 0.68 * radius * unit(move.w), "sliding",
                     theme.lanes[0]);
  if (hides) return canvas.dot(pixel(move.before), look.stroke(4), theme.faint);

  if (move.is_made && length(move.trial - move.after) > 1e-9 * reach) {
    const Vec2 outside = move.trial - move.after;
    const bool is_far = length(move.trial) > reach;
    const Vec2 end = pixel(is_far ? move.after + std::max(0.2 * reach, reach - length(move.after)) *
                                                     unit(outside)
                                  : move.trial);
    canvas.dashed(std::array{end, pixel(move.after)}, theme.lanes[1], look.stroke(1.6));
    if (!is_far) canvas.dot(end, look.stroke(4), theme.lanes[1]);
    draw_label(canvas, end + look.px(outside.y > 0.3 * length(outside) ? 13 : -13) * Vec2{0, 1},
               is_far ? "before $Π$, far off" : "before $Π$", Type::small, theme.lanes[1],
               Align::centre);
  }
  canvas.arrow(centre, pixel(move.after), theme.ink, look.stroke(2.4));
  const Vec2 aside = perp(unit(move.after));
  draw_label(canvas,
             (centre + pixel(move.after)) / 2 + look.px(14) * (aside.y < 0 ? aside : -aside),
             "$c_t$", Type::body, theme.ink, Align::centre);
}

}  // namespace

Explanation explain_cone(const Record& record, const RowsMoment& moment, bool as_question) {
  const int row = moment.update.value_or(RowUpdate{}).row;
  const Block& block = moment.problem->block_of(row);
  const FrictionMove move(moment, block);
  const Relaxation relaxation(record.setup->settings.solver);
  const std::string step = fmt::format(R"({}\frac{{w_t}}{{Λ}})", relaxation.omega != 1 ? "ω" : "");
  const bool is_total = relaxation.clamp == Clamp::total;
  Explanation explanation{
      {fmt::format("w_t &= {}", pair_of(move.w)),
       is_total ? fmt::format(R"(c_t &← Π\left(c_t - {}\right))", step)
                : fmt::format(R"(c_t &← c_t + Π\left(-{}\right))", step),
       is_total ? fmt::format("&= Π{}", pair_of(move.trial))
                : fmt::format("&= c_t + Π{}", pair_of(move.trial - move.before)),
       as_question ? fmt::format("c_{{{}}} &= {{?}}", row) : "&= " + pair_of(move.after)},
      {fmt::format("Rows {} and {} are $c_t$, and move together. It was ${}$, and $Λ$ = {}.",
                   block.first + 1, block.first + 2, pair_of(move.before),
                   few_digits(1 / moment.problem->rows[row].inverse_diagonal)),
       fmt::format("$Π$ gives the nearest point of a {} of radius $μ c_n$ = {} N.",
                   name_of_rim(block.cone), few_digits(move.size))}};
  if (!as_question)
    explanation.notes.back() +=
        move.trial == move.after ? " This one was inside already." : " This one was outside.";
  return explanation;
}

void write_cone(Sheet& sheet, const Shot& shot, const Inspector& inspector) {
  const Block* block = contact_on_show(shot, sheet.is_slide());
  if (block == nullptr || inspector.session.playing()) return;
  const FrictionMove move(shot.rows, *block);
  const bool slides = length(move.w) * shot.rows.problem->rows[block->first + 1].inverse_diagonal >
                      1e-6 * std::max(1e-6, move.size);
  sheet.caption(fmt::format("THE CONE OF ROW {}, FROM ABOVE", block->first));
  sheet.figure(sheet.is_slide() ? 260 : 190, [&](Canvas& canvas, const Bounds& area) {
    draw_from_above(canvas, area, block->cone, move, slides, inspector.view.hide_update);
  });
  if (!sheet.is_slide() || !move.is_made)
    sheet.note(fmt::format("Friction may be anywhere in the {}, where $μ c_n$ = {} N.",
                           name_of_rim(block->cone), few_digits(move.size)));
}

}  // namespace sweeplab
