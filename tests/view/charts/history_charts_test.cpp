#include "support/support.hpp"
#include "view/figure/export.hpp"

namespace sweeplab {
namespace {

TEST(HistoryChart, DrawsFallingEnergyAsFallingOnALogAxis) {
  // Implicit Euler loses ½ m g² h² in each step of a free fall.
  Session session(scene_of(R"({"dt": 0.1, "objects": [{"type": "springs", "nodes": [[0, -1]]}]})"));
  session.go_to({4, 0, solve_end});
  session.settle();
  const Chart chart = chart_of(session, {"energy", true}, {});
  Numbers heights;
  for (const Vec2 point : chart.series.at(0).points) heights.push_back(point.y);
  EXPECT_THAT(heights, near_each({2, 1.5, 1, 0.5, 0}, 1e-9));
  EXPECT_THAT(chart_csv(chart), HasSubstr(",0,-10\n"));
  EXPECT_THAT(chart.x_label, HasSubstr("above its lowest, −12 J"));
}

}  // namespace

}  // namespace sweeplab
