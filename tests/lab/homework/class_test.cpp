#include <map>

#include "lab/homework/roster.hpp"
#include "lab/report/csv.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

namespace fs = std::filesystem;

/// "name/id" for each.
std::vector<std::string> people_in(std::string_view roster) {
  std::vector<std::string> people;
  for (const Student& student : read_roster(roster, "roster.csv"))
    people.push_back(student.name + "/" + student.id);
  return people;
}

TEST(Roster, IsReadAsSpreadsheetsSaveIt) {
  for (const char* text : {"id,name\n17,Ada King\n28,Émile Borel\n",
                           "Physics 101;;\r\n;;\r\nLast name;First name;Student "
                           "ID\r\nKing;Ada;17\r\n;;\r\nBorel;Émile;28\r\n",
                           "sep=,\n\"Name\",\"Group\",\"ID\"\n\" Ada\nKing\",\"a, "
                           "b\",\"17\"\n\"Émile  Borel\",,\"28\"",
                           "17\tAda King\n28\tÉmile Borel", "Ada King,17\nÉmile Borel,28"})
    EXPECT_THAT(people_in(text), ElementsAre("Ada King/17", "Émile Borel/28")) << text;
  EXPECT_THAT(people_in("King, Ada\n\"O\"\"Neil, Sam\"\n"),
              ElementsAre("King, Ada/", "O\"Neil, Sam/"));
  for (const auto& [text, fault] :
       {std::pair{"name\nAda\nada", "roster.csv:3: \"ada\" is also on line 2"},
        {"name,id\nKing, Ada,17", "roster.csv:2: this line has more cells"},
        {"name\n\"Ada", "roster.csv:2: a quote opens"},
        {"name\n\xc9mile", "CSV UTF-8"},
        {"name,id\n", "give a line for each"}})
    EXPECT_THAT([text = text] { people_in(text); },
                testing::ThrowsMessage<InputError>(HasSubstr(fault)));
}

TEST(Roster, GivesEachStudentAHarmlessFileNameOfTheirOwn) {
  std::set<std::string> stems;
  for (const Student& student :
       read_roster("name\n../../up\n/"
                   "up\nC:\\up\nCON\nclass\n...\n-rf\n=1+1\nÉva\nEva\nДора\nдора\n李\n王\n" +
                       std::string(900, 'x'),
                   "r")) {
    EXPECT_THAT(student.stem,
                testing::AllOf(Not(testing::ContainsRegex("[./\\:=]|^-|^$|^con$|^class$")),
                               testing::SizeIs(testing::Le(120))));
    EXPECT_TRUE(stems.insert(replaced(student.stem, "Д", "д")).second) << student.stem;
  }
  EXPECT_EQ(slug_of("Zoë Čapek"), "zoe-capek");
  EXPECT_EQ(slug_of("Zoe\u0308 C\u030capek"), "zoe-capek");
}

std::map<std::string, std::string> files_in(const std::string& folder) {
  std::map<std::string, std::string> files;
  for (const auto& entry : fs::directory_iterator(path_from_utf8(folder)))
    files[to_utf8(entry.path().filename())] = read_text_file(entry.path());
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

TEST(Commands, MarkGivesEverySubmissionAVerdict) {
  const Scratch scratch;
  const std::string roster = scratch.write(
      "r.csv",
      "name\nRight\nShort\nStale\nLooping\nEmpty\nBinary\nHuge\nAbsent\n=SUM(A1)\nIn Folder");
  ASSERT_EQ(sweeplab({"assign", "homework-column", roster, "-o", scratch.path("hw")}).status, 0);
  const auto trace = [&](const std::string& student, const std::string& set) {
    return sweeplab({"trace", scratch.path("hw/students/" + student + ".json"), "--set", set}).out;
  };
  fs::create_directories(scratch.path("in/In Folder_123_file"));
  scratch.write("in/right.csv", trace("right", "solver.sweeps=10"));
  scratch.write("in/short_1234_hw.txt", trace("short", "solver.sweeps=4"));
  scratch.write("in/Stale.csv", trace("stale", "solver.method=jacobi"));
  scratch.write("in/looping.lua", "\nwhile true do end");
  scratch.write("in/empty.csv", "");
  scratch.write("in/binary.csv", std::string("PK\3\4\0\0\x14\xff", 8));
  scratch.write("in/huge.csv", std::string(3'000'000, '1'));
  scratch.write("in/sum-a1.csv", trace("right", "solver.sweeps=10"));
  scratch.write("in/In Folder_123_file/pgs.lua",
                "for i = 0, n - 1 do c[i] = math.max(0, c[i] - w(i) / A(i, i)) end");
  scratch.write("in/nobody.csv", "1");
  scratch.write("in/.DS_Store", "1");

  const Printed run = sweeplab({"mark", scratch.path("hw"), scratch.path("in")});
  EXPECT_EQ(run.status, 0);
  std::vector<std::string> lines;
  for (const CsvLine& line : read_csv(run.out, ',', "gradebook")) {
    ASSERT_EQ(line.cells.size(), 5);
    EXPECT_NE(line.cells[4], "");
    lines.push_back(joined(std::span(line.cells).first(4), "|"));
  }
  EXPECT_THAT(
      lines,
      ElementsAre("student|file|verdict|first_wrong_sweep", "Right|right.csv|correct|",
                  "Short|short_1234_hw.txt|unfinished|5", "Stale|Stale.csv|wrong|1",
                  "Looping|looping.lua|script-error|1", "Empty|empty.csv|empty|",
                  "Binary|binary.csv|unreadable|", "Huge|huge.csv|too-large|", "Absent||missing|",
                  "'=SUM(A1)|sum-a1.csv|wrong|1", "In Folder|In Folder_123_file/pgs.lua|correct|",
                  "|nobody.csv|unmatched|"));
  EXPECT_THAT(run.err, testing::AllOf(HasSubstr("correct: 2"), HasSubstr("stale values: 1")));
  EXPECT_THAT(sweeplab({"mark", scratch.path("hw/students/right.json"), scratch.path("in")}).out,
              HasSubstr("sum-a1,sum-a1.csv,correct"));
}

TEST(Teaching, ItsAssignmentGoesFromRosterToGradebookAsWritten) {
  const std::string page = read_text_file(SWEEPLAB_SOURCE "/docs/teaching.md");
  const std::size_t start = page.find("## An assignment");
  std::map<std::string, std::string> blocks;
  std::string* block = nullptr;
  const std::string section = page.substr(start, page.find("\n## ", start) - start);
  for (const std::string_view line : lines_of(section))
    if (line.starts_with("```"))
      block = block == nullptr ? &blocks[std::string(line.substr(3))] : nullptr;
    else if (block != nullptr)
      *block += fmt::format("{}\n", line);

  const Scratch scratch;
  const std::string commands =
      "cd \"$1\"; program=$2; sweeplab() { \"$program\" \"$@\"; }; exec > printed 2>&1\n" +
      blocks["sh"];
  EXPECT_EQ(platform::run_program({"bash", "-e", scratch.write("commands", commands),
                                   scratch.path(""), SWEEPLAB_PROGRAM}),
            0);
  EXPECT_THAT(blocks["text"], HasSubstr("unfinished"));
  EXPECT_THAT(bytes_of(scratch.path("printed")), testing::EndsWith(blocks["text"]));
}

TEST(Mark, FollowsNoLinkToTheAnswers) {
  const Scratch scratch;
  fs::create_directory(scratch.path("in"));
  fs::create_symlink(scratch.write("answer.csv", sweeplab({"trace", "stack"}).out),
                     scratch.path("in/sly.csv"));
  EXPECT_THAT(sweeplab({"mark", "stack", scratch.path("in")}).out,
              HasSubstr("sly,sly.csv,unreadable"));
}

}  // namespace
}  // namespace sweeplab
