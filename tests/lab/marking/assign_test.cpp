#include <map>

#include "base/packing.hpp"
#include "platform/file_set.hpp"
#include "platform/files.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

namespace fs = std::filesystem;

std::map<std::string, std::string> files_in(const std::string& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::recursive_directory_iterator(path_from_utf8(folder)))
    if (entry.is_regular_file())
      files[to_utf8(entry.path().lexically_relative(path_from_utf8(folder)))] =
          bytes_of(to_utf8(entry.path()));
  return files;
}

TEST(Commands, AssignGivesEachStudentNumbersThatAreTheirOwnAndStaySo) {
  const Scratch scratch;
  std::vector<std::string> names;
  names.reserve(60);
  for (int i = 0; i < 60; ++i)
    names.push_back(fmt::format("Student {:c}{:c}", 'a' + i / 8, 'a' + i % 8));
  const auto assign = [&](const std::string& folder, const char* seed = "0") {
    EXPECT_EQ(sweeplab({"assign", "homework-column", scratch.write("r.csv", joined(names, "\n")),
                        "-o", scratch.path(folder), "--seed", seed})
                  .status,
              0);
    return files_in(scratch.path(folder + "/students"));
  };
  const auto first = assign("a");
  std::set<std::string> different;
  for (const auto& [file, text] : first) different.insert(text);
  EXPECT_EQ(different.size(), 60);
  EXPECT_THAT(first.begin()->second, Not(HasSubstr("vary")));
  EXPECT_EQ(read_text_file(path_from_utf8(scratch.path("a/answers/student-aa.csv"))),
            sweeplab({"trace", scratch.path("a/students/student-aa.json")}).out);

  std::ranges::reverse(names);
  EXPECT_EQ(assign("b"), first);
  EXPECT_NE(assign("c", "1"), first);
  for (int i = 0; i < 100; ++i)
    names.push_back(fmt::format("Late {:c}{:c}", 'a' + i / 10, 'a' + i % 10));
  EXPECT_THAT(assign("a"), testing::IsSupersetOf(first));
}

TEST(Commands, AssignWritesNothingIfAnySceneIsBad) {
  const Scratch scratch;
  const std::string roster = scratch.write("r.csv", "Ada\nEmmy");
  for (const auto& [vary, fault] :
       {std::pair{R"({})", "nothing varies"},
        {R"({"column.boxs": [2]})", "did you mean \"boxes\""},
        {R"({"column.boxes": {"min": 1, "max": 2, "step": 0.5}})", "a whole number"},
        {R"({"column.mass": {"min": 2, "max": 1, "step": 1}})", "below min"},
        {R"({"column.mass": []})", "give a list"},
        {R"({"solver.method": ["pgs", "ffd"]})", "with solver.method=\"ffd\""}}) {
    const Printed run = sweeplab(
        {"assign", scratch.write("s.json", fmt::format(R"({{"column": {{}}, "vary": {}}})", vary)),
         roster, "-o", scratch.path("out")});
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr(fault));
    EXPECT_FALSE(fs::exists(scratch.path("out")));
  }
}

/// A folder that has been assigned to two students, with seed 5.
struct AssignedFolder {
  explicit AssignedFolder(std::string to_assign = "homework-column",
                          const std::vector<std::string>& flags = {})
      : scene(std::move(to_assign)) {
    std::vector<std::string> first = flags;
    first.insert(first.end(), {"--seed", "5"});
    printed = again(first);
    EXPECT_EQ(printed.status, 0) << printed.err;
  }
  Printed again(const std::vector<std::string>& flags,
                const std::string& roster =
                    "name,id,email\nKilo Once,7701,k@x.example\nLima Doce,7702,l@x.example") const {
    std::vector<std::string> command{"assign", scene, scratch.write("r.csv", roster), "-o",
                                     scratch.path("hw")};
    command.insert(command.end(), flags.begin(), flags.end());
    return sweeplab(command);
  }
  std::map<std::string, std::string> files(const std::string& part = "") const {
    return files_in(scratch.path("hw/" + part));
  }

  Scratch scratch;
  std::string scene;
  Printed printed;
};

TEST(Commands, AssignChangesNobodysNumbersWithoutRedraw) {
  const AssignedFolder folder;
  const auto all = folder.files();
  const auto scenes = folder.files("students");
  for (const std::vector<std::string>& flags :
       std::initializer_list<std::vector<std::string>>{{"--seed", "6"},
                                                       {"--set", "solver.method=jacobi"},
                                                       {"--set", "gravity=9.81"},
                                                       {"--frame", "2"}}) {
    const Printed run = folder.again(flags);
    EXPECT_EQ(run.status, 2);
    EXPECT_THAT(run.err, HasSubstr("--redraw"));
    EXPECT_EQ(folder.files(), all);
  }
  EXPECT_EQ(folder.again({}).status, 0);
  EXPECT_EQ(folder.files(), all);
  for (const char* roster : {"name,email\nLima Doce,l@x.example\nKilo Once,k@x.example",
                             "name,login\nKilo Once,konce\nLima Doce,ldoce"}) {
    EXPECT_EQ(folder.again({"--set", R"(vary={"column.mass": [7, 8, 9]})"}, roster).status, 0);
    EXPECT_EQ(folder.files("students"), scenes);
  }

  EXPECT_THAT(folder.again({}, "name,id\nMike Trece,7703").out,
              HasSubstr("3 students, of whom 2 kept"));
  EXPECT_THAT(folder.files("students"),
              testing::AllOf(testing::IsSupersetOf(scenes), testing::SizeIs(3)));
  EXPECT_THAT(folder.files()["answers/class.csv"],
              testing::AllOf(HasSubstr("Kilo Once"), HasSubstr("Mike Trece")));
  EXPECT_EQ(folder.again({"--set", "description=Corrected"}).status, 0);
  EXPECT_THAT(folder.files("students")["mike-trece-7703.json"], HasSubstr("Corrected"));

  EXPECT_EQ(folder.again({"--seed", "6", "--redraw"}).status, 0);
  EXPECT_NE(folder.files()["answers/class.csv"].substr(0, 150),
            all.at("answers/class.csv").substr(0, 150));
  EXPECT_THAT(folder.again({"--seed", "5"}).err, HasSubstr("drawn with --seed 6"));

  // The earlier roster of logins could not have told these two apart.
  EXPECT_THAT(folder.again({}, "name,id\nKilo Once,7709").out, HasSubstr("4 students"));
  EXPECT_THAT(folder.again({}).out, HasSubstr("of whom 4 kept"));
}

TEST(Commands, AssignWritesEveryFileOrNone) {
  const AssignedFolder folder;
  const auto all = folder.files();
  fs::permissions(path_from_utf8(folder.scratch.path("hw/answers/class.csv")),
                  fs::perms::owner_read);
  const Printed run = folder.again({"--seed", "6", "--redraw"});
  EXPECT_EQ(run.status, 2);
  EXPECT_THAT(run.err, HasSubstr("nothing was changed"));
  EXPECT_EQ(folder.files(), all);
}

TEST(Files, ThatAreWrittenTogetherLeaveNothingBehindWhenTheDiskIsFull) {
  const Scratch scratch;
  const fs::path kept = path_from_utf8(scratch.write("kept", "old"));
  const std::vector<std::pair<fs::path, std::string>> files{
      {kept, "new"},
      {path_from_utf8(scratch.path("made/inner/file")), "new"},
      {"/dev/full", "new"}};
  EXPECT_THROW(write_files_together(files), InputError);
  EXPECT_THAT(files_in(scratch.path("")),
              ElementsAre(std::pair<const std::string, std::string>("kept", "old")));
  EXPECT_FALSE(fs::exists(path_from_utf8(scratch.path("made"))));
}

/// The page's own text, without SweepLab's, and each student's entry unpacked.
std::string all_that_is_posted(const AssignedFolder& folder) {
  const auto posted = folder.files("post");
  EXPECT_EQ(posted.size(), 1);
  const std::string& page = posted.at("index.html");
  std::string text = page.substr(0, page.find(R"("player": )"));
  const Value data = parse_json(text.substr(text.find(R"({"salt")")) + R"("player": 0})");
  for (const Value& entry : data.child("entries")->items)
    text += unpacked_text(entry.text, 1'000'000).value();
  return text;
}

TEST(Commands, AssignPostsNoNameIdCommentOrModelAnswer) {
  const Scratch own;
  own.write("model.lua",
            "for i = n - 1, 0, -1 do c[i] = math.max(0, c[i] - w(i) / A(i, i)) end -- MODEL");
  const AssignedFolder folder(own.write("s.json", R"({ // PRIVATE
      "$schema": "/home/PRIVATE/scene.schema.json", "title": "</script>", "column": {} /* PRIVATE */,
      "solver": {"method": "script", "script_file": "model.lua", "sweeps": 4},
      "compare": [{"set": {"solver.script": ["c[0] = 1 -- MODEL"]}}], "vary": {"column.boxes": [3, 4, 5]}})"));
  std::string seen = all_that_is_posted(folder);
  EXPECT_THAT(seen, HasSubstr("def sweep("));
  for (const auto& [name, text] : folder.files("students")) seen += text;
  for (const char* secret :
       {"Kilo", "kilo", "Doce", "\"7701", "x.example", "PRIVATE", "MODEL", "math.max", "vary"})
    EXPECT_THAT(seen, Not(HasSubstr(secret)));

  // Marking still follows the lecturer's script, and a student's copy says that it cannot.
  const std::string key =
      folder.scratch.write("in/kilo-once.csv", folder.files()["answers/kilo-once-7701.csv"]);
  folder.scratch.write("in/lima-doce.lua", bytes_of(own.path("model.lua")));
  EXPECT_THAT(sweeplab({"mark", folder.scratch.path("hw"), folder.scratch.path("in")}).err,
              HasSubstr("correct: 2"));
  EXPECT_THAT(sweeplab({"verify", folder.scratch.path("hw/students/kilo-once-7701.json"), key}).err,
              HasSubstr("lecturer has kept"));
}

TEST(Commands, AssignKeepsAnExercisesStarterButNotItsSolution) {
  const std::string vary = R"(vary={"column.boxes": [3, 4, 5]})";
  const AssignedFolder blank("exercise-2-pgs", {"--set", vary});
  EXPECT_THAT(all_that_is_posted(blank), HasSubstr("Work it out from w(i)"));
  EXPECT_THAT(blank.files()["answers/kilo-once-7701.csv"], HasSubstr(",10,5,2.5"));
  const AssignedFolder solved(
      "exercise-2-pgs",
      {"--set", vary, "--set",
       "solver.script=for i = 0, n - 1 do c[i] = math.max(0, c[i] - w(i) / A(i, i)) end"});
  EXPECT_THAT(all_that_is_posted(solved), Not(HasSubstr("math.max")));
}

TEST(Commands, AssignPutsItsLaneAndFrameInEachScene) {
  const AssignedFolder folder(
      "stack", {"--set", R"(vary={"column.top_mass": [3, 4, 5]})", "--lane", "1", "--frame", "4"});
  EXPECT_EQ(sweeplab({"verify", folder.scratch.path("hw/students/kilo-once-7701.json"),
                      folder.scratch.path("hw/answers/kilo-once-7701.csv")})
                .status,
            0);
  EXPECT_EQ(
      folder.again({"--set", R"(vary={"column.top_mass": [3, 4, 5]})"}, "name\nMike Trece").status,
      0)
      << "both are remembered";
}

TEST(Commands, AssignSaysWhichSlipsASceneCannotDetect) {
  EXPECT_THAT(AssignedFolder().printed.err, Not(HasSubstr("slips")));
  EXPECT_THAT(AssignedFolder("homework-column", {"--set", "column.shelf=null"}).printed.err,
              testing::AllOf(HasSubstr("no projection (in 2 of 2 scenes)"),
                             HasSubstr("clamped increments"), Not(HasSubstr("stale values"))));
  EXPECT_THAT(AssignedFolder("homework-chain", {"--set", R"(vary={"objects.0.end_mass": [3, 4]})",
                                                "--set", "objects.0.angle=-90"})
                  .printed.err,
              HasSubstr("clamped links"));
}

}  // namespace
}  // namespace sweeplab
