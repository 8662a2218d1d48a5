#include "physics/fast/pair_bundles.hpp"
#include "physics/settings/tolerances.hpp"

// Highway compiles the rest of this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "physics/fast/pair_bundles_wide.cpp"
#include <hwy/foreach_target.h>

#include "physics/fast/wide_lanes.hpp"

// This is geometry/manifold.cpp for shapes with no seams. Each pair has a lane to itself. Both
// sides of every branch are worked out, and each lane then chooses its own.
//
// Arrays of registers need their braces, or GCC for Arm makes a constructor that lacks the
// instruction set.
HWY_BEFORE_NAMESPACE();
namespace sweeplab::HWY_NAMESPACE {
namespace faces {

struct WideCorner {
  WidePair point;
  WidePair normal;
};
using WideBox = std::array<WideCorner, 4>;

struct WideCircle {
  WidePair centre;
  Wide radius;
};

/// One edge of a box, and the score that it was chosen by.
struct WideEdge {
  Wide score;
  Wide index;
  WidePair normal;
  WidePair start;
  WidePair end;
};

HWY_INLINE WideEdge choose(Flags flags, const WideEdge& yes, const WideEdge& no) {
  return {choose(flags, yes.score, no.score), choose(flags, yes.index, no.index),
          choose(flags, yes.normal, no.normal), choose(flags, yes.start, no.start),
          choose(flags, yes.end, no.end)};
}

HWY_INLINE WideEdge edge_of(const WideBox& box, int i, Wide score) {
  return {score, all(i), box[i].normal, box[i].point, box[(i + 1) % 4].point};
}

/// The first with the highest score.
HWY_INLINE WideEdge best_edge(const WideBox& box, const std::array<Wide, 4>& scores) {
  WideEdge best = edge_of(box, 0, scores[0]);
  for (int i = 1; i < 4; ++i)
    best = choose(best.score < scores[i], edge_of(box, i, scores[i]), best);
  return best;
}

HWY_INLINE WideEdge best_face(const WideBox& own, const WideBox& other) {
  std::array<Wide, 4> gaps{};
  for (int i = 0; i < 4; ++i) {
    Wide lowest = dot(own[i].normal, other[0].point);
    for (int k = 1; k < 4; ++k) lowest = smaller(lowest, dot(own[i].normal, other[k].point));
    gaps[i] = lowest - dot(own[i].normal, own[i].point);
  }
  return best_edge(own, gaps);
}

HWY_INLINE WideEdge most_opposed_face(const WideBox& box, const WidePair& normal) {
  std::array<Wide, 4> scores{};
  for (int i = 0; i < 4; ++i) scores[i] = hn::Neg(dot(box[i].normal, normal));
  return best_edge(box, scores);
}

HWY_INLINE Wide size_of(const WideBox& box) {
  const WidePair edge = box[1].point - box[0].point;
  return hn::Abs(edge.x) + hn::Abs(edge.y);
}

/// As many of a bundle's pairs as fill a register.
class Pairs {
 public:
  HWY_INLINE Pairs(PairBundle& bundle, int first, const PlacedShapes& shapes)
      : bundle_(bundle),
        first_(first),
        shapes_(shapes),
        margin_(hn::Load(lanes, &bundle.margin[first])) {}

  HWY_INLINE void collide_boxes() const {
    const WideBox a = box(0);
    const WideBox b = box(1);
    const WideEdge of_a = best_face(a, b);
    const WideEdge of_b = best_face(b, a);
    const Flags b_is_farther = of_a.score < of_b.score;
    const Wide gap = larger(of_a.score, of_b.score);
    write_divide(choose(b_is_farther, -of_b.normal, of_a.normal), gap);

    const WidePair up{all(nearly_up.x), all(nearly_up.y)};
    const Flags is_tie = hn::Abs(of_b.score - of_a.score) <
                         all(tolerances::coincident) * smaller(size_of(a), size_of(b));
    const Flags use_b = hn::Or(hn::And(is_tie, dot(of_a.normal, up) < dot(of_b.normal, up)),
                               hn::AndNot(is_tie, b_is_farther));
    WideBox other{};
    for (int i = 0; i < 4; ++i)
      other[i] = {choose(use_b, a[i].point, b[i].point), choose(use_b, a[i].normal, b[i].normal)};
    const WideEdge face = choose(use_b, of_b, of_a);
    clip(face, most_opposed_face(other, face.normal), use_b, margin_ < gap);
  }

  HWY_INLINE void collide_box_and_disc() const {
    const WideBox a = box(0);
    const auto [centre, radius] = circle(1);
    std::array<Wide, 4> gaps{};
    for (int i = 0; i < 4; ++i) gaps[i] = dot(a[i].normal, centre - a[i].point);
    const WideEdge face = best_edge(a, gaps);

    const WidePair edge = face.end - face.start;
    const Wide along = dot(centre - face.start, edge);
    const Wide span = dot(edge, edge);
    const Flags is_before = along <= all(0);
    const Flags is_beside = hn::AndNot(is_before, along < span);
    const WidePair offset = centre - choose(is_before, face.start, face.end);
    const Wide distance = hn::Sqrt(dot(offset, offset));
    const Wide rounding = all(tolerances::exact) * size_of(a);
    const Flags on_face = hn::Or(hn::Or(face.score <= rounding, is_beside),
                                 hn::Abs(cross(offset, face.normal)) <= rounding);

    const WidePair normal = choose(on_face, face.normal, offset / distance);
    const Wide gap = choose(on_face, face.score, distance) - radius;
    write_one_point(normal, centre - radius * normal, 1, gap,
                    margin_ < larger(gap, face.score - radius));
  }

  HWY_INLINE void collide_discs() const {
    const WideCircle a = circle(0);
    const WideCircle b = circle(1);
    const WidePair apart = b.centre - a.centre;
    const Wide distance = hn::Sqrt(dot(apart, apart));
    const WidePair normal = choose(all(0) < distance, apart / distance, {all(0), all(1)});
    const Wide gap = distance - a.radius - b.radius;
    write_one_point(normal, a.centre + (a.radius + all(0.5) * gap) * normal, 0.5, gap,
                    margin_ < gap);
  }

 private:
  HWY_INLINE WideBox box(int side) const {
    WideBox box{};
    for (int i = 0; i < 4; ++i) {
      const Corner* corners = &shapes_.corners[i];
      const int* which = &bundle_.shapes[side][first_];
      box[i] = {gather_pairs(which, [&](int k) { return &corners[k].point.x; }),
                gather_pairs(which, [&](int k) { return &corners[k].normal.x; })};
    }
    return box;
  }

  HWY_INLINE WideCircle circle(int side) const {
    const int* which = &bundle_.shapes[side][first_];
    // Numbers are gathered in twos, so the radius is read with the one before it.
    static_assert(offsetof(Circle, radius) == offsetof(Circle, centre.y) + sizeof(double));
    return {gather_pairs(which, [&](int k) { return &shapes_.circles[k].centre.x; }),
            gather_pairs(which, [&](int k) { return &shapes_.circles[k].centre.y; }).y};
  }

  HWY_INLINE void clip(const WideEdge& face, const WideEdge& incident, Flags use_b,
                       Flags are_apart) const {
    const WidePair tangent{hn::Neg(face.normal.y), face.normal.x};
    const Wide face_width = dot(face.end - face.start, tangent);
    const WidePair p = incident.end - face.start;
    const WidePair q = incident.start - face.start;
    const Wide from = dot(p, tangent);
    const Wide to = dot(q, tangent);
    const std::array ends{larger(from, all(0)), smaller(to, face_width)};
    const Flags is_empty =
        hn::Or(are_apart,
               ends[1] - ends[0] <= all(tolerances::coincident) * smaller(face_width, to - from));

    const Wide slope = dot(q - p, face.normal) / (to - from);
    const Wide faces = choose(use_b, incident.index * all(1024) + face.index,
                              face.index * all(1024) + incident.index);
    const std::array along{choose(use_b, ends[1], ends[0]), choose(use_b, ends[0], ends[1])};
    const std::array gaps{dot(p, face.normal) + slope * (along[0] - from),
                          dot(p, face.normal) + slope * (along[1] - from)};
    const Flags has_first = gaps[0] <= margin_;
    write_point(0, face.start + choose(has_first, along[0], along[1]) * tangent,
                choose(has_first, gaps[0], gaps[1]), faces + faces + one_if(hn::Not(has_first)));
    write_point(1, face.start + along[1] * tangent, gaps[1], faces + faces + all(1));
    write_manifold(choose(use_b, -face.normal, face.normal), one_if(use_b),
                   hn::IfThenZeroElse(is_empty, one_if(has_first) + one_if(gaps[1] <= margin_)));
  }

  HWY_INLINE void write(PairBundle::Field& field, Wide values) const {
    hn::Store(values, lanes, &field[first_]);
  }
  HWY_INLINE void write_point(int p, const WidePair& position, Wide gap, Wide feature) const {
    write(bundle_.points[p].x, position.x);
    write(bundle_.points[p].y, position.y);
    write(bundle_.points[p].gap, gap);
    write(bundle_.points[p].feature, feature);
  }
  HWY_INLINE void write_manifold(const WidePair& normal, Wide place, Wide size) const {
    write(bundle_.normal_x, normal.x);
    write(bundle_.normal_y, normal.y);
    write(bundle_.place, place);
    write(bundle_.size, size);
  }
  HWY_INLINE void write_divide(const WidePair& normal, Wide gap) const {
    write(bundle_.divide_x, normal.x);
    write(bundle_.divide_y, normal.y);
    write(bundle_.divide_gap, gap);
  }
  HWY_INLINE void write_one_point(const WidePair& normal, const WidePair& position, double place,
                                  Wide gap, Flags are_apart) const {
    write_point(0, position, gap, all(0));
    write_manifold(normal, all(place), one_if(hn::Not(are_apart)));
    write_divide(normal, gap);
  }

  PairBundle& bundle_;
  int first_;
  const PlacedShapes& shapes_;
  Wide margin_;
};

}  // namespace faces

void collide_wide(std::span<PairBundle> bundles, Discs discs, const PlacedShapes& shapes) {
  for (PairBundle& bundle : bundles)
    for (int first = 0; first < widest_simd; first += faces::width) {
      const faces::Pairs pairs(bundle, first, shapes);
      if (discs == Discs::none) pairs.collide_boxes();
      if (discs == Discs::one) pairs.collide_box_and_disc();
      if (discs == Discs::both) pairs.collide_discs();
    }
}

}  // namespace sweeplab::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sweeplab {

HWY_EXPORT(collide_wide);

void collide_bundles(std::span<PairBundle> bundles, Discs discs, const PlacedShapes& shapes) {
  HWY_DYNAMIC_DISPATCH(collide_wide)(bundles, discs, shapes);
}

}  // namespace sweeplab
#endif
