#include "view/records/preludes/box_figures.hpp"

#include <map>

#include "base/text.hpp"

namespace sweeplab {
namespace {

using BoxMove = BroadPhaseRecord::Move;

class TreeDrawer {
 public:
  TreeDrawer(Canvas& canvas, const Bounds& area, const BoxMoment& moment)
      : canvas_(canvas), area_(area), moment_(moment) {}

  /// Returns where it put the node.
  Vec2 draw(int number, int depth, bool is_ruled_out) {
    const Look& look = canvas_.look;
    const BroadPhaseRecord& record = moment_.record;
    const BoxMove last = moment_.done.empty() ? BoxMove{.a = -1, .b = -1} : moment_.done.back();
    const bool is_lit = last.a == number || (last.kind == BoxMove::Kind::test && last.b == number);
    const int leaves = count(record.nodes) + 1;
    const double radius = std::min(look.px(13), 0.47 * area_.size().x / leaves);
    const double levels = std::ceil(std::log2(leaves));
    Vec2 at{0, area_.low.y + radius + 2 + depth * (area_.size().y - 2 * radius - 4) / levels};

    const bool is_split =
        record.is_node(number) && number - count(record.boxes) < count(moment_.done);
    if (record.is_node(number)) {
      const bool prunes =
          is_ruled_out || (is_lit && last.kind == BoxMove::Kind::test && !last.overlaps);
      const bool was_hidden = std::exchange(is_hidden_, is_hidden_ || !is_split);
      const Vec2 left = draw(record.node(number).left, depth + 1, prunes);
      const Vec2 right = draw(record.node(number).right, depth + 1, prunes);
      is_hidden_ = was_hidden;
      at.x = (left.x + right.x) / 2;
      for (const Vec2 child : {left, right})
        if (is_split)
          canvas_.line(at, child - radius * unit(child - at),
                       prunes ? look.theme.rule : look.theme.faint, look.stroke(1.4));
    } else {
      at.x = area_.low.x + (next_leaf_++ + 0.5) * area_.size().x / leaves;
    }
    if (is_hidden_) return at;
    canvas_.dot(at, radius, is_ruled_out ? look.theme.rule : look.theme.ink);
    canvas_.dot(at, radius - look.stroke(1.2), is_lit ? look.theme.light : look.theme.paper);
    if (radius > look.px(8))
      canvas_.text(at, moment_.label_of(number), Type::small,
                   is_ruled_out ? look.theme.rule : look.theme.ink, Align::centre);
    return at;
  }

 private:
  Canvas& canvas_;
  Bounds area_;
  const BoxMoment& moment_;
  int next_leaf_ = 0;
  bool is_hidden_ = false;  // Under a node that has not been split yet.
};

}  // namespace

std::string BoxMoment::label_of(int box) const {
  constexpr int letters = 26;
  if (!record.is_node(box)) return std::to_string(numbers[box]);
  const int index = box - count(record.boxes);
  return static_cast<char>('a' + index % letters) +
         (index < letters ? "" : std::to_string(index / letters));
}

void draw_pair_table(Canvas& canvas, const Bounds& area, const BoxMoment& moment) {
  const Look& look = canvas.look;
  std::map<std::pair<int, int>, bool> overlaps;
  for (const BoxMove& move : moment.done)
    if (move.kind == BoxMove::Kind::test)
      overlaps[std::minmax(moment.numbers[move.a], moment.numbers[move.b])] = move.overlaps;
  const BoxMove last =
      moment.done.empty() ? BoxMove{.kind = BoxMove::Kind::file} : moment.done.back();

  const int boxes = std::ranges::max(moment.numbers) + 1;
  const double side = std::min({look.px(30), area.size().x / boxes, area.size().y / boxes});
  const Vec2 corner{area.centre().x - side * (boxes - 2) / 2, area.low.y - side};
  const auto cell_at = [&](int column, int row) {
    return Bounds{corner + side * Vec2{1.0 * column, 1.0 * row},
                  corner + side * Vec2{column + 1.0, row + 1.0}};
  };
  for (int row = 1; row < boxes; ++row) {
    for (int column = 0; column < row; ++column) {
      const auto tested = overlaps.find({column, row});
      canvas.fill(cell_at(column, row).grown(-1), tested == overlaps.end() ? look.theme.paper
                                                  : tested->second         ? look.theme.good
                                                                           : look.theme.rule);
      canvas.polyline(loop_around(cell_at(column, row)), look.theme.rule, 1);
    }
    if (side < look.height(Type::small) - look.px(2)) continue;
    canvas.text(cell_at(-1, row).centre(), std::to_string(row), Type::small, look.theme.faint,
                Align::centre);
    canvas.text(cell_at(row - 1, boxes).centre(), std::to_string(row - 1), Type::small,
                look.theme.faint, Align::centre);
  }
  if (last.kind != BoxMove::Kind::test || last.a == last.b) return;
  const auto [column, row] = std::minmax(moment.numbers[last.a], moment.numbers[last.b]);
  canvas.polyline(loop_around(cell_at(column, row)), look.theme.ink, look.stroke(2.5));
}

void draw_box_tree(Canvas& canvas, const Bounds& area, const BoxMoment& moment) {
  TreeDrawer(canvas, area, moment).draw(count(moment.record.boxes), 0, false);
}

}  // namespace sweeplab
