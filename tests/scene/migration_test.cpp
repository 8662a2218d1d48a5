#include "support/support.hpp"

namespace sweeplab {
namespace {

constexpr const char* old_scene = R"({"solver": {"explicit_euler": true},
    "objects": [{"type": "lattice", "cells": [1, 1], "pinned": "top"}],
    "compare": [{"label": "off", "set": {"solver.explicit_euler": false}}]})";

std::string integrator_of(const Lane& lane) {
  return lane.scene().section("solver").text("integrator");
}

TEST(Migration, ReadsExplicitEulerAsTheIntegratorInEachLane) {
  EXPECT_EQ(integrator_of(lane_of(old_scene)), "explicit-euler");
  EXPECT_EQ(integrator_of(lane_of(old_scene, "", 1)), "implicit-euler");
}

TEST(Migration, LeavesTheTextAloneUntilAnotherIntegratorIsChosen) {
  EXPECT_EQ(scene_of(old_scene)->document.text(), old_scene);
  EXPECT_EQ(integrator_of(lane_of(old_scene, "solver.integrator=bdf2")), "bdf2");
}

TEST(Migration, LeavesTheOtherLanesAsTheyWere) {
  const Document shadowed = document_of(old_scene, "compare.0.set={\"solver.integrator\":\"rk4\"}");
  for (const Reach reach : {Reach::shared, Reach::own}) {
    const Document changed = with_setting(shadowed, 1, "solver.integrator", R"("bdf2")", reach);
    EXPECT_EQ(integrator_of(load_lane(changed, 0)), "explicit-euler");
    EXPECT_EQ(integrator_of(load_lane(changed, 1)), "bdf2");
  }
}

}  // namespace

}  // namespace sweeplab
