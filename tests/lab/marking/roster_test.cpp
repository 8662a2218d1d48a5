#include "lab/marking/roster.hpp"

#include "lab/marking/recognition.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

/// "name/id/id" for each.
std::vector<std::string> people_in(const std::string& roster) {
  std::vector<std::string> people;
  for (const Student& student : read_roster(roster, "roster.csv").students) {
    std::vector<std::string> ids;
    ids.reserve(student.ids.size());
    for (const StudentId& id : student.ids) ids.push_back(id.value);
    people.push_back(student.name + "/" + joined(ids, "/"));
  }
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
  EXPECT_THAT(people_in("name;id\n-;-\nAda;1.001\nBo;2,002,002\nCy;3003.0\nDi;4.04\nEd;5\u202f005"),
              ElementsAre("Ada/1001/1.001", "Bo/2002002/2,002,002", "Cy/3003", "Di/4.04",
                          "Ed/5005/5\u202f005"));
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

TEST(Roster, KeepsEveryIdAndLeavesOutWhoeverIsNoStudent) {
  EXPECT_THAT(people_in(R"(Student,ID,SIS User ID,SIS Login ID,Section,Quiz (901),Final Score
,,,,,Manual Posting,
    Punkte möglich,,,,,5.00,(read only)
"Once, Kilo",501,U77,konce,A,3.5,70
"Doce, Lima",502,,ldoce,A,,
"Teilnehmer, Test",599,,0123456789abcdef0123456789abcdef01234567,A,,
"Student, Test",598,,ab12,A,,)"),
              ElementsAre("Once, Kilo/501/U77/konce", "Doce, Lima/502/ldoce"));
  EXPECT_THAT(people_in("First name,Last name,ID number,Email "
                        "address\nKilo,Once,,k@x.example\nKilo,Once,88,o@x.example"),
              ElementsAre("Kilo Once/k@x.example", "Kilo Once/88/o@x.example"));
  EXPECT_THAT(
      people_in(
          "ID,Vollständiger Name,E-Mail-Adresse,Bewertung\nTeilnehmer/in7,Kilo Once,k@x.example,"),
      ElementsAre("Kilo Once/k@x.example/Teilnehmer/in7"));
  EXPECT_THAT(people_in("Last Name\tFirst Name\tUsername\tStudent ID\tLast "
                        "Access\nOnce\tKilo\tk_once\t\t2026-01-05 10:00:00\n"
                        "View\tPre\tboss_previewuser\t\t"),
              ElementsAre("Kilo Once/k_once"));
  EXPECT_THAT(people_in("Name,Opiskelijanumero,Year\nKilo Once,A1234,2026\nLima Doce,A1299,2026"),
              ElementsAre("Kilo Once/A1234", "Lima Doce/A1299"));
}

TEST(Roster, NeverTakesARowsNumberForAnIdOrAHeadingForAStudent) {
  for (const char* text :
       {"Nr.;Vorname;Nachname;Matrikelnummer\n1;Kilo;Once;7701\n2;Lima;Doce;7702",
        "N°;Prénom;Nom;Numéro d’identification\n1;Kilo;Once;7701\n2;Lima;Doce;7702",
        "Number,Name,Login\n1,Kilo Once,7701\n3,Lima Doce,7702",
        "1,Kilo Once,7701\n2,Lima Doce,7702", "Number,Name\n7701,Kilo Once\n7702,Lima Doce"})
    EXPECT_THAT(people_in(text), ElementsAre("Kilo Once/7701", "Lima Doce/7702")) << text;
  for (const char* text :
       {"Etunimi;Sukunimi;Numero\nKilo;Once;7701\nLima;Doce;7702",
        "Etunimi,Email\nKilo,k@x.example\nLima,l@x.example", "Osallistuja\nKilo Once\nLima Doce"})
    EXPECT_THAT([text] { people_in(text); },
                testing::ThrowsMessage<InputError>(
                    testing::AllOf(HasSubstr("roster.csv:1:"), HasSubstr("\"first name\""))));
}

TEST(Roster, RecognisesItsStudentsInALaterOne) {
  const std::vector<Student> known =
      read_roster("name,id\nKilo Once,701\nLima Doce,702\nLima Doce,703\nMike Trece,704", "a")
          .students;
  const auto found_in = [&](const std::string& later) {
    return recognise(read_roster(later, "b"), known);
  };
  EXPECT_THAT(found_in("name,student id\n\"Doce, Lima\",0703\nNew Comer,9"),
              ElementsAre(2, std::nullopt));
  EXPECT_THAT(found_in("name,id\nKilo Married,701"), ElementsAre(0));
  EXPECT_THAT(found_in("name,email\nMike Trece,m@x.example"), ElementsAre(3));
  EXPECT_THAT(found_in("name,id\nMike Trece,999"), ElementsAre(std::nullopt)) << "a namesake";
  EXPECT_THAT(found_in("name,student number\nKilo Once-Married,701"), ElementsAre(0));
  EXPECT_THAT(found_in("name,login\nMike Trece,701\nKilo Once,704"), ElementsAre(3, 0))
      << "other IDs";
  EXPECT_THAT([&] { found_in("name,id\nMike Trece,801\nKilo Once,804"); },
              testing::ThrowsMessage<InputError>(HasSubstr("one at a time")));
  EXPECT_THAT([&] { found_in("name,email\nLima Doce,l@x.example"); },
              testing::ThrowsMessage<InputError>(HasSubstr("more than one")));
}

TEST(Roster, GivesEachStudentAHarmlessFileNameOfTheirOwn) {
  std::set<std::string> stems;
  std::vector<Student> students =
      read_roster(
          "name\n../../up\n/"
          "up\nC:\\up\nCON\nclass\n...\n-rf\n=1+1\nÉva\nEva\nДора\nдора\n李\n王\n" +
              std::string(900, 'x'),
          "r")
          .students;
  give_stems(students);
  for (const Student& student : students) {
    EXPECT_THAT(student.stem,
                testing::AllOf(Not(testing::ContainsRegex("[./\\:=]|^-|^$|^con$|^class$")),
                               testing::SizeIs(testing::Le(120))));
    EXPECT_TRUE(stems.insert(replaced(student.stem, "Д", "д")).second) << student.stem;
  }
  EXPECT_EQ(slug_of("Zoë Čapek"), "zoe-capek");
  EXPECT_EQ(slug_of("Zoe\u0308 C\u030capek"), "zoe-capek");
}

}  // namespace
}  // namespace sweeplab
