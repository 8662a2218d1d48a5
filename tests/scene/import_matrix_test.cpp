#include "scene/import_matrix.hpp"

#include "support/support.hpp"

namespace sweeplab {
namespace {

/// A and b, as JSON.
std::string imported_system(const std::string& a, const std::optional<std::string>& b) {
  return to_json(
      *parse_json(import_matrix({"A.txt", a},
                                b ? std::optional(NamedText{"b.txt", *b}) : std::nullopt, false))
           .child("matrix"));
}

TEST(ImportMatrix, ReadsEachFormat) {
  const std::string expected = R"({"A": [[4, 1.5, 0], [-1, 3, 0], [0, 2, 5]], "b": [7, -1, 0.25]})";
  for (const char* a :
       {"4,1.5,0\n-1,3,0\n0,2,5\n", "Week 3\n\n 4.0e0  1.5  0\n −1\t3 0\n 0 2 5\n# done\n",
        "c0;c1;c2\r\n4;1,5;0\r\n-1;3;0\r\n0;2;5\r\n;;\r\n", "0,1,2\n4,1.5,0\n-1,3,0\n0,2,5",
        ",0,1,2\n0,4,1.5,0\n1,-1,3,0\n2,0,2,5", "[[ 4.  1.5\n 0. ]\n [-1. 3. 0.]\n [0. 2. 5.]]",
        "A = [4 1.5 0; -1 3 0; 0 2 5];",
        "%%MatrixMarket matrix array real general\n% by columns\n3 "
        "3\n4\n-1\n0\n1.5\n3\n2\n0\n0\n5\n",
        "%%MatrixMarket matrix coordinate real general\n3 3 7\n1 1 3\n1 1 1\n1 2 1.5\n2 1 -1\n2 2 "
        "3\n3 2 2\n3 3 5\n"})
    for (const char* b : {"7,-1,0.25", "7;(1);0,25", "7\n1-\n0.25", "b\n7\n-1\n0,25\n",
                          ",0\n0,7\n1,-1\n2,0.25", "0\n7\n-1\n0.25", "b = [7; -1; .25]",
                          "%%MatrixMarket matrix array real general\n3 1\n7\n-1\n0.25"})
      EXPECT_EQ(imported_system(a, b), expected) << a << b;
  EXPECT_EQ(imported_system("4 1.5 0 7\n-1 3 0 -1\n0 2 5 0.25", {}), expected);
  for (const char* a :
       {"%%MatrixMarket matrix coordinate integer symmetric\n2 2 3\n1 1 2\n2 1 1\n2 2 3",
        "%%MatrixMarket matrix array real symmetric\n2 2\n2\n1\n3"})
    EXPECT_EQ(imported_system(a, "1 2"), R"({"A": [[2, 1], [1, 3]], "b": [1, 2]})");
  EXPECT_EQ(imported_system("%%MatrixMarket matrix array real skew-symmetric\n2 2\n5", "1 2"),
            R"({"A": [[0, -5], [5, 0]], "b": [1, 2]})");
}

TEST(ImportMatrix, FollowsTheHeadingsAndLeavesOutTheRowsLabels) {
  const std::string expected = R"({"A": [[4, 1], [2, 3]], "b": [7, 5]})";
  for (const char* a :
       {"b,a0,a1\n7,4,1\n5,2,3", "A1;RHS;A2\n4;7;1\n2;5;3", "# b x y\n7 4 1\n5 2 3",
        "\"\",\"b\",\"V1\",\"V2\"\n\"1\",7,4,1\n\"2\",5,2,3", ",u,v,b\n0,4,1,7\n1,2,3,5",
        "a,b,c\n4,1,7\n2,3,5", "a10,b,a9\n1,7,4\n3,5,2", "My own system\n4 1 7\n2 3 5"})
    EXPECT_EQ(imported_system(a, {}), expected) << a;
  for (const char* a :
       {"\"\",\"V1\",\"V2\"\n\"1\",4,1\n\"2\",2,3", "\"V1\" \"V2\"\n\"1\" 4 1\n\"2\" 2 3",
        "\"1\",4,1\n\"2\",2,3", "row,u,v\n10,4,1\n20,2,3", "  V1 V2\n1  4  1\n2  2  3",
        "%%MatrixMarket matrix array real general\n2 2\n4.0D+00\n0.2d1\n1\n3"}) {
    EXPECT_EQ(imported_system(a, "\"\",\"x\"\n\"1\",7\n\"2\",5"), expected) << a;
    EXPECT_THAT([a] { imported_system(a, {}); },
                testing::ThrowsMessage<InputError>(HasSubstr("--b")))
        << a;
  }
}

TEST(ImportMatrix, KnowsASmallMatrixUnderALongTitle) {
  EXPECT_TRUE(looks_like_matrix({"A.csv", "Physics\nWeek three\nb,a0,a1\n7,4,1\n5,2,3"}));
  EXPECT_FALSE(looks_like_matrix({"notes.txt", "Physics\nWeek three\nBring 2 or 3 pens"}));
}

TEST(ImportMatrix, NamesThePlaceOfAFault) {
  const std::string market = "%%MatrixMarket matrix coordinate real general\n";
  for (const auto& [a, fault] : std::initializer_list<std::pair<std::string, std::string>>{
           {"2 1\n1", "A.txt:2: this row has 1 number"},
           {"2 1\n1 x3 y\n", "A.txt:2:"},
           {"n/a,1,5\n1,2,7\n0,0,1", "A.txt:1:"},
           {"#DIV/0!,2,1\n0,1,2", "A.txt:1: a cell holds the error #DIV/0!"},
           {"2 1\nnan 2", "A.txt:2: every entry"},
           {"2 1 5\n1 2 7", "A must be square"},
           {"1,250;0\n0;2", "decimals or thousands"},
           {"2 1 0\n1 2 0\n0 0 1", "b.txt: it has 1 row of 2 numbers; A has 3 rows"},
           {market + "2 2 1\n3 1 1", "A.txt:3: \"3\" cannot be a row"},
           {market + "2 2 2\n1 1 1", "1 line short"},
           {market + "99999 99999 0", "from 1 to 1000"},
           {"%%MatrixMarket matrix coordinate complex general\n", "real or integer"}})
    EXPECT_THAT([a = a] { imported_system(a, "1 2"); },
                testing::ThrowsMessage<InputError>(HasSubstr(fault)))
        << a;
}

TEST(Commands, ImportsAMatrixAndSaysWhichFormatsItReads) {
  const Scratch scratch;
  const std::vector<std::string> command{"import", scratch.write("A.csv", "2,1\n1,2"), "--b",
                                         scratch.write("b.csv", "3\n-3")};
  EXPECT_THAT(reference_of(sweeplab(command).out).c, near_each({1.5, 0}));
  EXPECT_THAT(
      reference_of(sweeplab({command[0], command[1], command[2], command[3], "--equality"}).out).c,
      near_each({3, -3}));
  EXPECT_THAT(sweeplab({"import", command[1]}).err, HasSubstr("--b"));
  const Printed unknown =
      sweeplab({"import", scratch.write("mesh.obj", "o cube\nusemtl steel\ns off\n")});
  EXPECT_EQ(unknown.status, 2);
  EXPECT_THAT(unknown.err, testing::AllOf(HasSubstr("Matrix Market"), HasSubstr(".spr"),
                                          Not(HasSubstr("!springs"))));
}

}  // namespace
}  // namespace sweeplab
