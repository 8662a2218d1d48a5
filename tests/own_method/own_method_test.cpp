#include "cli/commands.hpp"
#include "physics/methods/registry.hpp"
#include "support/window_driver.hpp"

// A whole method, added from this file alone. It is a program of its own, so that the other tests
// see only the real methods.
namespace sweeplab {
namespace {

constexpr Setting<double> drag{0.5,
                               {.key = "drag",
                                .label = "air drag",
                                .unit = "1/s",
                                .help = "Slows each body in proportion to its speed.",
                                .most = 30,
                                .place_on_panel = 9}};

// Backward Euler with air drag k, and no contacts: v = v₀ + h (g − k v). It is solved by putting
// each v back into the right-hand side, K times. `samples` gets the largest error of each.
void step_through_air(State& state, const StepSettings& settings, std::vector<Sample>& samples) {
  const double h = settings.h;
  const double k = settings.solver[drag];
  samples.assign(settings.solver[setting::sweeps] + 1, {.error = 0});
  for (int i = 0; i < count(state.bodies); ++i) {
    if (state.world->bodies[i].fixed()) continue;
    Vec2& v = state.bodies[i].velocity.linear;
    const Vec2 free = v + h * settings.gravity;
    for (int sweep = 0; sweep < count(samples); ++sweep) {
      if (sweep > 0) v = free - h * k * v;
      samples[sweep].error = std::max(samples[sweep].error.value(), length(v - free / (1 + h * k)));
    }
    state.bodies[i].position += h * v;
  }
}

struct AirStepper final : Stepper {
  StepReport step(State& state, const StepSettings& settings,
                  const std::optional<Grab>& /*grab*/) override {
    std::vector<Sample> samples;
    step_through_air(state, settings, samples);
    return {.iterations = count(samples) - 1};
  }
};

struct AirRecord final : Record {
  explicit AirRecord(const RecordRequest& request) : Record(request) {
    step_through_air(after, setup->settings, samples);
  }
};

struct AirMethod final : Method {
  AirMethod()
      : Method({.name = "air",
                .title = "Falling through air",
                .summary = "Backward Euler with drag, by fixed-point iteration.",
                .settings = {&setting::sweeps, &drag},
                .defaults = Settings().set(setting::sweeps, 3),
                .trace_columns = {"error"}}) {}

  std::string why_not(const World& world) const override { return refuse_columns_and_ties(world); }
  std::unique_ptr<Stepper> make_stepper() const override { return std::make_unique<AirStepper>(); }
  std::unique_ptr<Record> record(const RecordRequest& request) const override {
    return std::make_unique<AirRecord>(request);
  }
};

// With h = 1/2, g = 3 and k = 1, the first step's answer is v = −1, and each iteration halves the
// error.
constexpr const char* scene = R"({"dt": 0.5, "gravity": 3, "objects": [{"type": "box"}]})";

TEST(OwnMethod, IsInTheSchemaAndItsSettingIsChecked) {
  const Value schema = parse_json(sweeplab({"schema"}).out);
  const Value& solver = *schema.child("properties")->child("solver")->child("properties");
  EXPECT_THAT(to_json(*solver.child("method")), HasSubstr("\"air\""));
  EXPECT_THAT(to_json(*solver.child("drag")),
              testing::AllOf(HasSubstr("\"maximum\": 30"), HasSubstr("\"default\": 0.5"),
                             HasSubstr("[1/s]")));
  EXPECT_THAT(refusal_of(scene, "solver.drag=31"), HasSubstr("from 0 to 30"));
  EXPECT_THAT(refusal_of("tall-column", "solver.method=air"),
              HasSubstr("air cannot run this scene"));
}

TEST(OwnMethod, IsTracedAndSimulated) {
  const Scratch scratch;
  EXPECT_EQ(sweeplab({"trace", scratch.write("s.json", scene), "--set", "solver.method=air",
                      "--set", "solver.drag=1"})
                .out,
            "iteration,error\n0,1\n1,0.5\n2,0.25\n3,0.125\n");
  // Its terminal speed is g / k.
  EXPECT_NEAR(state_at(lane_of(scene, "solver.method=air"), 200).bodies[0].velocity.linear.y, -6,
              1e-9);
}

TEST(OwnMethod, IsInTheMenuHasASliderAndIsSteppedInTheWindow) {
  if (std::getenv("DISPLAY") == nullptr) GTEST_SKIP() << "there is no display";
  const Scratch scratch;
  WindowDriver window(scratch, scratch.write("s.json", scene));
  window.click("solver.method");
  window.click("family/withoutrows");
  window.click("method/air");
  window.click("solver.drag/value");
  WindowDriver::send("key 1 Return");
  EXPECT_TRUE(window.shows("error = 0.125"));
  window.click("reset");
  window.click("sweep");
  window.click("sweep");
  EXPECT_TRUE(window.shows("iteration 2 of 3"));
  EXPECT_TRUE(window.shows("error = 0.25"));
  EXPECT_TRUE(window.shows("Falling through air: 3 iterations"));
  EXPECT_EQ(window.quit(), 0);
}

}  // namespace

}  // namespace sweeplab

// Given anything but GoogleTest's options, this is SweepLab with one more method.
int main(int argc, char** argv) {
  sweeplab::register_method(std::make_shared<sweeplab::AirMethod>());
  testing::InitGoogleMock(&argc, argv);
  return argc > 1 ? sweeplab::cli::run({argv + 1, argv + argc}) : RUN_ALL_TESTS();
}
