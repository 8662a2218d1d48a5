#include "support/support.hpp"

namespace sweeplab {
namespace {

/// The first disc knocks the second at the third. Only the first has a path at the start of the
/// step, so nothing foresees the second blow.
constexpr const char* cannon = R"({"gravity": 0, "solver": {"method": "direct"}, "objects": [
    {"type": "disc", "velocity": [60, 0]}, {"type": "disc", "position": [1.01, 0]},
    {"type": "disc", "position": [2.2, 0]}]})";

double gap_to_the_third(const Record& record) {
  return record.after.bodies[2].position.x - record.after.bodies[1].position.x - 1;
}

TEST(Retries, MendAContactThatWasMissed) {
  const Record record = solve_of(lane_of(cannon));
  EXPECT_THAT(record.retries, ElementsAre(RetryCause::missed_contact));
  EXPECT_NEAR(gap_to_the_third(record), 0, 1e-9);
}

TEST(Retries, WithNoneTheFirstSolveStands) {
  const Record record = solve_of(lane_of(cannon, "solver.retries=0"));
  EXPECT_THAT(record.retries, ElementsAre());
  // The first two share a move of 1 m, less the 0.01 m between them.
  EXPECT_NEAR(gap_to_the_third(record), 0.19 - 0.495, 1e-9);
}

TEST(Retries, NeverOutnumberTheSetting) {
  std::string discs = R"({"type": "disc", "velocity": [600, 0]})";
  for (int i = 1; i < 8; ++i)
    discs +=
        fmt::format(R"(, {{"type": "box", "size": [0.2, 1], "position": [{}, 0]}})", 9 + 0.3 * i);
  for (const int most : {0, 1, 2}) {
    const Lane lane = lane_of(fmt::format(R"({{"gravity": 0, "objects": [{}]}})", discs),
                              fmt::format("solver.method=direct solver.retries={}", most));
    EXPECT_EQ(count(solve_of(lane).retries), most);
  }
}

TEST(Retries, AreNotNeededByBoxesOnASlope) {
  for (const int frame : {0, 1, 100})
    EXPECT_THAT(solve_of(lane_of("slope"), frame).retries, ElementsAre()) << frame;
}

}  // namespace

}  // namespace sweeplab
