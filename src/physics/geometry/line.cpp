#include "physics/geometry/line.hpp"

namespace sweeplab {

PlaceOnLine place_on_line(const Polygon& line, int segment, Vec2 point) {
  const int last = count(line) - 2;
  const auto nearest_on = [&](int i) { return nearest_on_edge(point, line[i], line[i + 1]); };
  for (const int way : {-1, 1})
    while (segment + way >= 0 && segment + way <= last &&
           nearest_on(segment + way).distance() < nearest_on(segment).distance())
      segment += way;

  const Nearest nearest = nearest_on(segment);
  const int other = nearest.t == 0 ? segment - 1 : nearest.t == 1 ? segment + 1 : segment;
  return {segment, nearest, other < 0 || other > last,
          unit(left_of_segment(line, segment) + left_of_segment(line, std::clamp(other, 0, last)))};
}

}  // namespace sweeplab
