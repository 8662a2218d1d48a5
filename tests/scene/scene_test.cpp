#include "base/embedded.hpp"
#include "lab/document/sources.hpp"
#include "platform/files.hpp"
#include "scene/schema.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(SceneFiles, AreReadAsPeopleTypeThem) {
  const std::string typed =
      "// mine\r\n{ \"Column\": {\" BOXES \": 4.0, \"top_mass\": \"2.5\", /* heavy */},\r\n "
      "\"solver\": {\"Method\": \" Gauss-Seidel\",}, \"dt\": \"1 / 50\", \"title\": \"é // 😀\",}";
  const std::u16string wide = path_from_utf8(typed).u16string();
  std::string little = "\xff\xfe";
  std::string big;
  for (const char16_t unit : wide) {
    little += {static_cast<char>(unit & 0xffU), static_cast<char>(unit >> 8U)};
    big += {static_cast<char>(unit >> 8U), static_cast<char>(unit & 0xffU)};
  }
  const Scratch scratch;
  for (const std::string& bytes : {typed, "\xef\xbb\xbf" + typed, little, big}) {
    const Scene scene = load_scene(open_document(scratch.write("my scène.json", bytes)));
    EXPECT_EQ(scene.title, "é // 😀");
    EXPECT_EQ(scene.lanes[0]->method->name, "gauss-seidel");
    EXPECT_EQ(scene.lanes[0]->dt, 0.02);
    EXPECT_EQ(scene.lanes[0]->world().bodies.at(4).mass, 2.5);
  }
}

TEST(SceneFiles, ErrorsGiveThePlaceAndTheCure) {
  EXPECT_EQ(refusal_of("{\n  \"column\": {},\n\n  \"solver\": { \"sweep\": 3}}"),
            R"(test.json:4:15: solver.sweep: unknown key; did you mean "sweeps"?)");
  for (
      const auto& [scene, message] : std::vector<std::pair<std::string, std::string>>{
          {R"({"column": {"boxes": 2, "Boxes": 3}})", "1:25: column.Boxes: this key is repeated"},
          {R"({"column": {"boxes": 2.5}})", "column.boxes: this must be a whole number"},
          {R"({"column": {"mass": "1,5"}})", "use a decimal point"},
          {R"({"column": {"mass": 1,5}})", "decimal comma"},
          {R"({"column": {"mass": -1}})", "out of range"},
          {"```json\n{}\n```", "1:1: this is Markdown's mark for code"},
          {R"({"column": {"mass": NaN}})", "1:21:"},
          {R"({"column": {"top_mass": None}})", "write null"},
          {R"({"column": {"mass": 2 kg}})", "1:23: numbers have no units"},
          {R"({"column": {}, "gravity": 9.8 m/s})", "no units"},
          {R"({"column": {"boxes" = 4}})", "1:21: a key is followed by a colon"},
          {R"({"column": {"boxes"=4}})", "colon"},
          {R"({"objects": [{"type": "box", "position": (0,1)}]})", "square brackets"},
          {R"({"column": {"mass": 1,000}})", "1:21: a number has no comma in it"},
          {R"({"column": {"mass": 1,500}})", "thousands separator"},
          {"{\x93title\x94: \"a\"}", "1:2: this is not UTF-8"},
          {"{\"title\": \"caf\xe9\"}", "1:11: this is not UTF-8"},
          {R"({"column": {}, "solver": {"K": 4}})", "did you mean \"sweeps\""},
          {R"({"column": {}, "solver": {"iterations": 4}})", "did you mean \"sweeps\""},
          {R"({"column": {"N": 4}})", "did you mean \"boxes\""},
          {R"({"objects": [{"type": "chain", "N": 4}]})", "did you mean \"links\""},
          {R"({"column": {"mass": 1e999}})", "1:21:"},
          {R"({"column": {"mass": .5}})", "write 0.5"},
          {R"({"column": {}, "dt": 1/60})", "a fraction goes in quotes"},
          {R"({"column": {} "dt": 1})", "a comma is missing"},
          {R"({'column': {}})", "straight double quotes"},
          {R"({column: {}})", "write \"column\""},
          {R"({"column": {})", "never closed"},
          {" ", "empty"},
          {R"({"version": 2, "novel": 1})", "newer"},
          {R"({"column": {}, "objects": []})", "exactly one"},
          {R"({"objects": [{"type": "bx"}]})",
           "objects.0.type: unknown choice \"bx\"; did you mean \"box\"?"},
          {R"({"objects": [{"type": "box", "mass": 1, "density": 1}]})", "keep only one"},
          {R"({"objects": [{"type": "springs", "nodes": [[0, 0]], "pinned": [1]}]})",
           "objects.0.pinned.0: there is no node 1"},
          {R"({"objects": [{"type": "polygon", "points": [[0, 0], [1, 1], [1, 0], [0, 1]]}]})",
           "cross or touch"},
          {R"({"objects": [{"type": "box", "name": "lid"}, {"type": "link", "a": "lod", "b": [0, 3]}]})",
           "did you mean \"lid\"?"},
          {R"({"objects": [{"type": "chain"}], "solver": {"method": "ipc"}})",
           "solver.method: ipc cannot run this scene"},
          {R"({"matrix": {"A": [[1, 2], [3]], "b": [1, 2]}})", "matrix.A.1:"},
          {R"({"column": {}, "compare": [{"set": {"solver.beta": 9}}]})",
           "1:52: compare.0.set.solver.beta: 9 is out of range"},
          {R"({"column": {}, "sliders": [{"path": "column.mas"}]})", "did you mean \"mass\"?"},
          {R"({"objects": [{"type": "lattice", "cells": [200000, 200000]}]})", "past the limits"},
          {std::string(100, '['), "nest deeper"}})
    EXPECT_THAT(refusal_of(scene), HasSubstr(message)) << scene;
  EXPECT_THAT(refusal_of("stack", "solver.sweeps=many"),
              HasSubstr("--set solver.sweeps=many: this must be a number"));
}

TEST(Limits, LieWellAboveRealUseAndAreEnforced) {
  const auto repeated = [](const std::string& item, int times) {
    return joined(std::vector(times, item), ",");
  };
  const auto matrix = [&](int n) {
    const std::string row = "[" + repeated("1", n) + "]";
    return fmt::format(R"({{"matrix": {{"A": [{}], "b": {}}}}})", repeated(row, n), row);
  };
  const auto objects = [](const std::string& list) { return R"({"objects": [)" + list + "]}"; };
  for (const std::string& scene :
       {objects(R"({"type": "pile", "count": 20000})"),
        objects(R"({"type": "chain", "links": 100000})"),
        objects(R"({"type": "lattice", "cells": [141, 141]})"), matrix(500)})
    EXPECT_EQ(refusal_of(scene), "");

  EXPECT_THAT(refusal_of(matrix(1001)),
              HasSubstr("1:19: these brackets hold more than the limit of 1000 items"));
  const std::string buried = R"({"type": "pile", "count": 3000, "position": [0, -1000]})";
  EXPECT_THAT(refusal_of(objects(repeated(R"({"type": "ground"})", 2000) + "," + buried)),
              HasSubstr("objects: more than 5 million pairs"));
  EXPECT_THAT(refusal_of(objects(repeated(R"({"type": "box"})", 2500))),
              HasSubstr("objects: bodies touch at more than 2 million points"));
}

TEST(SceneFiles, DamagedAtRandomLoadOrAreRefusedByName) {
  Random random(8);
  int refused = 0;
  for (int trial = 0; trial < 1500; ++trial) {
    std::string text(
        embedded(trial % 2 == 0 ? "scenes/wrecking-ball.json" : "scenes/soft-under-heavy.json"));
    text.replace(random.below(count(text)), random.below(3), 1,
                 "{}[],:\"/*-09e. \\\xff"[random.below(17)]);
    const std::string message = refusal_of(text);
    refused += message.empty() ? 0 : 1;
    ASSERT_TRUE(message.empty() || message.starts_with("test.json:")) << message;
  }
  EXPECT_GT(refused, 500);
}

TEST(Edits, PatchTheTextAndKeepComments) {
  const std::string text =
      "{\n  // why\n  \"column\": {\"Boxes\": 3 /* few */},\n  \"dt\": 0.1 // slow\n}";
  EXPECT_EQ(document_of(text, "column.boxes=5 solver.sweeps=2").text(),
            "{\n  // why\n  \"column\": {\"Boxes\": 5 /* few */},\n  \"dt\": 0.1, // slow\n  "
            "\"solver\": {\"sweeps\": 2}\n}");
  EXPECT_EQ(document_of(text, "column.mass=2 column.mass=null").text(), text);
  EXPECT_EQ(document_of(R"({"objects": [{"type": "box"}]})", "objects.0.size.1=2").text(),
            R"({"objects": [{"type": "box", "size": [1, 2]}]})");
  EXPECT_EQ(lane_of("sequential-simultaneous", "solver.method=tgs", 1).method->name, "tgs");
}

TEST(Objects, ExpandAsDocumented) {
  const Lane lane = lane_of(
      R"({"objects": [{"type": "polygon", "points": [[0, 0], [0, 3], [3, 0]], "position": [10, 0], "angle": 90, "density": 2},
      {"type": "stack", "boxes": 2, "offset": 0.1, "top_mass": 7}, {"type": "pyramid", "base": 2, "position": [-5, 0]}]})");
  Numbers places;
  for (const BodyState& body : lane.start.bodies)
    places.insert(places.end(), {body.position.x, body.position.y});
  EXPECT_THAT(places, near_each({9, 1, 0.1, 0.5, -0.1, 1.5, -5.5, 0.5, -4.5, 0.5, -5, 1.5}));
  EXPECT_THAT((Numbers{lane.world().bodies[0].mass, lane.world().bodies[0].inertia,
                       lane.world().bodies[2].mass}),
              near_each({9, 9, 7}));
  EXPECT_EQ(run_for(lane_of("thousand-bodies"), 0).last.overlap, 0);
}

TEST(Schema, IsTheOneThatShips) {
  EXPECT_EQ(json_schema(scene_format()), embedded("scenes/scene.schema.json"))
      << "run: sweeplab schema > scenes/scene.schema.json";
}

// Scenes in this file's format must open, whole, in every later release.
TEST(FormatVersion1, StillOpens) {
  const Scene scene = load_scene(open_document(SWEEPLAB_SOURCE "/tests/data/version-1.json"));
  ASSERT_EQ(scene.lanes.size(), 4);
  EXPECT_EQ(scene.lanes[0]->world().bodies.size(), 20);
  EXPECT_EQ(scene.lanes[1]->method->name, "ipc");
  EXPECT_EQ(scene.lanes[2]->world().content, Content::load_column);
  EXPECT_EQ(scene.lanes[3]->world().problem->rows[0].kind, RowKind::normal);
  EXPECT_EQ(scene.lanes[3]->world().problem->rows[1].kind, RowKind::equality);
}

TEST(Import, TurnsYUpAndAddsTheWalls) {
  const Lane lane = lane_of(SWEEPLAB_SOURCE "/scenes/import/both.txt");
  const World& world = lane.world();
  EXPECT_EQ(std::ranges::count(world.bodies, Form::ground, &Body::form), 4);
  EXPECT_EQ(lane.start.bodies[0].position, (Vec2{-0.6, 0.5}));
  EXPECT_EQ(lane.start.bodies[0].velocity.linear, (Vec2{1, -0.5}));
  EXPECT_EQ(world.springs.size(), 6);
  EXPECT_NEAR(world.bodies[4].mass, 50 * 0.12, 1e-12);
  EXPECT_NEAR(*world.objects[1].affine_stiffness, 12 / (1e-4 * 0.12), 1e-6);
  EXPECT_EQ(lane.number_at({"solver", "d_hat"}), 0.001);
  EXPECT_TRUE(is_untangled(state_at(lane, 150)));
}

TEST(Import, ErrorsNameTheLine) {
  const Scratch scratch;
  const auto message = [&](const std::string& name, std::string_view text) {
    return sweeplab({"import", scratch.write(name, text)}).err;
  };
  EXPECT_THAT(message("a.spr", "!k 1\n!node\n0 0\n0.5 x\n"), HasSubstr("a.spr:4:"));
  EXPECT_THAT(message("a.spr", "!k 1\n!node\n0 0\n!spring\n# none\n0 1"),
              HasSubstr("a.spr:6: there is no node 1"));
  EXPECT_THAT(message("a.poly", "!densty 1\n"),
              HasSubstr("a.poly:1: unknown directive \"!densty\"; did you mean \"!density\"?"));
  EXPECT_THAT(message("list", "\n!affine gone.poly"), HasSubstr("list:2: cannot find"));
  scratch.write("data/dot.spr", "!k 1\r\n!node\r\n0 0");
  EXPECT_EQ(message("lists/list", "!springs data/dot.spr\n!end\nignored"), "");
}

TEST(Limits, CountNeitherGroundsNorBinsAsShapes) {
  const std::string scene =
      R"({"objects": [{"type": "ground"}, {"type": "stack", "boxes": 50000}]})";
  EXPECT_EQ(refusal_of(scene), "");
  EXPECT_EQ(
      refusal_of(scene,
                 R"(objects.1={"type":"pile","count":50000,"shapes":"box","position":[0,5]})"),
      "");
  EXPECT_THAT(refusal_of(scene, R"(objects.0={"type":"box"})"), HasSubstr("past the limits"));
}

}  // namespace
}  // namespace sweeplab
