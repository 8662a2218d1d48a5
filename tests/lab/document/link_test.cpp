#include "base/packing.hpp"
#include "lab/document/assignments.hpp"
#include "lab/document/open_scene.hpp"
#include "platform/files.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

std::string refusal_of_link(const std::string& link) {
  try {
    const OpenScene opened(link);
    return {};
  } catch (const InputError& error) {
    return error.what();
  }
}

void set_in(OpenScene& open, const std::string& path, const std::string& json) {
  open.edit([&](const Document& now) { return with_setting(now, 0, path, json); });
}

// Links outlive releases, so these two must always open. Python's zlib and base64 packed the text.
TEST(Links, OpenWhatWasWrittenByHandOrElsewhere) {
  const OpenScene by_hand(
      "https://host/page.html#scene=Stack&set=solver.sweeps%3D7&lane=1&sweep=2&row=1");
  EXPECT_EQ(by_hand.scene()->lanes[1]->settings.solver[setting::sweeps], 7);
  EXPECT_EQ(by_hand.arrival().opening->cursor, (Cursor{0, 0, {2, 2}}));
  const OpenScene packed(
      "#name=M%C3%BCller.json&frame=3&text=eJyrVkrOzynNzVOyUqhWSsqvSC0GskxraxX09RUOrwQAnHAKGw");
  EXPECT_EQ(packed.document().text(), R"({"column": {"boxes": 5}} // é)");
  EXPECT_EQ(packed.scene()->title, "Müller");
  EXPECT_EQ(packed.arrival().opening->cursor, (Cursor{3, 0, solve_end}));
  EXPECT_FALSE(packed.unsaved());
}

TEST(Links, CarryTheSettingsAndThePlaceButNoFolder) {
  EXPECT_EQ(fragment_of(OpenScene("stack").bookmark({1, Cursor{0, 0, {2, Place::all}}})),
            "#scene=stack&lane=1&frame=0&sweep=2");
  const Scratch scratch;
  OpenScene open(scratch.write("secret/a&b.json", "{\"column\": {}} // mine"));
  set_in(open, "solver.sweeps", "9");
  for (const Cursor cursor : {Cursor{}, Cursor{7, 2, {3, 1}}, Cursor{7, 0, solve_end}}) {
    const Bookmark::Opening opening{0,
                                    cursor,
                                    "residual",
                                    false,
                                    "work",
                                    true,
                                    std::vector<std::string>{"forces", "free_body"},
                                    {-1.5, 2e7, 4, 0.25}};
    const OpenScene back(fragment_of(open.bookmark(opening)));
    EXPECT_EQ(back.document().text(), open.document().text());
    EXPECT_EQ(back.document().name(), "a&b.json");
    EXPECT_EQ(back.arrival().opening, opening);
  }
}

TEST(Links, KeepALessonsExperimentToItsOwnStep) {
  const Scratch scratch;
  OpenScene open(scratch.write("l.json", R"({"column": {}, "lesson": [{"text": "A"},
      {"text": "B", "set": {"column.boxes": 4}}, {"text": "C"}]})"));
  open.go_to_step(1);
  set_in(open, "column.boxes", "6");
  OpenScene back(fragment_of(open.bookmark({})));
  EXPECT_EQ(back.lesson_step(), 1);
  EXPECT_EQ(back.scene()->section().section("column").integer("boxes"), 6);
  back.go_to_step(2);
  EXPECT_EQ(back.scene()->section().section("column").integer("boxes"), 4);
}

TEST(Links, AreRefusedWithThePlaceAndTheCure) {
  const Scratch scratch;
  const std::string file = scratch.write("private.json", R"({"column": {}})");
  for (const auto& [link, message] : std::vector<std::pair<std::string, std::string>>{
           {"#scene=stak", R"(did you mean "stack"?)"},
           {"#scene=" + percent_encoded(file), "there is no built-in scene"},
           {"#scen=stack", R"(unknown key; did you mean "scene"?)"},
           {"#scene=stack&show=force", R"(did you mean "forces"?)"},
           {"#scene=stack&camera=0,0,1", "the middle of the picture and its size"},
           {"#scene=stack&log=yes", "whole number from 0 to 1"},
           {"#lane=1", "needs one scene"},
           {"#scene=stack&frame=1e99", "whole number from 0 to 10000000"},
           {"#scene=stack&step=3", "the lesson has 0 steps"},
           {"#scene=stack&set=column.boxes=-1", "the link's set column.boxes=-1"},
           {"#text=" + packed_text(R"({"colum": {}})"), "linked-scene:1:2: colum: unknown key"},
           {"#text=" + packed_text(std::string(max_file_bytes + 1, ' ')), "limit of 32 MB"},
           {"#scene=stack&shown=" + packed_text(R"({"lesson": 3})"), "lesson"},
           {"#scene=" + std::string(longest_link, 'x'), "longer than the limit"}})
    EXPECT_THAT(refusal_of_link(link), HasSubstr(message));
}

TEST(Links, ThatAreCutShortOrChangedNeverGiveAnotherScene) {
  const std::string text = document_of("stack").text();
  const std::string packed = packed_text(text);
  Random random(1);
  for (int i = 1; i < count(packed); ++i) {
    EXPECT_EQ(unpacked_text(packed.substr(0, i), max_file_bytes), std::nullopt) << i;
    std::string changed = packed;
    changed[i] = packed[random.below(count(packed))];
    EXPECT_EQ(unpacked_text(changed, max_file_bytes).value_or(text), text) << i;
  }
}

TEST(Links, PackAnyBytes) {
  Random random(2);
  std::string bytes;
  for (int size = 0; size < 300; ++size, bytes += static_cast<char>(random.below(256))) {
    EXPECT_EQ(unpacked_text(packed_text(bytes), 300), bytes);
    EXPECT_EQ(percent_decoded(percent_encoded(bytes)), bytes);
  }
}

TEST(Export, PutsASceneInAPageAsText) {
  const Scratch scratch;
  const std::string text = R"({"column": {}, "title": "</script><script>alert(1)</script><!--"})";
  const std::string before = R"(<p><script type="text/plain" id="scene">)";
  const std::vector<std::string> command{
      "export", scratch.write("a.json", text), "--what",  "page", "--sweep", "2",
      "-o",     scratch.path("page.html"),     "--player"};
  const auto export_into = [&](const std::string& player) {
    std::vector<std::string> arguments = command;
    arguments.push_back(scratch.write("player.html", player));
    return sweeplab(arguments);
  };
  ASSERT_EQ(export_into(before + "#scene=old</script>").err, "");
  const std::string page = read_text_file(path_from_utf8(scratch.path("page.html")));
  ASSERT_THAT(page, testing::StartsWith(before));
  const std::string link =
      page.substr(before.size(), page.find('<', before.size()) - before.size());
  EXPECT_EQ(page, before + link + "</script>");
  EXPECT_EQ(read_link(link).scene.text(), text);
  EXPECT_EQ(read_link(link).opening.cursor, (Cursor{0, 0, {2, Place::all}}));
  EXPECT_THAT(export_into("<p>").err, HasSubstr("this is not SweepLab's web page"));
}

}  // namespace
}  // namespace sweeplab
