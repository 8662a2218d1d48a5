#include "app/building/hand.hpp"
#include "base/text.hpp"
#include "lab/sandbox/sketches.hpp"

// The tools that add something.
namespace sweeplab {
namespace {

bool makes_a_block(Tool tool) {
  return tool == Tool::box || tool == Tool::lattice || tool == Tool::solid;
}
bool makes_a_joint(Tool tool) {
  return tool == Tool::hinge || tool == Tool::weld || tool == Tool::prismatic;
}
bool makes_a_line(Tool tool) {
  return tool == Tool::link || tool == Tool::spring || tool == Tool::chain;
}
bool makes_an_outline(Tool tool) { return tool == Tool::polygon || tool == Tool::polyline; }

/// Of what a click adds: an even number of the grid's cells, so that its sides are on the grid too.
double usual_side(double reach) { return 4 * round_step(1.05 * reach); }

}  // namespace

Vec2 Hand::snapped(const Pointer& pointer) const {
  const Tool tool = bench_.tool();
  const Snapper snap = snapper(pointer.reach);
  if (tool == Tool::pin) return pointer.at;
  return makes_a_joint(tool) || makes_a_line(tool) ? snap.to_feature(pointer.at)
                                                   : snap.to_surface(pointer.at);
}

Bounds Hand::block_of(const Drag& drag) const {
  const Snapper snap = snapper(drag.first.reach);
  if (drag.moved) {
    Bounds bounds = bounds_of(std::array{snapped(drag.first), snapped(drag.last)});
    // A drag along a line makes a thin bar on it.
    const Vec2 lacking{bounds.size().x < snap.grid() / 2 ? snap.grid() / 2 : 0,
                       bounds.size().y < snap.grid() / 2 ? snap.grid() / 2 : 0};
    return {bounds.low - lacking, bounds.high + lacking};
  }
  const double side = usual_side(drag.first.reach) * (bench_.tool() == Tool::box ? 1 : 2);
  const Vec2 centre =
      snap.centre_to_touch(Form::polygon, polygon_shape(rectangle({side, side})), drag.first.at);
  return Bounds{centre, centre}.grown(side / 2);
}

std::pair<Vec2, double> Hand::disc_of(const Drag& drag) const {
  const Snapper snap = snapper(drag.first.reach);
  const double radius =
      drag.moved ? std::max(snap.grid(), snap.to_grid({length(drag.last.at - drag.first.at), 0}).x)
                 : usual_side(drag.first.reach) / 2;
  return {snap.centre_to_touch(Form::disc, disc_shape(radius), drag.first.at), radius};
}

void Hand::add_corner(const Pointer& pointer) {
  const bool closes = bench_.tool() == Tool::polygon;
  const Vec2 point = snapped(pointer);
  const auto is_at = [&](Vec2 corner) {
    return corner == point || length(corner - pointer.at) < pointer.reach;
  };
  if (corners_.empty() || !(is_at(corners_.back()) || (closes && is_at(corners_.front())))) {
    if (count(corners_) < max_polygon_points) corners_.push_back(point);
  } else if (closes && count(corners_) > 3 && self_crossing(corners_)) {
    corners_.pop_back();
    messages_.notice =
        "That outline would cross itself, so its last corner was taken back. Esc starts again.";
  } else if (count(corners_) >= (closes ? 3 : 2)) {
    bench_.add([corners = std::exchange(corners_, {}), closes](const Document& document) {
      return with_outline(document, corners, closes);
    });
  }
}

void Hand::finish_sketch(const Drag& drag) {
  const Tool tool = bench_.tool();
  const bool pokes = !stage_.session().shows_start();
  // A snapped end is on what it means. One that is not snapped may miss by a little.
  const Stroke stroke{snapped(drag.first), snapped(drag.last),
                      (bench_.snaps ? 0.2 : 0.6) * drag.first.reach};
  if (makes_an_outline(tool)) return add_corner(drag.last);
  if (drag.first.twice && !drag.moved) return;  // The first click has done it.
  if (tool == Tool::pin)
    return bench_.edit([at = drag.first](const Document& document) {
      return with_pin_toggled(document, at.at, 1.5 * at.reach);
    });
  if (tool == Tool::disc) {
    const std::pair<Vec2, double> disc = disc_of(drag);
    if (pokes) return stage_.poke_in(Form::disc, disc_shape(disc.second), disc.first);
    return bench_.add(
        [disc](const Document& document) { return with_disc(document, disc.first, disc.second); });
  }
  if (makes_a_block(tool)) {
    const Bounds bounds = block_of(drag);
    if (pokes)
      return stage_.poke_in(Form::polygon, polygon_shape(rectangle(bounds.size())),
                            bounds.centre());
    const BlockType block = tool == Tool::box       ? BlockType::box
                            : tool == Tool::lattice ? BlockType::lattice
                                                    : BlockType::solid;
    return bench_.add(
        [=](const Document& document) { return with_block(document, block, bounds); });
  }
  if (makes_a_line(tool) && tool != Tool::spring && stroke.from == stroke.to) {
    messages_.notice = info_of(tool).hint;
    return;
  }
  bench_.add([=](const Document& document) {
    if (tool == Tool::ground) return with_ground(document, stroke.from, stroke.to);
    if (tool == Tool::chain) return with_chain(document, stroke);
    if (makes_a_line(tool)) return with_link(document, stroke, tool == Tool::spring);
    return with_joint(document, folded(info_of(tool).name), stroke);
  });
}

void Hand::preview_sketch(Preview& preview, const Drag& drag) const {
  const Tool tool = bench_.tool();
  if (makes_a_block(tool)) {
    const Bounds bounds = block_of(drag);
    const auto loop = loop_around(bounds);
    preview.lines.emplace_back(loop.begin(), loop.end());
    if (drag.moved)
      preview.readout =
          fmt::format("{} × {} m", rounded(bounds.size().x, 3), rounded(bounds.size().y, 3));
    return;
  }
  if (tool == Tool::disc) {
    const auto [centre, radius] = disc_of(drag);
    Polygon& rim = preview.lines.emplace_back(regular_polygon(radius, 48));
    rim.push_back(rim[0]);
    for (Vec2& point : rim) point += centre;
    if (drag.moved) preview.readout = fmt::format("radius {} m", rounded(radius, 3));
    return;
  }
  Polygon line = makes_an_outline(tool) ? corners_ : Polygon{snapped(drag.first)};
  line.push_back(snapped(drag.last));
  for (const Vec2 point : line) preview.lines.push_back({point});
  if (tool == Tool::hinge || tool == Tool::weld || tool == Tool::pin)
    return preview.lines.resize(1);
  preview.lines.push_back(line);
  if (drag.moved && makes_a_line(tool))
    preview.readout = rounded(length(line[1] - line[0]), 3) + " m";
}

}  // namespace sweeplab
