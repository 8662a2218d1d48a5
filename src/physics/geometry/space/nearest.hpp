#pragma once

#include <algorithm>

#include "base/space.hpp"

namespace sweeplab {

/// Its ends may be the same point.
struct Segment {
  Vec3 from;
  Vec3 to;

  Vec3 span() const { return to - from; }
  Vec3 at(double share) const { return from + share * span(); }
};

/// A part of a segment, as two shares of it.
struct Stretch {
  double first = 0;
  double last = 1;

  bool empty() const { return first > last; }
  /// Keeps what is behind a plane, given the heights of the segment's two ends above it.
  void keep_behind(double of_start, double of_end) {
    if (of_start > 0 && of_end > 0)
      first = infinity;
    else if (of_start > 0)
      first = std::max(first, of_start / (of_start - of_end));
    else if (of_end > 0)
      last = std::min(last, of_start / (of_start - of_end));
  }
};

inline Vec3 nearest_on_segment(const Vec3& point, const Segment& segment) {
  const double along = dot(point - segment.from, segment.span());
  const double whole = dot(segment.span(), segment.span());
  return along <= 0 ? segment.from : along >= whole ? segment.to : segment.at(along / whole);
}

/// A point on each of two things.
struct NearestPoints {
  Vec3 on_first;
  Vec3 on_second;

  double squared_distance() const { return dot(on_second - on_first, on_second - on_first); }
};

// Start where the two lines pass closest. If that is off either segment, going once to the other
// and back finds the answer, since the squared distance is convex.
inline NearestPoints nearest_points(const Segment& a, const Segment& b) {
  const Vec3 normal = cross(a.span(), b.span());
  const double skew = dot(normal, normal);
  const double share = skew > 1e-20 * dot(a.span(), a.span()) * dot(b.span(), b.span())
                           ? dot(cross(b.from - a.from, b.span()), normal) / skew
                           : 0;
  const Vec3 on_b = nearest_on_segment(a.at(std::clamp(share, 0.0, 1.0)), b);
  return {nearest_on_segment(on_b, a), on_b};
}

}  // namespace sweeplab
