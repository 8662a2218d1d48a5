#include "support/space.hpp"

#include "lab/document/sources.hpp"
#include "scene/obj_files.hpp"

namespace sweeplab {
namespace {

constexpr const char* wedge = "v 0 0 0\nv 1 0 0\nv 0 2 0\nv 0 0 3\nf 1 2 3\n";

std::string scene_with_file(const Scratch& scratch, const std::string& obj) {
  scratch.write("rock.obj", obj);
  return scratch.write("scene.json", in_3d(R"({"type": "hull", "file": "rock.obj"})"));
}

TEST(SceneInSpace, RefusesWhatIsWrongWithItsPlaceAndItsCure) {
  for (const auto& [objects, why] : {
           std::pair{R"({"type": "box", "position": [0, 1]})", "objects.0.position"},
           {R"({"type": "box", "angle": 30})", "rotation"},
           {R"({"type": "disc"})", "sphere"},
           {R"({"type": "hull"})", R"(add "points")"},
           {R"({"type": "hull", "points": [[0,0,0], [1,0,0], [0,1,0]]})", "at least 4 points"},
           {R"({"type": "hull", "points": [[0,0,0], [1,0,0], [0,1,0], [1,1,0]]})", "is flat"},
           {R"({"type": "hull", "points": [[1,1,1], [1,1,1], [1,1,1], [1,1,1]]})", "is flat"},
           {R"({"type": "compound", "parts": []})", "objects.0.parts"},
           {R"({"type": "compound", "parts": [{"type": "compound"}]})", "parts.0.type"},
           {R"({"type": "box", "name": "b"}, {"type": "hinge", "b": "b", "axis": [0, 0, 0]})",
            "objects.1.axis"},
       })
    EXPECT_THAT(refusal_of(in_3d(objects)), HasSubstr(why)) << objects;
  EXPECT_THAT(refusal_of(R"({"objects": [{"type": "sphere"}]})"), HasSubstr(R"("dimensions": 3)"));
  EXPECT_THAT(refusal_of(in_3d(R"({"type": "box"})"), "solver.cone_sides=5"), HasSubstr("even"));
}

TEST(ObjFile, GivesTheSameHullHoweverItWasSaved) {
  const Scratch scratch;
  const std::string utf16 = [] {
    std::string bytes = "\xff\xfe";
    for (const char letter : std::string_view(wedge)) bytes += {letter, '\0'};
    return bytes;
  }();
  for (const std::string& obj : std::vector<std::string>{
           wedge, utf16, "\xef\xbb\xbfv 0 0 0\r\nv 1 0 0\r\nv 0 2 0\r\nv 0 0 3",
           "# Blender\nmtllib gone.mtl\no Rock\nv\t0.0 0.0 -0.0 1 0 0\nvn 0 1 0\nvt 0.5 0.5\n"
           "  v 1e0 0 0 # a corner\nv 0 +2 0\nv 0.1 0.1 0.1\nv 0 0 3.000\nf 1//1 2//1 9//1\n"}) {
    const State start = lane_of(scene_with_file(scratch, obj)).start;
    EXPECT_THAT(start.position_of(0), is_about({0.25, 0.5, 0.75})) << obj;
    EXPECT_NEAR(start.world->bodies[0].shape3->volume, 1, 1e-12) << obj;
  }
}

TEST(ObjFile, IsRefusedWithItsLineIfAVertexIsBroken) {
  const Scratch scratch;
  for (const auto& [obj, why] :
       {std::pair{"v 0 0 0\nv 1 0\n", R"(line 2 of "rock.obj" is "v 1 0")"},
        {"v 0 0 0\n\nv 1 O 0\n", "line 3"},
        {"v 0 0 nan\n", "line 1"},
        {"v 0 0 1e99\n", "line 1"},
        {"solid rock\nvertex 0 0 0\n", "has no vertices"},
        {"v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\n", "is flat"}})
    EXPECT_THAT(refusal_of(scene_with_file(scratch, obj)),
                testing::AllOf(HasSubstr("objects.0.file"), HasSubstr(why)));
}

TEST(ObjFile, MustBeAnObjFileInTheScenesFolder) {
  const Scratch scratch;
  const Scratch elsewhere;
  const auto naming = [&](const std::string& file) {
    return refusal_of(scratch.write(
        "scene.json", in_3d(fmt::format(R"({{"type": "hull", "file": {}}})", json_string(file)))));
  };
  EXPECT_THAT(naming("gone.obj"), HasSubstr("there is no file"));
  for (const std::string& file :
       {elsewhere.write("rock.obj", wedge), std::string("../rock.obj"), std::string("scene.json")})
    EXPECT_THAT(naming(file), HasSubstr("in the scene's folder")) << file;
}

TEST(ObjFile, WithTooManyCornersOrVerticesIsRefused) {
  const Scratch scratch;
  Random random(1);
  std::string ball;
  for (int i = 0; i < 600; ++i) {
    const Vec3 point = unit(any_vector(random));
    ball += fmt::format("v {} {} {}\n", point.x, point.y, point.z);
  }
  EXPECT_THAT(refusal_of(scene_with_file(scratch, ball)), HasSubstr("the most is 512"));
  std::string many;
  for (int i = 0; i <= max_obj_vertices; ++i) many += "v 0 0 0\n";
  EXPECT_THAT(refusal_of(scene_with_file(scratch, many)), HasSubstr("a coarser mesh"));
}

TEST(ObjFile, GoesInsideASceneThatLeavesItsFolder) {
  const Scratch scratch;
  const Document whole = with_hulls_inside(document_of(scene_with_file(scratch, wedge)));
  EXPECT_THAT(whole.text(), Not(HasSubstr("rock.obj")));
  EXPECT_THAT(lane_of(whole.text()).start.position_of(0), is_about({0.25, 0.5, 0.75}));
}

}  // namespace
}  // namespace sweeplab
