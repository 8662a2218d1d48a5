#include "lab/document/open_scene.hpp"

#include "platform/files.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

TEST(OpenScene, KeepsTheLastGoodSceneAndOtherPeoplesEdits) {
  const Scratch scratch;
  const std::string path = scratch.write("s.json", "{\"column\": {} // mine\n}");
  OpenScene open(path);
  open.edit(assigning("solver.sweeps", "5"));
  EXPECT_THROW(open.edit(assigning("solver.beta", "99")), InputError);
  EXPECT_TRUE(open.unsaved());
  open.save_as(open.path());
  EXPECT_THAT(read_text_file(open.path()),
              testing::AllOf(HasSubstr("// mine"), HasSubstr("\"sweeps\": 5")));
  EXPECT_EQ(open.check_disk().kind, Effect::Kind::declined);

  scratch.write("s.json", "{\"column\": {\"box");
  EXPECT_THROW(open.check_disk(), InputError);
  EXPECT_TRUE(open.newer_on_disk());
  std::filesystem::remove(open.path());
  EXPECT_THROW(open.check_disk(), InputError);
  EXPECT_EQ(open.scene()->lanes[0]->settings.solver[setting::sweeps], 5);

  scratch.write("s.json", R"({"column": {"boxes": 7}})");
  EXPECT_EQ(open.check_disk().kind, Effect::Kind::changed);
  EXPECT_FALSE(open.newer_on_disk());
  EXPECT_EQ(open.scene()->lanes[0]->world().bodies.size(), 8);
  open.undo();
  EXPECT_EQ(open.scene()->lanes[0]->settings.solver[setting::sweeps], 5);
  open.redo();
  EXPECT_FALSE(open.unsaved());
}

TEST(OpenScene, NeverUndoesBackToTheStandInForABrokenFile) {
  const Scratch scratch;
  OpenScene open = OpenScene::awaiting(scratch.write("s.json", "{,"));
  EXPECT_TRUE(open.is_stand_in() && open.newer_on_disk());
  scratch.write("s.json", R"({"column": {"boxes": 7}})");
  open.check_disk();
  EXPECT_FALSE(open.is_stand_in() || open.can_undo());
}

TEST(OpenScene, SavesALessonWithoutItsStepsChanges) {
  const Scratch scratch;
  OpenScene open(scratch.write(
      "l.json",
      R"({"column": {}, "lesson": [{"text": "a"}, {"text": "b", "set": {"column.boxes": 8}}]})"));
  open.go_to_step(1);
  EXPECT_FALSE(open.unsaved());
  open.edit(assigning("solver.sweeps", "5"));
  open.save_as(open.path());
  const Lane saved = lane_of(read_text_file(open.path()));
  EXPECT_EQ(saved.world().bodies.size(), 4);
  EXPECT_EQ(saved.settings.solver[setting::sweeps], 5);
  EXPECT_EQ(open.scene()->lanes[0]->world().bodies.size(), 9);
}

}  // namespace

}  // namespace sweeplab
