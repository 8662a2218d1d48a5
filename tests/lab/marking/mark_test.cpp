#include <map>

#include "lab/report/csv.hpp"
#include "platform/files.hpp"
#include "platform/system.hpp"
#include "support/solutions.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

namespace fs = std::filesystem;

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

/// A class that has been given homework-column, and the files that it hands in.
struct CourseSite {
  explicit CourseSite(const std::string& roster) {
    const Printed run = sweeplab({"assign", "homework-column", scratch.write("roster.csv", roster),
                                  "-o", scratch.path("week-1")});
    EXPECT_EQ(run.status, 0) << run.err;
  }
  std::string answer(const std::string& stem) const {
    return bytes_of(scratch.path("week-1/answers/" + stem + ".csv"));
  }
  void hand_in(const std::string& path, const std::string& text) const {
    scratch.write("in/" + path, text);
  }
  /// By Info-ZIP, which keeps links as links.
  std::string zipped(const std::string& folder = "in") const {
    EXPECT_EQ(platform::run_program(
                  {"sh", "-c", R"(cd "$0" && zip -qry "$0.zip" .)", scratch.path(folder)}),
              0);
    return scratch.path(folder + ".zip");
  }
  /// Without its byte-order mark, and with each line of feedback cut to its first word.
  std::vector<std::string> gradebook(const std::string& submissions,
                                     const std::vector<std::string>& flags = {},
                                     char separator = ',') {
    std::vector<std::string> command{"mark", scratch.path("week-1"), submissions, "--gradebook",
                                     scratch.path("grades.csv")};
    command.insert(command.end(), flags.begin(), flags.end());
    printed = sweeplab(command);
    EXPECT_EQ(printed.status, 0) << printed.err;
    const std::string bytes = bytes_of(scratch.path("grades.csv"));
    EXPECT_THAT(bytes, testing::StartsWith("\xef\xbb\xbf"));
    std::vector<std::string> lines;
    for (CsvLine& line : read_csv(bytes.substr(3), separator, "grades")) {
      for (std::string& cell : line.cells)
        if (cell.ends_with('.') && cell.size() > 12) cell.resize(cell.find(' '));
      lines.push_back(joined(line.cells, "|"));
    }
    return lines;
  }

  Scratch scratch;
  Printed printed;
};

TEST(Commands, TakeCanvasFromRosterToGradebook) {
  CourseSite site(
      R"(Student,ID,SIS User ID,SIS Login ID,Section,Quiz (900),Week 1 (901),Current Score
,,,,,,Manual Posting,
    Points Possible,,,,,5.00,10.00,(read only)
"Once, Kilo",501,U1,konce,A,4,,80
"Doce, Líma",502,U2,ld,A,3,,60
"Doce, Líma",503,U3,ld2,A,,,
"Trece, Mike",504,U4,mt,A,,,
"Student, Test",599,,ab12,A,,,
)");
  site.hand_in("oncekilo_501_9001_trace.csv", site.answer("doce-lima-503"));
  site.hand_in("oncekilo_501_9007_trace-1.csv", site.answer("once-kilo-501"));
  site.hand_in("oncekilo_501_9008_report.pdf", std::string("%PDF\0", 5));
  site.hand_in("docelíma_LATE_503_text.html",
               "<html><title>Week 1</title><body><p>" +
                   replaced(site.answer("doce-lima-503"), "\n", "<br>") + "</p></body>");
  site.hand_in("trecemike_504_9009_mine.py", solutions::pgs);
  EXPECT_THAT(site.gradebook(site.zipped(), {"--points", "10"}),
              ElementsAre("Student|ID|SIS User ID|SIS Login ID|Section|Week 1 (901)|Feedback (not "
                          "in the Final Grade)",
                          "|||||Manual Posting|", "Points Possible|||||10.00|",
                          "Once, Kilo|501|U1|konce|A|10|Of", "Doce, Líma|502|U2|ld|A|0|Nothing",
                          "Doce, Líma|503|U3|ld2|A|10|Correct:", "Trece, Mike|504|U4|mt|A||Not"));
  EXPECT_THAT(site.printed.out,
              testing::AllOf(HasSubstr("Of 3 files, oncekilo_501_9007_trace-1.csv counted"),
                             HasSubstr(",not-run,")));
  EXPECT_THAT(site.printed.err, HasSubstr("no score yet for 1 student"));
  const std::vector<std::string> fresh =
      site.gradebook(site.scratch.path("in"), {"--column", "Extra", "--points", "2.5"});
  EXPECT_THAT(fresh, testing::AllOf(testing::Contains(HasSubstr("|Section|Extra|")),
                                    testing::Contains("Points Possible|||||2.5|")));
}

TEST(Commands, TakeMoodleFromRosterToGradebook) {
  CourseSite site(
      "First name,Last name,ID number,Email "
      "address\nKilo,Once,,k@x.example\nLima,Doce,,l@x.example\nLima,Doce,,d@x.example");
  site.hand_in("Kilo Once_11_assignsubmission_file/lima-doce-l-x-example.csv",
               site.answer("lima-doce-l-x-example"));
  site.scratch.write("own/__MACOSX/._t.csv", "1");
  site.scratch.write("own/work/t.csv", site.answer("lima-doce-d-x-example"));
  site.hand_in("Lima Doce_13_assignsubmission_file/work.zip", bytes_of(site.zipped("own")));
  const std::string download = site.zipped();
  EXPECT_THAT(site.gradebook(download),
              ElementsAre("First name|Last name|ID number|Email address|Score|Feedback",
                          "Kilo|Once||k@x.example|0|First", "Lima|Doce||l@x.example||Not",
                          "Lima|Doce||d@x.example||Not"));
  EXPECT_THAT(
      site.printed.out,
      testing::AllOf(HasSubstr("bears another student's name"),
                     HasSubstr("unmatched,,\"It may belong to Lima Doce (l@x.example) or")));

  const std::string worksheet = site.scratch.write(
      "sheet.csv",
      R"csv(ID;"Vollständiger Name";E-Mail-Adresse;Bewertung;Bestwertung;"Zuletzt geändert (Bewertung)";"Feedback als Kommentar"
Teilnehmer/in11;"Kilo Once";k@x.example;;2,50;-;
Teilnehmer/in12;"Lima Doce";l@x.example;;2,50;-;
Teilnehmer/in13;"Lima Doce";d@x.example;;2,50;-;)csv");
  EXPECT_THAT(site.gradebook(download, {"--roster", worksheet, "--points", "2.5"}, ';'),
              ElementsAre(testing::EndsWith("|Feedback als Kommentar"),
                          "Teilnehmer/in11|Kilo Once|k@x.example|0|2,50|-|First",
                          "Teilnehmer/in12|Lima Doce|l@x.example|0|2,50|-|Nothing",
                          "Teilnehmer/in13|Lima Doce|d@x.example|2,5|2,50|-|Correct:"));
  EXPECT_THAT(site.printed.err, Not(HasSubstr("warning")));
}

TEST(Commands, TakeBlackboardFromRosterToGradebook) {
  std::string utf16 = "\xff\xfe";
  for (const char c :
       std::string("\"Last Name\"\t\"First Name\"\t\"Username\"\t\"Last Access\"\t\"Total [Total "
                   "Pts: up to 15 Score] |70\"\t"
                   "\"Week 1 [Total Pts: 10 Score] |71\"\r\nOnce\tKilo\tk_once\t\t4\tNeeds "
                   "Grading\r\nDoce\tLima\tonce\t\t\t\r\n"))
    utf16 += {c, '\0'};
  CourseSite site(utf16);
  for (const char* day : {"05", "06"})
    site.hand_in(fmt::format("Week 1_k_once_attempt_2027-01-{}-09-30-00.txt", day),
                 "Name: Kilo Once (k_once)\r\nAssignment: Week 1\r\n");
  site.hand_in("Week 1_k_once_attempt_2027-01-05-09-30-00_t.lua", "c[0] = 1");
  site.hand_in("Week 1_k_once_attempt_2027-01-06-09-30-00_t.csv", site.answer("kilo-once-k-once"));
  site.hand_in("Week 1_once_attempt_2027-01-05-09-30-00_t.lua", "error('=1+1 <b>')");
  EXPECT_THAT(site.gradebook(site.zipped()),
              ElementsAre("Last Name|First Name|Username|Last Access|Week 1 [Total Pts: 10 Score] "
                          "|71|Grading Notes|Notes Format|Feedback to Learner|Feedback Format",
                          "Once|Kilo|k_once||1||SMART_TEXT|Of|SMART_TEXT",
                          testing::AllOf(HasSubstr("|once||0|"), HasSubstr("‹b›"))));
  EXPECT_THAT(bytes_of(site.scratch.path("grades.csv")), HasSubstr(R"("Once","Kilo")"));
  EXPECT_THAT(site.printed.err, HasSubstr("add --points 10"));
}

TEST(Commands, TakeGradescopeFromRosterToGradebook) {
  CourseSite site(
      "First Name,Last "
      "Name,SID,Email,Role\nKilo,Once,0071,k@x.example,Student\nLima,Doce,72,l@x.example,"
      "Student\nMike,O'Trece,73,m@x.example,Student");
  site.hand_in("assignment_9_export/submission_metadata.yml", R"(---
submission_1001:
  :submitters:
  - :name: Kilo Once
    :sid: '0071'
    :email: k@x.example
  - :email: m@x.example
    :name: 'Mike O''Trece'
    :sid:
  :created_at: 2027-01-05 09:30:00.000000000 Z
  :history:
  - :submitters:
    - :name: Lima Doce
      :sid: '72'
submission_1002:
  :submitters:
  - :name: Lima Doce
    :sid: '72'
  :history: []
)");
  site.hand_in("assignment_9_export/submission_1001/pgs.lua",
               "for i = 0, n - 1 do c[i] = math.max(0, c[i] - w(i) / A(i, i)) end");
  site.hand_in("assignment_9_export/submission_1002/kilo-once-0071.csv",
               site.answer("kilo-once-0071"));
  site.hand_in("assignment_9_export/submission_1002/submission_metadata.yml",
               "submission_1002:\n  :submitters:\n  - :name: Kilo Once\n");
  EXPECT_THAT(site.gradebook(site.zipped()),
              ElementsAre("First Name|Last Name|SID|Email|Role|Score|Feedback",
                          "Kilo|Once|0071|k@x.example|Student|1|Correct:",
                          "Lima|Doce|72|l@x.example|Student|0|Of",
                          "Mike|O'Trece|73|m@x.example|Student|1|Correct:"));
}

TEST(Mark, CountsTheCodeAboveWhatItPrinted) {
  CourseSite site("name\nRight\nCopied\nBroken\nUntouched");
  const std::string starter = site.scratch.path("in/untouched.py");
  for (const std::string stem : {"right", "copied", "broken", "untouched"})
    site.hand_in(stem + ".csv", site.answer(stem));
  sweeplab({"export", site.scratch.path("week-1/students/untouched.json"), "--what", "starter",
            "-o", starter});
  site.hand_in("right.py", solutions::pgs);
  site.hand_in("copied.py", replaced(solutions::pgs, "max(0.0, ", "("));
  site.hand_in("broken.py", "print('my own program has no sweep')");
  EXPECT_THAT(site.gradebook(site.scratch.path("in"), {"--run"}),
              ElementsAre("name|Score|Feedback", "Right|1|Of", "Copied|0|Of", "Broken|1|Of",
                          "Untouched|1|Of"));
  EXPECT_THAT(site.printed.err, HasSubstr("Slips:\n  no projection: 1\n"));
}

TEST(Mark, GivesNoZeroThatItCannotStandBy) {
  CourseSite site(
      "Last Name,First Name,Username,Last Access,Week 1 [Total Pts: 1 Score] |71\n"
      "A,Excused,ua,,EX\nB,ByHand,ub,,0.5\nC,Typed,uc,,\nD,Waiting,ud,,\nE,Twice,ue,,");
  site.hand_in("Week 1_uc_attempt_2027-01-05-09-30-00.txt",
               "Name: Typed C (uc)\n\nSubmission Field:\n<p>" + site.answer("typed-c-uc") +
                   "</p>\n\nComments:\nNone, 1 2 3 4 5 6");
  site.hand_in("Waiting D/mine.py", solutions::pgs);
  site.hand_in("Waiting D/notes.txt", site.answer("typed-c-uc"));
  site.hand_in("Twice E/final.csv", site.answer("twice-e-ue"));
  site.hand_in("Twice E/first try.csv", site.answer("typed-c-uc"));
  fs::last_write_time(
      path_from_utf8(site.scratch.path("in/Twice E/first try.csv")),
      fs::last_write_time(path_from_utf8(site.scratch.path("in/Twice E/final.csv"))));
  EXPECT_THAT(site.gradebook(site.scratch.path("in")),
              ElementsAre(testing::_, HasSubstr("|ua||EX|"), HasSubstr("|ub||0.5|"),
                          HasSubstr("|uc||1|"), HasSubstr("|ud|||"), HasSubstr("|ue||1|")));
}

TEST(Mark, KnowsAnIdWithOrWithoutItsPoints) {
  CourseSite site("name,id\nKilo Once,12.345.678\nLima Doce,12.345.679");
  site.hand_in("12.345.678.csv", site.answer("kilo-once-12345678"));
  site.hand_in("hw_12345679.csv", site.answer("lima-doce-12345679"));
  EXPECT_THAT(site.gradebook(site.scratch.path("in")),
              ElementsAre("name|id|Score|Feedback",
                          "Kilo Once|12.345.678|1|Correct:", "Lima Doce|12.345.679|1|Correct:"));
}

TEST(Commands, MarkGivesALateStudentALineToo) {
  CourseSite site("Name,ID,Group\nKilo Once,7701,A\nLima Doce,7702,B");
  sweeplab({"assign", "homework-column", site.scratch.write("late.csv", "Mike Trece,7703"), "-o",
            site.scratch.path("week-1")});
  site.hand_in("7703.csv", site.answer("mike-trece-7703"));
  EXPECT_THAT(site.gradebook(site.scratch.path("in")),
              ElementsAre("Name|ID|Group|Score|Feedback", "Kilo Once|7701|A|0|Nothing",
                          "Lima Doce|7702|B|0|Nothing", "Mike Trece|7703||1|Correct:"));
  for (const char* input : {"in/7703.csv", "week-1/answers/class.csv"})
    EXPECT_EQ(sweeplab({"mark", site.scratch.path("week-1"), site.scratch.path("in"), "--gradebook",
                        site.scratch.path(input)})
                  .status,
              2);
}

TEST(Mark, KeepsEachZipWithinItsLimits) {
  CourseSite site("name\nBomb\nLink\nOutside\nBroken\nRight");
  for (const char* name : {"a", "b", "c", "d"})
    fs::resize_file(path_from_utf8(site.scratch.write(fmt::format("big/{}.csv", name), "")),
                    30'000'000);
  site.hand_in("bomb.zip", bytes_of(site.zipped("big")));
  site.hand_in("broken.zip", "PK\3\4 and no more");
  site.hand_in("right.csv", site.answer("right"));
  site.hand_in("outside/xx/xx/t.csv", site.answer("outside"));
  fs::create_symlink(path_from_utf8(site.scratch.path("week-1/answers/link.csv")),
                     path_from_utf8(site.scratch.path("in/link.csv")));
  const std::string download = site.scratch.write(
      "all.zip", replaced(bytes_of(site.zipped()), "outside/xx/xx/", "outside/../../"));
  site.gradebook(download);
  for (const char* line : {"Bomb,bomb.zip,too-large", "Link,link.csv,unreadable",
                           "Outside,outside/../../t.csv,unreadable", "Broken,broken.zip,unreadable",
                           "Right,right.csv,correct"})
    EXPECT_THAT(site.printed.out, HasSubstr(line));
  const Printed cut = sweeplab({"mark", site.scratch.path("week-1"),
                                site.scratch.write("cut.zip", bytes_of(download).substr(0, 900))});
  EXPECT_EQ(cut.status, 2);
  EXPECT_THAT(cut.err, HasSubstr("download it again"));
}

TEST(Commands, MarkAndAddToTheFoldersThatTheFirstReleaseAssigned) {
  const Scratch scratch;
  fs::copy(SWEEPLAB_SOURCE "/tests/data/stored-by-02ae9d5", path_from_utf8(scratch.path("old")),
           fs::copy_options::recursive);
  const std::string folder = scratch.path("old/assignment");
  const std::string lima = bytes_of(folder + "/students/lima-doce-2.json");
  scratch.write("in/kilo-once-1.csv", bytes_of(folder + "/answers/kilo-once-1.csv"));
  scratch.write("in/docelíma_502_9001_t.csv", bytes_of(folder + "/answers/lima-doce-2.csv"));
  scratch.write("in/Mike Trece.lua", "for i = 0, n - 1 do c[i] = c[i] - w(i) / A(i, i) end");
  const auto scores = [&] {
    sweeplab({"mark", folder, scratch.path("in"), "--gradebook", scratch.path("g.csv")});
    std::vector<std::string> found;
    for (const CsvLine& line : read_csv(bytes_of(scratch.path("g.csv")), ',', "g"))
      found.push_back(line.cells[line.cells.size() - 2]);
    return found;
  };
  EXPECT_THAT(scores(), ElementsAre("Score", "1", "1", "0"));

  // Its roster's row numbers were taken for IDs, and its scene had no shelf.
  const std::string roster =
      scratch.write("r.csv",
                    "Number,Name,Email\n1,Late Comer,c@example.edu\n2,Kilo Once,kilo@example.edu\n"
                    "3,Líma Doce,lima@example.edu\n4,Mike Trece,mike@example.edu");
  EXPECT_EQ(sweeplab({"assign", "homework-column", roster, "-o", folder}).status, 2);
  EXPECT_EQ(bytes_of(folder + "/students/lima-doce-2.json"), lima);
  EXPECT_THAT(
      sweeplab({"assign", "homework-column", "--set", "column.shelf=null", roster, "-o", folder})
          .out,
      HasSubstr("4 students, of whom 3 kept"));
  EXPECT_THAT(scores(), ElementsAre("Score", "0", "1", "1", "0"));

  // This one's answers are all zeros, since they came from the exercise's blank script.
  const std::string exercise = scratch.path("old/exercise");
  scratch.write("ex/kilo-once-1.csv", bytes_of(exercise + "/answers/kilo-once-1.csv"));
  scratch.write("ex/lima-doce-2.csv",
                sweeplab({"trace", exercise + "/students/lima-doce-2.json", "--lane", "1"}).out);
  EXPECT_THAT(sweeplab({"mark", exercise, scratch.path("ex")}).out,
              testing::AllOf(HasSubstr("once-1.csv,wrong"), HasSubstr("doce-2.csv,correct")));
}

}  // namespace
}  // namespace sweeplab
