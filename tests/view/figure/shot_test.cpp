#include "view/figure/shot.hpp"

#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(Shot, GivesTheGapOfTheIterateOnShow) {
  Session session(scene_of(
      R"({"dt": 0.1, "objects": [{"type": "ground"}, {"type": "springs", "nodes": [[0, 0.5]], "velocity": [0, -20]}]})"));
  for (const int iteration : {0, 1, 2}) {
    session.go_to({0, 0, {iteration, Place::all}});
    session.settle();
    const Shot shot = take_shot(session, 0, {}, {});
    const double height = shot.state.bodies[1].position.y;
    EXPECT_EQ(height < 0.5, iteration > 0);
    EXPECT_EQ(shot.status, "gap " + with_unit(height, "m", 2));
  }
}

}  // namespace

}  // namespace sweeplab
