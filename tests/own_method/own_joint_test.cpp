#include "physics/constraints/joint.hpp"
#include "support/support.hpp"
#include "view/figure/export.hpp"

// A whole joint, added from this file alone.
namespace sweeplab {
namespace {

void draw_slot(const JointConstraint& slot, const Ends& ends, Pen& pen) {
  pen.dot(pen.pixel(slot.place(ends)), 12.25, Pen::Ink::plain);
}

// A pin in a slot: b's anchor keeps to a line of a, and b is free to turn.
const JointType slot{
    .name = "slot", .free = &measure::along, .held = {&measure::across}, .draw = draw_slot};

// In src/physics/constraints/joints/, the build would do this.
const bool listed = (joint_types().push_back(&slot), true);

constexpr const char* bead = R"({"objects": [{"type": "disc", "name": "bead", "spin": 90},
    {"type": "slot", "b": "bead", "axis": [0.8, -0.6], "limits": [-1, 4]}]})";

TEST(OwnJoint, SlidesAndStopsUnderEveryMethodWithRows) {
  for (const std::string& method : method_names()) {
    const std::string chosen = "solver.method=" + method;
    if (!refusal_of("car", chosen).empty()) continue;
    const Lane lane = lane_of(bead, chosen);
    // g sin θ = 6 m/s², along the slot.
    const Twist early = state_at(lane, 30).bodies[0].velocity;
    EXPECT_LT(length(early.linear - 3 * Vec2{0.8, -0.6}), 0.02) << method;
    EXPECT_NEAR(early.angular, pi / 2, 1e-6) << method;
    EXPECT_LT(length(state_at(lane, 240).bodies[0].position - 4 * Vec2{0.8, -0.6}), 0.01) << method;
  }
}

TEST(OwnJoint, IsInTheSchemaIsCheckedAndDrawsItself) {
  EXPECT_THAT(sweeplab_here({"schema"}).out, HasSubstr(R"("slot")"));
  EXPECT_THAT(refusal_of(bead, "objects.1.axis=[0,0]"), HasSubstr("no direction"));

  Session session(scene_of(bead));
  session.settle();
  FigureSpec spec;
  spec.look = {theme_named("light")};
  spec.view = opening_view(session.scene());
  EXPECT_THAT(to_svg(draw_figure(session, spec)), HasSubstr(R"(r="12.25")"));
}

}  // namespace

}  // namespace sweeplab
