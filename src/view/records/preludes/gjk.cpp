#include "base/text.hpp"
#include "view/records/preludes/parts.hpp"

namespace sweeplab {
namespace {

/// GJK and then EPA, on the bodies and on their Minkowski difference.
class GjkView final : public PairView {
 public:
  GjkView(std::span<const int> numbers, PairRecord pair, GjkRecord record)
      : PairView(numbers, std::move(pair)), record_(std::move(record)) {
    title = "GJK and EPA";
    add_pass(1 + count(record_.gjk));
    add_pass(count(record_.epa));
    add_pass(1);
  }

  Explanation explain(int move) const override {
    if (move == 0) {
      Explanation start{
          {},
          opening_notes(fmt::format("Their Minkowski difference has every point of {} minus every "
                                    "point of {}. It holds the origin only if they overlap.",
                                    name(true), name(false)))};
      if (radii() > 0)
        start.notes.emplace_back(
            "A disc counts as its centre. Its radius is taken off at the end.");
      return start;
    }
    if (move == 1)
      return {{difference_in(record_.start)},
              {fmt::format("GJK starts from a support point. It looks from the middle of {} "
                           "towards the middle of {}.",
                           name(true), name(false))}};
    const SupportSearch* search = search_at(move);
    return search == nullptr ? explain_result()
                             : explain_search(*search, is_epa(move), move == pass_ends[0]);
  }

  void draw_overlay(Canvas& canvas, const Viewport& viewport, int move) const override {
    const Look& look = canvas.look;
    draw_pair(canvas, viewport, search_at(move) == nullptr);
    if (move == 0) return;
    const SupportSearch* search = search_at(move);
    if (move == moves()) {
      const Vec2 on_first =
          viewport.pixel(record_.nearest.on_first + pair_.first.radius * record_.normal);
      const Vec2 on_second =
          viewport.pixel(record_.nearest.on_second - pair_.second.radius * record_.normal);
      canvas.line(on_first, on_second, look.theme.ink, look.stroke(2.5));
      for (const Vec2 end : {on_first, on_second}) canvas.dot(end, look.stroke(5), look.theme.ink);
      return;
    }
    const SupportPoint& found = search != nullptr ? search->found : record_.start;
    for (const bool second : {false, true}) {
      const Vec2 at = viewport.pixel(second ? found.on_second : found.on_first);
      if (search != nullptr)
        canvas.arrow(at, at + look.px(second ? 40 : -40) * flipped(search->direction),
                     look.theme.ink, look.stroke(2));
      canvas.dot(at, look.stroke(6), look.theme.good);
    }
  }

  void write(Sheet& sheet, int move) const override {
    sheet.part({"figure"}, [&] {
      sheet.caption("THE MINKOWSKI DIFFERENCE");
      sheet.figure(sheet.is_slide() ? 230 : 250, [&](Canvas& canvas, const Bounds& area) {
        draw_difference(canvas, area, move);
      });
    });
    if (move < 2) return;
    sheet.part({"working"}, [&] {
      constexpr int most_lines = 8;
      const int last = std::min(move, moves() - 1);
      NumberTable table{.row_heads = {}, .columns = {{"at least", {}}, {"at most", {}}}};
      for (int k = std::max(2, last - most_lines + 1); k <= last; ++k) {
        if (k == move) table.current_row = count(table.row_heads);
        table.row_heads.emplace_back(is_epa(k) ? "EPA: depth" : "GJK: distance");
        table.columns[0].cells.push_back(plain_value(std::max(0.0, search_at(k)->lower)));
        table.columns[1].cells.push_back(plain_value(search_at(k)->upper));
      }
      sheet.caption("THE BOUNDS, IN METRES");
      sheet.table(table);
    });
  }

 private:
  double radii() const { return pair_.first.radius + pair_.second.radius; }
  bool is_epa(int move) const { return move > 1 + count(record_.gjk); }
  /// Null for the moves at either end.
  const SupportSearch* search_at(int move) const {
    if (move < 2 || move == moves()) return nullptr;
    return is_epa(move) ? &record_.epa[move - 2 - count(record_.gjk)] : &record_.gjk[move - 2];
  }

  static std::string difference_in(const SupportPoint& point) {
    return fmt::format(R"(\text{{support}} &= {} - {} \\ &= {})", math_vector(point.on_second),
                       math_vector(point.on_first), math_vector(point.point()));
  }

  Explanation explain_search(const SupportSearch& search, bool of_depth, bool ends_gjk) const {
    Explanation explanation{{"n &= " + math_vector(search.direction), difference_in(search.found)},
                            {}};
    if (of_depth)
      explanation.notes.push_back(
          fmt::format("The polygon's nearest edge is {} m from the origin, and $n$ is its normal. "
                      "The support point is {} m along $n$.",
                      plain_value(search.lower), plain_value(search.upper)));
    else
      explanation.notes.push_back(fmt::format(
          "The simplex comes nearest the origin at ${}$, which is {} m away. {}",
          math_vector(search.nearest.point()), plain_value(search.upper),
          plain_value(search.upper) == "0" ? "So $n$ points off to one side."
                                           : "So $n$ points from there to the origin."));
    explanation.notes.emplace_back(
        search.is_last ? "The support point is no farther along $n$, so the two bounds have met."
        : of_depth     ? "It becomes a new corner of the polygon."
        : ends_gjk ? "With the support point, the simplex is a triangle round the origin. So the "
                     "bodies overlap."
                   : "The support point joins the simplex, and any corner that is no longer needed "
                     "leaves.");
    return explanation;
  }

  Explanation explain_result() const {
    const double gap = record_.gap - radii();
    return {
        {radii() > 0 ? fmt::format(R"(\text{{gap}} &= {} - {} = {} \text{{ m}})",
                                   math_value(record_.gap), math_value(radii()), math_value(gap))
                     : fmt::format(R"(\text{{gap}} &= {} \text{{ m}})", math_value(gap)),
         "n &= " + math_vector(record_.normal)},
        {gap < 0 ? fmt::format("The shortest way out is for {} to move {} m along $n$.", name(true),
                               plain_value(-gap))
                 : "This is the true distance, between the two points that are marked.",
         "The engine's own contacts still come from separating axes."}};
  }

  void draw_difference(Canvas& canvas, const Bounds& area, int move) const {
    const Look& look = canvas.look;
    const Polygon whole = minkowski_difference(pair_.first.core(), pair_.second.core());
    Bounds shown = bounds_of(whole);
    shown.include(Vec2{});
    const Viewport plane({shown.centre(), shown.grown(0.09 * length(shown.size()) + 1e-9).size()},
                         area);
    const Vec2 origin = plane.pixel({});
    canvas.fill(area, look.theme.paper);
    canvas.clip_to(area);
    canvas.fill(pixels_of(plane, whole), look.theme.grid);
    canvas.outline(pixels_of(plane, whole), look.theme.faint, look.stroke(1.4));
    canvas.line({area.low.x, origin.y}, {area.high.x, origin.y}, look.theme.rule, 1);
    canvas.line({origin.x, area.low.y}, {origin.x, area.high.y}, look.theme.rule, 1);

    const SupportSearch* search = search_at(move == moves() ? move - 1 : move);
    if (search != nullptr) draw_search(canvas, plane, *search, move < moves());
    if (move == 1) canvas.dot(plane.pixel(record_.start.point()), look.stroke(6), look.theme.good);
    canvas.dot(origin, look.stroke(4.5), look.theme.ink);
    canvas.dot(origin, look.stroke(2.5), look.theme.paper);
    canvas.text(origin + look.px(1) * Vec2{-7, 12}, "origin", Type::small, look.theme.ink,
                Align::right);
  }

  static void draw_search(Canvas& canvas, const Viewport& plane, const SupportSearch& search,
                          bool with_support) {
    const Look& look = canvas.look;
    std::vector<Vec2> corners;
    corners.reserve(search.polygon.size());
    for (const SupportPoint& corner : search.polygon)
      corners.push_back(plane.pixel(corner.point()));
    const Colour colour = look.theme.lanes[3];
    if (corners.size() > 2) canvas.fill(corners, colour.faded(0.2));
    if (corners.size() > 1) canvas.outline(corners, colour, look.stroke(2.5));
    for (const Vec2 corner : corners) canvas.dot(corner, look.stroke(4.5), colour);
    const Vec2 nearest = plane.pixel(search.nearest.point());
    canvas.line(plane.pixel({}), nearest, look.theme.ink, look.stroke(2));
    canvas.dot(nearest, look.stroke(3), look.theme.ink);
    if (!with_support) return;

    // Nothing of the difference lies beyond this line.
    const Vec2 found = plane.pixel(search.found.point());
    const Vec2 aside = length(plane.area.size()) * flipped(perp(search.direction));
    canvas.dashed(std::array{found - aside, found + aside}, look.theme.good, look.stroke(1.3));
    canvas.dot(found, look.stroke(6), look.theme.good);
  }

  GjkRecord record_;
};

}  // namespace

std::unique_ptr<PreludeView> view_of_gjk(std::span<const int> numbers, PairRecord pair,
                                         const GjkRecord& record) {
  return std::make_unique<GjkView>(numbers, std::move(pair), record);
}

}  // namespace sweeplab
