#include "base/text.hpp"
#include "view/figure/velocities.hpp"
#include "view/plot/set_prose.hpp"
#include "view/records/preludes/parts.hpp"

namespace sweeplab {
namespace {

/// One face of a polygon.
struct PolygonFace {
  Vec2 from;
  Vec2 to;
  Vec2 normal;
  int number;

  PolygonFace(const PairRecord::Side& side, int face)
      : from(side.corners[face].point),
        to(side.corners[next_around(face, count(side.corners))].point),
        normal(side.corners[face].normal),
        number(side.face_numbers[face]) {}
};

/// The least and the greatest n · x over a shape.
Limits shadow_of(const PairRecord::Side& side, Vec2 n) {
  const auto [least, most] =
      std::ranges::minmax(side.core(), {}, [n](Vec2 p) { return dot(n, p); });
  return {dot(n, least) - side.radius, dot(n, most) + side.radius};
}

/// The engine's narrow phase: separating axes, and then clipping.
class AxesView final : public PairView {
 public:
  AxesView(std::span<const int> numbers, PairRecord pair) : PairView(numbers, std::move(pair)) {
    title = axes().empty() ? "the narrow phase" : "separating axes";
    add_pass(count(axes()));
    if (const auto& clip = pair_.notes.clip) add_pass(clip->ends.empty() ? cut_at_start : keep);
    if (pair_.notes.corner) add_pass(1);
    add_pass(1);
  }

  Explanation explain(int move) const override {
    if (move == 0)
      return {
          {},
          opening_notes(
              pair_.first.is_ground() ? "A ground needs no search: each corner's gap is its height."
              : axes().empty()
                  ? "Two discs need no search: only the line between their centres matters."
                  : "Each face in turn is tried as a line that parts them.")};
    if (move <= count(axes())) return explain_axis(move - 1);
    if (const auto& corner = pair_.notes.corner; corner && move < moves())
      return explain_corner(*corner);
    const auto& clip = pair_.notes.clip;
    return move < moves() && clip ? explain_clipping(*clip, move - count(axes()))
                                  : explain_contacts();
  }

  void draw_overlay(Canvas& canvas, const Viewport& viewport, int move) const override {
    draw_pair(canvas, viewport, move != count(axes()) + keep);
    if (move == 0) return;
    if (move <= count(axes())) return draw_axis(canvas, viewport, axes()[move - 1]);
    if (const auto& clip = pair_.notes.clip; clip && move < moves())
      return draw_clipping(canvas, viewport, *clip, move - count(axes()));
    if (const auto& corner = pair_.notes.corner; corner && move < moves()) {
      canvas.dashed(std::array{viewport.pixel(*corner), viewport.pixel(pair_.second.centre)},
                    canvas.theme().ink, canvas.look.stroke(1.6));
      return canvas.dot(viewport.pixel(*corner), canvas.look.stroke(5), canvas.theme().ink);
    }
    for (const Contact& contact : pair_.contacts) {
      const Vec2 at = viewport.pixel(contact.point);
      canvas.arrow(at, at + canvas.look.px(48) * viewport.way(contact.normal), canvas.theme().ink,
                   canvas.look.stroke(2.2));
      canvas.dot(at, canvas.look.stroke(5), canvas.theme().ink);
    }
  }

  void write(Sheet& sheet, int move) const override {
    const int tried = std::min(move, count(axes()));
    if (tried == 0) return;
    sheet.part({"working", "figure"}, [&] {
      constexpr int most_lines = 10;
      const int first = std::max(0, tried - most_lines);
      NumberTable table{
          .corner = "face", .row_heads = {}, .columns = {{"$n$", {}}, {"gap, in m", {}}, {"", {}}}};
      table.current_row = (move <= tried ? tried - 1 : best_of(tried)) - first;
      for (int k = first; k < tried; ++k) {
        const auto& [of_second, face, gap] = axes()[k];
        const Vec2 n = side(of_second).corners[face].normal;
        table.row_heads.push_back(
            fmt::format("{} of {}", side(of_second).face_numbers[face], name(of_second)));
        table.columns[0].cells.push_back(fmt::format("({}, {})",
                                                     plain_value(std::round(1e3 * n.x) / 1e3),
                                                     plain_value(std::round(1e3 * n.y) / 1e3)));
        table.columns[1].cells.push_back(plain_value(gap));
        table.columns[2].cells.emplace_back(is_seam(axes()[k])    ? "a cut"
                                            : k == best_of(tried) ? "largest"
                                                                  : "");
      }
      sheet.caption("THE FACES SO FAR");
      sheet.table(table);
    });
  }

 private:
  /// The moves of clipping.
  enum : int { reference = 1, incident, cut_at_start, cut_at_end, keep };

  std::span<const CollisionNotes::Axis> axes() const { return pair_.notes.axes; }
  bool is_seam(const CollisionNotes::Axis& axis) const {
    return side(axis.of_second).corners[axis.face].seam;
  }
  /// Among the first so many.
  int best_of(int tried) const {
    return std::ranges::max(std::views::iota(0, tried), {}, [this](int k) {
      return is_seam(axes()[k]) ? -infinity : axes()[k].gap;
    });
  }
  /// The other shape's point that is least far along the face's normal.
  Vec2 deepest_for(const CollisionNotes::Axis& axis) const {
    const Vec2 n = side(axis.of_second).corners[axis.face].normal;
    const PairRecord::Side& other = side(!axis.of_second);
    return std::ranges::min(other.core(), {}, [n](Vec2 p) { return dot(n, p); }) - other.radius * n;
  }

  Explanation explain_axis(int k) const {
    const CollisionNotes::Axis& axis = axes()[k];
    const PolygonFace face(side(axis.of_second), axis.face);
    const Vec2 deepest = deepest_for(axis);
    return {
        {R"(\text{gap} &= n · (\text{deepest} - \text{on the face}))",
         fmt::format("&= {} · {}", math_vector(face.normal), math_vector(deepest - face.from)),
         fmt::format(R"(&= {} \text{{ m}})", math_value(axis.gap))},
        {fmt::format("This is face {} of {}, which starts at ${}$. The point of {} that goes "
                     "deepest behind it is ${}$.",
                     face.number, name(axis.of_second), math_vector(face.from),
                     name(!axis.of_second), math_vector(deepest)),
         is_seam(axis) ? "This face is only a cut between two pieces, so it cannot push."
         : axis.gap > pair_.margin
             ? std::string("There is a gap between the two shadows, so the bodies are apart.") +
                   (pair_.second.is_round()
                        ? " For a disc, the engine still goes through every face."
                        : "")
         : axis.gap > 0 ? fmt::format("That gap is within the margin of {}, so the test goes on.",
                                      with_unit(pair_.margin, "m", 2))
                        : "The two shadows overlap, so this face does not part the bodies."}};
  }

  Explanation explain_corner(Vec2 corner) const {
    const Vec2 apart = pair_.second.centre - corner;
    return {{R"(\text{gap} &= |\text{centre} - \text{corner}| - \text{radius})",
             fmt::format("&= |{}| - {}", math_vector(apart), math_value(pair_.second.radius)),
             fmt::format(R"(&= {} \text{{ m}})", math_value(length(apart) - pair_.second.radius))},
            {"The centre lies beyond the end of the best face, so a corner is nearest. The line "
             "from that corner to the centre is one more axis, and it decides."}};
  }

  Explanation explain_clipping(const CollisionNotes::Clip& clip, int stage) const {
    const PolygonFace on(side(clip.on_second), clip.reference);
    const PolygonFace other(side(!clip.on_second), clip.incident);
    if (stage == reference)
      return {{fmt::format("n = {}", math_vector(on.normal))},
              {fmt::format("No face parts the bodies. Face {} of {} has the largest gap, so it is "
                           "the reference face, and gives the contacts their normal.",
                           on.number, name(clip.on_second))}};
    if (stage == incident)
      return {
          {fmt::format(R"(n · \text{{its normal}} &= {} · {})", math_vector(on.normal),
                       math_vector(other.normal)),
           "&= " + math_value(dot(on.normal, other.normal))},
          {fmt::format(
              "Of the faces of {}, face {} looks most nearly against $n$. It is the incident face.",
              name(!clip.on_second), other.number)}};
    if (clip.ends.empty())
      return {{},
              {"All of the incident face lies beyond a side line. The bodies meet corner to "
               "corner, and nothing is left."}};
    if (stage == keep) {
      Explanation kept{
          {},
          {fmt::format(
              "Each end that is left has its own gap, along $n$. An end is kept if that is no "
              "more than the margin of {}.",
              with_unit(pair_.margin, "m", 2))}};
      for (const Manifold::Point& end : clip.ends)
        kept.formula.push_back(fmt::format(R"({}: \text{{ gap}} &= {} \text{{ m, {}}})",
                                           math_vector(end.position), math_value(end.gap),
                                           end.gap <= pair_.margin ? "kept" : "dropped"));
      return kept;
    }
    const Vec2 before = stage == cut_at_start ? other.to : other.from;
    const Vec2 after = clip.ends[stage - cut_at_start].position;
    const bool is_cut =
        length(after - before) > tolerances::indistinct * length(other.to - other.from);
    return {
        {is_cut ? fmt::format("{} → {}", math_vector(before), math_vector(after))
                : math_vector(before)},
        {fmt::format(
            "A side line runs along $n$, through the {} of the reference face. {}",
            stage == cut_at_start ? "start" : "end",
            is_cut ? "This end of the incident face lies beyond it, so it is cut back to the line."
                   : "This end of the incident face is inside it already, and stays.")}};
  }

  Explanation explain_contacts() const {
    Explanation result;
    for (const Contact& contact : pair_.contacts)
      if (count(result.formula) < 6)
        result.formula.push_back(fmt::format(R"(\text{{at }} {}: C &= {} \text{{ m}})",
                                             math_vector(in_plane(contact.point)),
                                             math_value(contact.gap)));
    if (!pair_.contacts.empty())
      result.notes.push_back(fmt::format(
          "The step gets {} for this pair. Each has a normal row, whose $C$ is its gap.",
          counted(count(pair_.contacts), "contact")));
    else
      result.notes.emplace_back(pair_.passed_broad_phase || pair_.manifold.size == 0
                                    ? "The step gets no contact for this pair."
                                    : "The step gets no contact for this pair, since the two are "
                                      "not allowed to collide.");
    if (!pair_.passed_broad_phase && pair_.manifold.size == 0)
      result.notes.emplace_back("The broad phase had already ruled it out.");
    if (pair_.passed_broad_phase && !pair_.first.is_ground() && !pair_.first.is_piece &&
        !pair_.second.is_piece && count(pair_.contacts) != pair_.manifold.size)
      result.notes.emplace_back(
          "That differs from this test, because the step also looks along the bodies' paths and at "
          "surfaces that adjoin. Some solvers also get a contact only once it has closed.");
    return result;
  }

  void draw_axis(Canvas& canvas, const Viewport& viewport, const CollisionNotes::Axis& axis) const {
    const Look& look = canvas.look;
    const PolygonFace face(side(axis.of_second), axis.face);
    const Vec2 n = face.normal;
    const Vec2 t = perp(n);
    // The axis is drawn beside both shapes, on the side that has more room.
    const double low = std::min(shadow_of(pair_.first, t).lower, shadow_of(pair_.second, t).lower);
    const double high = std::max(shadow_of(pair_.first, t).upper, shadow_of(pair_.second, t).upper);
    const double outwards = dot(viewport.centre, t) > (low + high) / 2 ? 1 : -1;
    const auto on_axis = [&](double along, double pixels_out) {
      return viewport.pixel(
          along * n +
          ((outwards > 0 ? high : low) + outwards * look.px(pixels_out) / viewport.scale) * t);
    };
    const double reach = length(viewport.area.size()) / viewport.scale;
    canvas.line(on_axis(dot(n, face.from) - reach, 20), on_axis(dot(n, face.from) + reach, 20),
                look.theme.faint, look.stroke(1));
    for (const bool second : {false, true}) {
      const Limits shadow = shadow_of(side(second), n);
      const double out = second ? 24 : 16;
      canvas.line(on_axis(shadow.lower, out), on_axis(shadow.upper, out),
                  colour_of(second, look.theme), look.px(6));
    }
    const Vec2 deepest = deepest_for(axis);
    for (const Vec2 point : {face.from, deepest})
      canvas.dashed(std::array{viewport.pixel(point), on_axis(dot(n, point), 30)}, look.theme.faint,
                    look.stroke(1.3));
    draw_face(canvas, viewport, face, look.theme.ink, true);
    canvas.dot(viewport.pixel(deepest), look.stroke(5), look.theme.ink);
  }

  static void draw_face(Canvas& canvas, const Viewport& viewport, const PolygonFace& face,
                        Colour colour, bool with_normal) {
    canvas.line(viewport.pixel(face.from), viewport.pixel(face.to), colour,
                canvas.look.stroke(4.5));
    const Vec2 middle = viewport.pixel((face.from + face.to) / 2);
    if (with_normal)
      draw_named_arrow(canvas, middle, middle + canvas.look.px(36) * flipped(face.normal), "$n$",
                       colour);
  }

  void draw_clipping(Canvas& canvas, const Viewport& viewport, const CollisionNotes::Clip& clip,
                     int stage) const {
    const Look& look = canvas.look;
    const PolygonFace on(side(clip.on_second), clip.reference);
    const PolygonFace other(side(!clip.on_second), clip.incident);
    draw_face(canvas, viewport, on, look.theme.ink, stage <= incident);
    if (stage == reference) return;

    PolygonFace left = other;
    const Vec2 along = length(on.to - on.from) / 2 * on.normal;
    for (const int end : {0, 1}) {
      const bool cuts_all_away = clip.ends.empty() && stage == cut_at_start;
      if (stage < cut_at_start + end && !cuts_all_away) continue;
      const Vec2 through = end == 0 ? on.from : on.to;
      canvas.dashed(std::array{viewport.pixel(through - along), viewport.pixel(through + along)},
                    look.theme.ink, look.stroke(1.4));
      (end == 0 ? left.to : left.from) = clip.ends.empty() ? other.to : clip.ends[end].position;
    }
    draw_face(canvas, viewport, other, look.theme.rule, false);
    draw_face(canvas, viewport, left, look.theme.good, false);
    for (const Manifold::Point& end : clip.ends) {
      if (stage != keep) break;
      const Vec2 at = viewport.pixel(end.position);
      const Colour colour = end.gap <= pair_.margin ? look.theme.ink : look.theme.faint;
      canvas.line(at, viewport.pixel(end.position - end.gap * on.normal), colour, look.stroke(2));
      canvas.dot(at, look.stroke(5), colour);
      draw_clear_label(canvas, at - look.px(22) * flipped(on.normal), plain_value(end.gap), colour);
    }
  }
};

}  // namespace

std::unique_ptr<PreludeView> view_of_axes(std::span<const int> numbers, PairRecord pair) {
  return std::make_unique<AxesView>(numbers, std::move(pair));
}

}  // namespace sweeplab
