// These run real NumPy and Octave, which "./run test" installs.
#include "lab/homework/starter.hpp"

#include "lab/homework/work.hpp"
#include "support/solutions.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

struct FilledStarter {
  std::string scene;
  std::string python;  ///< A whole function.
  std::string blank;   ///< In the MATLAB file, and what goes there.
  std::string matlab;
};

std::vector<FilledStarter> filled_starters() {
  const std::string update = "c(i) - (A(i, :) * c - b(i)) / A(i, i)";
  return {{"homework-column", solutions::pgs, "c(i) + 0;", "max(0, " + update + ");"},
          {"exercise-4-friction",
           replaced(replaced(solutions::pgs, "b, c)", "b, c, limits)"), "max(0.0, ",
                    "(lambda v: np.clip(v, *limits(i, c)))("),
           "c(i) + 0;", "median([limits(i, c), " + update + "]);"},
          {"homework-chain", solutions::chain, "  % 3.", R"(  h = scene.h;
  v(scene.free, :) = v(scene.free, :) + h * scene.g';
  for sweep = 1:scene.sweeps
    for i = 1:size(scene.pairs, 1)
      a = scene.pairs(i, 1); b = scene.pairs(i, 2);
      e = x(b, :) - x(a, :); u = e / norm(e);
      w = u * (v(a, :) - v(b, :))' / h + scene.beta * (scene.length(i)^2 - e * e') / (2 * norm(e) * h^2);
      impulse = -h * w / (1 / scene.mass(a) + 1 / scene.mass(b)) * u;
      v(a, :) = v(a, :) + impulse / scene.mass(a);
      v(b, :) = v(b, :) - impulse / scene.mass(b);
    end
  end
  x = x + h * v;
  %)"},
          {"homework-implicit-euler", solutions::newton, "  % 3.", R"(  h = scene.h;
  gradient = scene.mass .* (x - scene.x - h * scene.v - h^2 * scene.g');
  H = diag(repelem(scene.mass, 2));
  for s = 1:size(scene.pairs, 1)
    ends = scene.pairs(s, :); k = h^2 * scene.stiffness(s); L = scene.length(s);
    r = x(ends(1), :) - x(ends(2), :); n = r / norm(r);
    gradient(ends, :) = gradient(ends, :) + [1; -1] * k * (norm(r) - L) * n;
    at = reshape([2 * ends - 1; 2 * ends], 1, []);
    H(at, at) = H(at, at) + kron([1, -1; -1, 1], k * (n' * n + (1 - L / norm(r)) * (eye(2) - n' * n)));
  end
  at = reshape([2 * scene.free - 1, 2 * scene.free]', [], 1);
  x(scene.free, :) = x(scene.free, :) - reshape(H(at, at) \ reshape(gradient(scene.free, :)', [], 1), 2, [])';
  %)"}};
}

/// Only what it prints on standard output, as a student would save it.
std::string output_of(const std::string& command, const std::string& file) {
  return platform::run_bounded(
             {.arguments = {"sh", "-c", command + " \"$0\" 2>/dev/null", file}, .seconds = 300})
      .value()
      .output;
}

TEST(Starter, FailsAsItComesAndPassesOnceFilledInUnderNumPy) {
  const Scratch scratch;
  const Python python({});
  for (const FilledStarter& one : filled_starters()) {
    const HomeworkTask task(lane_of(one.scene));
    const auto printed_by = [&](const std::string& text) {
      return judge(task,
                   {"out.txt", output_of("/usr/bin/python3", scratch.write("mine.py", text))});
    };
    const std::string starter = starter_for(task, Language::python);
    const std::string filled =
        replaced(starter, "# %% This prints", one.python + "# %% This prints");
    EXPECT_TRUE(printed_by(starter).has_not_begun()) << one.scene;
    EXPECT_TRUE(printed_by(filled).passes()) << one.scene;
    EXPECT_TRUE(judge(task, {"mine.py", filled}, {Extent::whole, &python}).passes()) << one.scene;

    const std::string notebook = starter_for(task, Language::notebook);
    EXPECT_TRUE(judge(task, {"mine.ipynb", notebook}, {Extent::whole, &python}).has_not_begun())
        << one.scene;
    const Value cells = *parse_json(notebook).child("cells");
    const auto source = [&](int cell) {
      return cells.items.at(cell).child("source")->items.at(0).text + "\n";
    };
    EXPECT_TRUE(printed_by(source(0) + source(1) + one.python + source(2)).passes()) << one.scene;
  }
}

TEST(Starter, FailsAsItComesAndPassesOnceFilledInUnderOctave) {
  const Scratch scratch;
  for (const FilledStarter& one : filled_starters()) {
    const HomeworkTask task(lane_of(one.scene));
    const auto printed_by = [&](const std::string& text) {
      return judge(task, {"out.txt", output_of("octave-cli --norc --no-history",
                                               scratch.write("mine.m", text))});
    };
    const std::string starter = starter_for(task, Language::matlab);
    EXPECT_TRUE(printed_by(starter).has_not_begun()) << one.scene;
    EXPECT_TRUE(printed_by(replaced(starter, one.blank, one.matlab)).passes()) << one.scene;
  }
}

TEST(Starter, KeepsTheScenesWordsInComments) {
  const Document scene =
      with_setting(document_of("homework-column"), 0, "title",
                   R"("coding: utf-7 \"\"\"\nraise SystemExit\r%{\nexit\u2028exit")");
  for (const auto& [language, mark] : {std::pair{Language::python, "#"}, {Language::matlab, "%"}}) {
    const std::string starter = starter_for({load_lane(scene, 0)}, language);
    const std::vector<std::string_view> lines = lines_of(starter);
    EXPECT_THAT(std::string(lines[2]),
                testing::AllOf(testing::StartsWith(mark), HasSubstr("coding"), HasSubstr("exit")));
  }
}

TEST(Export, WritesAStarterButNeverOverAStudentsWork) {
  const Scratch scratch;
  const std::string file = scratch.path("mine.py");
  const std::vector<std::string> command{"export", "two-by-two", "--what", "starter", "-o", file};
  EXPECT_EQ(sweeplab(command).status, 0);
  EXPECT_THAT(bytes_of(file), HasSubstr("def sweep("));
  EXPECT_EQ(sweeplab(command).status, 0);
  scratch.write("mine.py", solutions::pgs);
  EXPECT_THAT(sweeplab(command).err, HasSubstr("may hold your work"));
  EXPECT_EQ(bytes_of(file), solutions::pgs);
  EXPECT_THAT(sweeplab({"export", "stack", "--what", "starter", "-o", scratch.path("s.c")}).err,
              HasSubstr(".ipynb"));
  EXPECT_THAT(sweeplab({"export", "cloth", "--what", "starter", "-o", scratch.path("s.m")}).err,
              HasSubstr("no function"));
}

}  // namespace
}  // namespace sweeplab
