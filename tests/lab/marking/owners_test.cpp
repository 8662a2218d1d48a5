#include "lab/marking/owners.hpp"

#include "lab/marking/roster.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

/// The owner's first ID, with a ! if the file bears another's name; or ? and the candidates'.
std::vector<std::string> owners_of(const std::string& roster,
                                   const std::vector<std::string>& paths) {
  std::vector<Student> students = read_roster(roster, "r").students;
  give_stems(students);
  std::vector<HandedIn> files;
  files.reserve(paths.size());
  for (const std::string& path : paths) files.push_back({path});
  std::vector<std::string> found;
  for (const Ownership& one : find_owners(files, students)) {
    std::string text =
        one.owners.empty() ? "?" : students[one.owners[0]].id() + (one.also_named ? "!" : "");
    for (const int candidate : one.candidates) text += " " + students[candidate].id();
    found.push_back(one.label.is_record ? "record" : text);
  }
  return found;
}

constexpr const char* plain_roster =
    "name,id\nKilo Once,7701\nKilo Once Doce,7702\nOnce Kilo,7703\nLíma Trece,2027\nMike "
    "Quince,7705";

TEST(Owners, FollowANameOrAnIdThatWasTyped) {
  EXPECT_THAT(
      owners_of(plain_roster, {"kilo-once-7701.csv", "Doce, Kilo Once_7702.csv", "7703_week3.txt",
                               "KiloOnceDoce.py", "trece_lima hw.csv", "week 3/Mike Quince/out.txt",
                               "2027.csv", "trece_2027.csv", "hw1_7705_20270105_trace.csv",
                               "Mike Quince.zip/lima-trece-2027.csv"}),
      ElementsAre("7701", "7702", "7703", "7702", "2027", "7705", "2027", "2027", "7705", "7705!"));
}

TEST(Owners, FollowAnIdWithOrWithoutItsPoints) {
  EXPECT_THAT(owners_of("name,id\nKilo Once,12.345.678\nLima Doce,12.345.679",
                        {"12.345.678.csv", "hw_12345679.csv"}),
              ElementsAre("12345678", "12345679"));
}

TEST(Owners, AreNeverGuessed) {
  EXPECT_THAT(
      owners_of(plain_roster,
                {"mquince_hw1_2027-01-05.csv", "hw1_2027.csv", "Kilo Once.csv", "quince_7701.csv",
                 "mike quince and lima trece.csv", "Kilo Once/7705.csv", "week-3.csv"}),
      ElementsAre("? 7705", "? 2027", "? 7701 7703", "? 7701 7705", "? 2027 7705", "? 7701 7703",
                  "?"));
}

TEST(Owners, AreNotThoseOfAFolderThatHoldsAClass) {
  EXPECT_THAT(
      owners_of(plain_roster, {"Physics 7701/Mike Quince.lua",
                               "Sim 7702 week 1/Líma Trece_55_assignsubmission_file/t.csv",
                               "assignment_7703_export/submission_1/t.csv", "Mike Quince/2027.csv",
                               "Mike Quince/t.csv", "Lima Trece/7701.csv", "Lima Trece/7702.csv",
                               "my_attempt_20270105093000/7703.csv"}),
      ElementsAre("7705", "2027", "?", "7705!", "7705", "2027!", "2027!", "7703"));
}

TEST(Owners, AreThoseThatCanvasWrote) {
  const std::string canvas =
      "Student,ID,SIS User ID,SIS Login ID,Section\n\"Once, Kilo\",501,502,konce,A\n\"Doce, "
      "Líma\",502,U2,ld,A\n\"Doce, Líma\",503,U3,ld2,A";
  EXPECT_THAT(
      owners_of(
          canvas,
          {"docelíma_LATE_503_9001_trace-1.csv", "doce--lima_502_9002_konce.csv",
           "oncekilo_501_text.html", "renamed_501_9003_t.csv", "oncekilo_777_9004_t.csv",
           "stranger_888_9005_doce-lima-502.csv", "anon_x7Gk2_9006_konce.csv",
           "oncekilo_501_9007_Líma Doce_502_assignsubmission_file.csv", "oncekilo_503_9008_t.csv"}),
      ElementsAre("503", "502!", "501", "501", "? 501", "? 502", "? 501", "501!", "? 501 503"));
  EXPECT_THAT(owners_of(plain_roster, {"quincemike_123456_9001_7701.csv",
                                       "trecelima_7705_9002_t.csv", "stranger_7701_9003_t.csv"}),
              ElementsAre("7705!", "? 2027 7705", "? 7701"));
}

TEST(Owners, AreThoseThatMoodleWrote) {
  const std::string worksheet =
      "Identifier,Full name,Email address\nParticipant 11,Kilo Once,k@x\nParticipant 12,Lima "
      "Doce,l@x\nParticipant 13,Lima Doce,d@x";
  EXPECT_THAT(
      owners_of(
          worksheet,
          {"Lima Doce_13_assignsubmission_file/t.csv",
           "all/Lima Doce_12_assignsubmission_file_/kilo-once-k-x.csv",
           "Kilo Once_11_assignsubmission_file_t.csv", "Participant_13_assignsubmission_file/t.csv",
           "Kilo Once_11_assignsubmission_file/x.zip/Lima Doce_12_assignsubmission_file/t.csv",
           "Team A_12_assignsubmission_file/t.csv", "Kilo Once_99_assignsubmission_file/t.csv"}),
      ElementsAre("d@x", "l@x!", "k@x", "d@x", "k@x", "? l@x", "? k@x"));
  EXPECT_THAT(owners_of(plain_roster, {"Mike Quince_7701_assignsubmission_file/t.csv"}),
              ElementsAre("7705"));
}

TEST(Owners, AreThoseThatBlackboardWrote) {
  const std::string blackboard =
      "Last Name,First Name,Username,Last Access\nOnce,Kilo,k_once,\nDoce,Lima,ldoce,";
  EXPECT_THAT(
      owners_of(
          blackboard,
          {"hw_1_2_k_once_attempt_2027-01-05-09-30-00_ldoce.csv",
           "hw_1_2_k_once_attempt_2027-01-05-09-30-00.txt",
           "hw_1_2_ldoce_attempt_2027-01-05-09-30-00_k_once_attempt_2027-01-06-09-30-00_t.csv",
           "hw_1_2_other_attempt_2027-01-05-09-30-00_t.csv"}),
      ElementsAre("k_once!", "record", "ldoce!", "?"));
}

}  // namespace
}  // namespace sweeplab
