#include <map>
#include <set>

#include "base/text.hpp"
#include "scene/markup/formula.hpp"
#include "view/records/preludes/box_figures.hpp"
#include "view/records/preludes/parts.hpp"

namespace sweeplab {
namespace {

using BoxMove = BroadPhaseRecord::Move;

struct BroadWording {
  std::string_view title;
  std::string_view how_it_works;
};

/// In the order of `BroadPhase`.
constexpr auto broad_wordings = std::to_array<BroadWording>({
    {"the engine's grid",
     "The engine files each box once, in the cell of its lower left corner. A cell is as large as "
     "the largest box of its size class. Each box then looks in the cells that a neighbour could "
     "have been filed in."},
    {"a uniform grid",
     "Each box is filed in every cell that it covers. Only boxes that share a cell are tested."},
    {"all pairs", "Every box is tested against every box before it."},
    {"sweep and prune",
     "A line sweeps from left to right. Each box that it reaches is tested against those that it "
     "is still crossing."},
    {"a tree of boxes",
     "The boxes are split in half again and again, and each part gets a box of its own. Two parts "
     "are opened only if those overlap."},
});

Bounds in_pixels(const Viewport& viewport, const Bounds& box) {
  return {viewport.pixel(Vec2{box.low.x, box.high.y}), viewport.pixel(Vec2{box.high.x, box.low.y})};
}

class BroadPhaseView final : public PreludeView {
 public:
  BroadPhaseView(const Detection& detection, std::span<const int> numbers,
                 const PreludeChoice& choice)
      : way_(choice.broad_phase),
        record_(run_broad_phase(way_, detection.boxes(), {most_moves, choice.cell_size})),
        numbers_(numbers.begin(), numbers.end()),
        boxes_(static_cast<int>(std::ranges::count_if(record_.boxes, is_usable))),
        passed_on_(count(detection.pairs())) {
    title = title_of(way_);
    // A pass is all the filing or splitting, or else the tests of one box, cell or node.
    for (int k = 1; k <= count(record_.moves); ++k)
      if (k == count(record_.moves) || starts_pass(record_.moves[k - 1], record_.moves[k]))
        pass_ends.push_back(k);
    add_pass(1);
  }

  Explanation explain(int move) const override {
    if (move == 0)
      return {{},
              {"Each body has a bounding box, grown by its margin.",
               std::string(broad_wordings[static_cast<int>(way_)].how_it_works)}};
    if (move == moves()) return explain_end();
    const BoxMove& now = record_.moves[move - 1];
    if (now.kind == BoxMove::Kind::test) return explain_test(now, move);
    return {{}, {describe(now)}};
  }

  void draw_overlay(Canvas& canvas, const Viewport& viewport, int move) const override {
    const Look& look = canvas.look;
    const BoxMoment moment = moment_at(move);
    const BoxMove* now = move > 0 && move < moves() ? &moment.done.back() : nullptr;
    draw_cells(canvas, viewport);
    if (boxes_ <= most_numbered) draw_lists(canvas, viewport, moment);
    if (now != nullptr && !now->region.empty())
      canvas.fill(in_pixels(viewport, now->region), look.theme.cursor.faded(0.16));
    for (int k = 0; k < std::min(move, count(record_.nodes)) && boxes_ <= most_numbered; ++k)
      canvas.dashed(loop_around(frame_of(viewport, look, count(record_.boxes) + k)),
                    look.theme.faint, look.stroke(1));
    for (int i = 0; i < count(record_.boxes); ++i) {
      if (!is_usable(record_.boxes[i])) continue;
      const Bounds box = frame_of(viewport, look, i);
      canvas.polyline(loop_around(box), look.theme.faint, look.stroke(1.1));
      if (boxes_ <= most_numbered)
        canvas.text(box.centre(), moment.label_of(i), Type::bold, look.theme.ink, Align::centre);
    }
    for (const auto& [a, b] : pairs_at(move))
      canvas.fill(
          in_pixels(viewport, record_.boxes[a].within(record_.boxes[b])).grown(look.px(1.5)),
          look.theme.good.faded(0.75));
    if (now == nullptr) return;

    if (way_ == BroadPhase::sweep_and_prune) draw_sweep(canvas, viewport, moment);
    const bool is_test = now->kind == BoxMove::Kind::test;
    for (const int lit : {is_test ? now->b : now->a, now->a}) {
      const Bounds box = frame_of(viewport, look, lit);
      const Colour colour = !is_test        ? look.theme.ink
                            : now->overlaps ? look.theme.good
                                            : look.theme.lanes[1];
      canvas.polyline(loop_around(box), colour, look.stroke(3));
      if (record_.is_node(lit))
        canvas.text(box.low + look.px(1) * Vec2{6, 12}, moment.label_of(lit), Type::bold, colour);
    }
  }

  void write(Sheet& sheet, int move) const override {
    const BoxMoment moment = moment_at(move);
    if (boxes_ > 1 && boxes_ <= most_numbered)
      sheet.part({"figure"}, [&] {
        const bool is_tree = way_ == BroadPhase::tree;
        sheet.caption(is_tree ? "THE TREE" : "THE PAIRS: GREY IF APART, GREEN IF NOT");
        sheet.figure(is_tree ? 150 : std::min(260, 24 * boxes_),
                     [&](Canvas& canvas, const Bounds& area) {
                       (is_tree ? draw_box_tree : draw_pair_table)(canvas, area, moment);
                     });
      });
    sheet.part({"working"}, [&] {
      sheet.caption("THE COUNT");
      sheet.fact(
          "tests so far",
          std::to_string(move == moves() ? record_.tests
                                         : std::ranges::count(moment.done, BoxMove::Kind::test,
                                                              &BoxMove::kind)));
      sheet.fact("pairs found", std::to_string(pairs_at(move).size()));
    });
  }

 private:
  static constexpr int most_moves = 5000;
  static constexpr int most_numbered = 32;

  BoxMoment moment_at(int move) const {
    return {record_, std::span(record_.moves).first(std::min(move, count(record_.moves))),
            numbers_};
  }
  std::string name_of(int box) const {
    return (record_.is_node(box) ? "node " : "box ") + moment_at(0).label_of(box);
  }
  std::string names_of(std::span<const int> boxes) const {
    constexpr int most_named = 6;
    if (count(boxes) > most_named) return fmt::format("{} boxes", boxes.size());
    std::vector<std::string> labels;
    for (const int box : boxes.first(boxes.size() - 1))
      labels.push_back(std::to_string(numbers_[box]));
    return labels.empty()
               ? name_of(boxes[0])
               : fmt::format("boxes {} and {}", joined(labels, ", "), numbers_[boxes.back()]);
  }

  bool starts_pass(const BoxMove& last, const BoxMove& next) const {
    using enum BoxMove::Kind;
    if (next.kind != test) return next.kind == look || next.kind == sweep;
    if (last.kind != test) return last.kind == file || last.kind == split;
    if (way_ == BroadPhase::tree)
      return std::ranges::any_of(record_.nodes, [&](const auto& node) {
        return node.left == next.a && node.right == next.b;
      });
    return way_ == BroadPhase::all_pairs ? next.b != last.b : next.region.low != last.region.low;
  }

  std::set<std::pair<int, int>> pairs_at(int move) const {
    if (move == moves()) return {record_.pairs.begin(), record_.pairs.end()};
    std::set<std::pair<int, int>> found;
    for (const BoxMove& one : moment_at(move).done)
      if (one.overlaps && one.a != one.b && !record_.is_node(one.a) && !record_.is_node(one.b))
        found.insert(std::minmax(one.a, one.b));
    return found;
  }

  std::string describe(const BoxMove& move) const {
    const std::string name = capitalised(name_of(move.a));
    if (move.kind == BoxMove::Kind::look)
      return name +
             " looks for neighbours in the shaded cells. If there are more cells than boxes, it "
             "simply tries the boxes.";
    if (move.kind == BoxMove::Kind::file && way_ == BroadPhase::grid)
      return name + " is filed in the cell of its lower left corner.";
    if (move.kind == BoxMove::Kind::file)
      return fmt::format("{} is filed in the {} that it covers.", name,
                         counted(std::llround(move.region.size().x * move.region.size().y /
                                              square(record_.cell_size)),
                                 "cell"));
    if (move.kind == BoxMove::Kind::split) {
      const BroadPhaseRecord::Node& node = record_.node(move.a);
      return fmt::format("{} is split along its longer side, which is {}, into {} and {}.", name,
                         node.box.size().x >= node.box.size().y ? "across" : "upwards",
                         name_of(node.left), name_of(node.right));
    }
    return fmt::format(
        "The line reaches {}, at {} m. {}It is still crossing {}.", name_of(move.a),
        rounded(record_.boxes[move.a].low.x, 3),
        move.dropped.empty() ? "" : fmt::format("It has left {} behind. ", names_of(move.dropped)),
        move.others.empty() ? "no other box" : names_of(move.others));
  }

  Explanation explain_test(const BoxMove& test, int move) const {
    const Bounds& a = record_.box_of(test.a);
    const Bounds& b = record_.box_of(test.b);
    const auto line = [&](const char* axis, double Vec2::* part) {
      const auto span = [&](const Bounds& box) {
        return fmt::format("[{}, {}]", math_number(std::round(100 * box.low.*part) / 100),
                           math_number(std::round(100 * box.high.*part) / 100));
      };
      return fmt::format(
          R"(\text{{{}: }} & {} \text{{ {} }} {})", axis, span(a),
          a.low.*part <= b.high.*part && b.low.*part <= a.high.*part ? "meets" : "misses", span(b));
    };
    const bool has_node = record_.is_node(test.a) || record_.is_node(test.b);
    const std::string_view verdict =
        test.a == test.b ? "A box meets itself in its own cell, and that is thrown away."
        : !test.overlaps
            ? (has_node
                   ? "They are apart, so nothing inside one can touch anything inside the other."
                   : "They are apart.")
        : has_node ? "They overlap, so the larger node is opened, and each half is tested."
        : pairs_at(move - 1).contains(std::minmax(test.a, test.b))
            ? "They overlap, but that pair counts only once."
            : "They overlap both ways, so they are a pair.";
    return {{line("across", &Vec2::x), line("upwards", &Vec2::y)},
            {fmt::format("{} is tested against {}. {}", capitalised(name_of(test.a)),
                         name_of(test.b), verdict)}};
  }

  Explanation explain_end() const {
    Explanation end{
        {},
        {fmt::format("That took {} to find {} that {}. There are {} in all.",
                     counted(record_.tests, "test"), counted(count(record_.pairs), "pair"),
                     record_.pairs.size() == 1 ? "overlaps" : "overlap",
                     counted(1LL * boxes_ * (boxes_ - 1) / 2, "pair"))}};
    if (way_ == BroadPhase::uniform_grid)
      end.notes.push_back(fmt::format(
          "The cells are {} wide. Filing the boxes took {} entries, in {}.",
          with_unit(record_.cell_size, "m", 3), record_.entries, counted(record_.cells, "cell")));
    if (record_.all_moves > most_moves)
      end.notes.push_back(fmt::format("Only the first {} moves could be stepped.", most_moves));
    if (passed_on_ != count(record_.pairs))
      end.notes.push_back(
          fmt::format("The narrow phase gets {}. Bodies that cannot collide are left out, and a "
                      "ground, which has no box, is tried against every body.",
                      counted(passed_on_, "pair")));
    return end;
  }

  /// A node's is drawn a little outside those of its children.
  Bounds frame_of(const Viewport& viewport, const Look& look, int number) const {
    int height = 0;
    for (int below = number; record_.is_node(below); below = record_.node(below).right) ++height;
    return in_pixels(viewport, record_.box_of(number)).grown(look.px(4) * height);
  }

  void draw_cells(Canvas& canvas, const Viewport& viewport) const {
    const double pitch = viewport.scale * record_.cell_size;
    if (pitch < canvas.look.px(6)) return;
    const Bounds& area = viewport.area;
    const Vec2 offset = viewport.pixel(Vec2{}) - area.low;
    const Vec2 first = area.low + offset -
                       pitch * Vec2{std::floor(offset.x / pitch), std::floor(offset.y / pitch)};
    for (int k = 0; k * pitch < std::max(area.size().x, area.size().y); ++k) {
      const Vec2 at = first + Vec2{k * pitch, k * pitch};
      if (at.x <= area.high.x)
        canvas.line({at.x, area.low.y}, {at.x, area.high.y}, canvas.theme().rule, 1);
      if (at.y <= area.high.y)
        canvas.line({area.low.x, at.y}, {area.high.x, at.y}, canvas.theme().rule, 1);
    }
  }

  /// In the corner of each cell, the boxes that have been filed there.
  void draw_lists(Canvas& canvas, const Viewport& viewport, const BoxMoment& moment) const {
    const Look& look = canvas.look;
    const double pitch = viewport.scale * record_.cell_size;
    if (pitch < look.px(40)) return;
    std::map<std::pair<double, double>, std::string> lists;  // By each cell's top left pixel.
    for (const BoxMove& move : moment.done) {
      if (move.kind != BoxMove::Kind::file) continue;
      const Bounds cells = in_pixels(viewport, move.region);
      const Vec2 span = way_ == BroadPhase::grid ? Vec2{1, 1} : cells.size() / pitch;
      for (int row = 0; row < std::round(span.y); ++row)
        for (int column = 0; column < std::round(span.x); ++column)
          lists[{std::round(cells.low.x + column * pitch),
                 std::round(cells.low.y + row * pitch)}] += moment.label_of(move.a) + " ";
    }
    for (const auto& [corner, list] : lists)
      canvas.text(Vec2{corner.first, corner.second} + look.px(1) * Vec2{4, 10},
                  look.fitted(list, Type::small, pitch - look.px(4)), Type::small,
                  look.theme.lanes[3]);
  }

  /// The line, and along the foot of the picture the interval of each box that it crosses.
  void draw_sweep(Canvas& canvas, const Viewport& viewport, const BoxMoment& moment) const {
    const Look& look = canvas.look;
    const BoxMove& reached =
        *std::ranges::find(moment.done | std::views::reverse, BoxMove::Kind::sweep, &BoxMove::kind);
    const double x = viewport.pixel(record_.boxes[reached.a].low).x;
    canvas.line({x, viewport.area.low.y}, {x, viewport.area.high.y}, look.theme.ink,
                look.stroke(1.6));
    std::vector<int> crossed = reached.others;
    crossed.push_back(reached.a);
    for (int k = 0; k < count(crossed) && boxes_ <= most_numbered; ++k) {
      const Bounds box = in_pixels(viewport, record_.boxes[crossed[k]]);
      const double y = viewport.area.high.y - look.px(2 + 13 * k);
      canvas.line({box.low.x, y}, {box.high.x, y}, look.theme.lanes[0], look.stroke(4));
      canvas.text({box.high.x + look.px(7), y}, moment.label_of(crossed[k]), Type::small,
                  look.theme.ink);
    }
  }

  BroadPhase way_;
  BroadPhaseRecord record_;
  std::vector<int> numbers_;
  int boxes_;
  int passed_on_;  // Pairs, to the narrow phase.
};

}  // namespace

std::string_view title_of(BroadPhase way) { return broad_wordings[static_cast<int>(way)].title; }

std::unique_ptr<PreludeView> view_of_broad_phase(const Detection& detection,
                                                 std::span<const int> numbers,
                                                 const PreludeChoice& choice) {
  return std::make_unique<BroadPhaseView>(detection, numbers, choice);
}

}  // namespace sweeplab
