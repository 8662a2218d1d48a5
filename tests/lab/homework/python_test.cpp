// These run real Python, NumPy and bubblewrap, which "./run test" installs.
#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include "lab/homework/points.hpp"
#include "lab/homework/work.hpp"
#include "platform/files.hpp"
#include "support/solutions.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

Verdict ran(const std::string& text, const std::string& scene = "homework-column",
            const std::string& name = "mine.py") {
  static const Python python({});
  return judge({lane_of(scene)}, {name, text}, {Extent::whole, &python});
}

std::string pgs_doing(const std::string& statement) {
  return replaced(solutions::pgs, "    return c", "    " + statement + "\n    return c");
}

TEST(Python, PassesEachHonestWayOfWritingASweep) {
  for (const std::string& text : std::initializer_list<std::string>{
           solutions::pgs, replaced(solutions::pgs, "    return c\n", ""),
           replaced(solutions::pgs, "return c", "return abs(A @ c - b).max()"),
           "\xef\xbb\xbf# Caf\xe9\r\n" +
               replaced(pgs_doing("print('{\"fault\": {}}', 'é' * 100000)"), "\n", "\r\n"),
           R"(def sweep(A, b, c):
    new = [float(force) for force in c]
    for i, row in enumerate(A.tolist()):
        new[i] = max(0, (b[i] - sum(a * x for j, (a, x) in enumerate(zip(row, new)) if j != i)) / row[i])
    return new
)",
           R"(import numpy as np
def sweep(A, b, c, limits):
    c = c.astype(np.float32)
    for i in range(b.size):
        c[i] = np.clip(c[i] - (A @ c - b)[i] / A[i, i], *limits(i, c))
    return c.reshape(-1, 1)
if __name__ == "__main__":
    raise RuntimeError("this part is the student's own")
)"}) {
    const Verdict verdict = ran(decode_text(text, "mine.py"));
    EXPECT_TRUE(verdict.passes()) << text << verdict.explanation;
  }
}

TEST(Python, PassesEachExercise) {
  for (const auto& [scene, text] : std::initializer_list<std::pair<std::string, std::string>>{
           {"exercise-1-jacobi",
            "import numpy as np\nsweep = lambda A, b, c: np.maximum(0, c - (A @ c - b) / "
            "np.diag(A))"},
           {"exercise-3-sor", replaced(replaced(solutions::pgs, "b, c)", "b, c, omega=1.5)"),
                                       "(A[i] @", "omega * (A[i] @")},
           {"exercise-4-friction",
            replaced(replaced(solutions::pgs, "b, c)", "b, c, limits)"), "max(0.0, ",
                     "(lambda v: min(max(v, limits(i, c)[0]), limits(i, c)[1]))(")},
           // Its globals last from sweep to sweep, and are fresh for each system.
           {"exercise-5-conjugate-gradients", R"(p, last = 0, None
def sweep(A, b, c):
    global p, last
    r = b - A @ c
    p = r + (r @ r / last * p if last else 0)
    last = r @ r
    return c + last / (p @ A @ p) * p
)"}}) {
    const Verdict verdict = ran(text, scene);
    EXPECT_TRUE(verdict.passes()) << scene << verdict.explanation;
  }
}

TEST(Python, IsDiagnosedAsAScriptIs) {
  for (const auto& [right, wrong, slip] :
       {std::tuple{"max(0.0, ", "(", "no projection"},
        {"max(0.0, ", "min(0.0, ", "min for max"},
        {"range(len(b))", "range(1, len(b))", "skipped row"},
        {"    for i", "    c = c.astype(int)\n    for i", "integer arrays"}})
    EXPECT_THAT(ran(replaced(solutions::pgs, right, wrong)).slips, ElementsAre(slip));
  EXPECT_THAT(ran(solutions::pgs, "exercise-4-friction").slips, ElementsAre("friction's bounds"));
  EXPECT_THAT(ran(pgs_doing("c[0] = float('nan')")).explanation, HasSubstr("sweep 1, row 0"));
  // A program that is right for its own scene alone does not pass.
  EXPECT_THAT(ran(replaced(solutions::pgs, "len(b)", "6")).explanation,
              testing::AllOf(HasSubstr("A = [2 1; 1 2]"), HasSubstr("mine.py:3: IndexError")));
}

TEST(Python, GivesAFaultWithTheStudentsLine) {
  for (const auto& [text, fault] : std::initializer_list<std::pair<std::string, std::string>>{
           {"x = 1\ndef sweep(A, b, c)\n    pass", "mine.py:2: SyntaxError"},
           {"x = 1\ny = x / 0\n" + std::string(solutions::pgs), "mine.py:2: ZeroDivisionError"},
           {"import numpy as np\n" + pgs_doing("np.linalg.inv(0 * A)"), "mine.py:5: LinAlgError"},
           {"def swep(A, b, c):\n    pass", "there is no function sweep(A, b, c)"},
           {"\ndef sweep(A, b):\n    pass", "mine.py:2: the function must take"},
           {"\ndef sweep(A, b, c):\n    return 'done'", "mine.py:2: the function must return"},
           {"def sweep(A, b, c):\n    return sweep(A, b, c)", "mine.py:2: RecursionError"},
           {pgs_doing("raise SystemExit"), "mine.py:4: SystemExit"},
           {pgs_doing("import os; os._exit(0)"), "ended before"},
           {pgs_doing("import ctypes; ctypes.string_at(0)"), "mine.py:4: Python crashed"},
           {pgs_doing("bytearray(3 * 10 ** 9)"), "mine.py:4: MemoryError"}}) {
    const Verdict verdict = ran(text);
    EXPECT_EQ(verdict.kind, Verdict::Kind::script_error) << text;
    EXPECT_THAT(verdict.explanation, HasSubstr(fault));
  }
}

TEST(Python, StopsALoopThatNeverEnds) {
  const Verdict verdict =
      ran("def sweep(A, b, c):\n    while True:\n        try: sum(range(10 ** 12))\n        except "
          "BaseException: pass");
  EXPECT_EQ(verdict.kind, Verdict::Kind::script_error);
  EXPECT_THAT(verdict.explanation, HasSubstr("mine.py:3: it was still running"));
}

TEST(Python, StopsAProgramThatOnlyWaits) {
  EXPECT_THAT(ran("import time\ntime.sleep(10 ** 6)").explanation,
              HasSubstr("mine.py:2: it was still running"));
  const auto ending = platform::run_bounded({.arguments = {"sleep", "1000"}, .seconds = 0.1});
  EXPECT_TRUE(ending.value().ran_out_of_time);
}

TEST(Python, SkipsWhatOnlyTheSandboxPrevents) {
  const Verdict verdict =
      ran(std::string(solutions::pgs) +
          "import no_such_plotter as plt\nplt.show()\nopen('trace.csv', 'w')\ninput()\nexit()");
  EXPECT_TRUE(verdict.passes());
  EXPECT_THAT(verdict.explanation, HasSubstr("skipped: mine.py:5: ModuleNotFoundError"));
  EXPECT_TRUE(ran("get_ipython().magic('x')\nimport no_such_plotter, numpy as np\n" +
                  pgs_doing("np.abs(c)") +
                  "seen = []\nwith open('out', 'w'): seen.append(1)\nprint(seen[-1])")
                  .passes());
}

TEST(Python, KeepsNothingFromOneSystemForTheNext) {
  const std::string sweep = R"(
    r = b - A @ c
    kept.p = r + (r @ r / kept.last * kept.p if kept.last else 0)
    kept.last = r @ r
    return c + kept.last / (kept.p @ A @ kept.p) * kept.p
)";
  const std::string imports = "import numpy as np, types\n";
  const std::string fresh = "types.SimpleNamespace(p=0, last=None)";
  for (const std::string& text :
       {fmt::format("{}kept = {}\ndef sweep(A, b, c):{}sweep(np.eye(2), np.ones(2), np.zeros(2))",
                    imports, fresh, sweep),
        fmt::format("{}def sweep(A, b, c, kept={}):{}", imports, fresh, sweep),
        fmt::format("def sweep(A, b, c, history=None):{}sweep.p, sweep.last = 0, None",
                    replaced(sweep, "kept", "sweep"))}) {
    const Verdict verdict = ran(text, "exercise-5-conjugate-gradients");
    EXPECT_TRUE(verdict.passes()) << text << verdict.explanation;
  }
}

TEST(Python, RunsANotebooksCodeCells) {
  const auto notebook = [](const std::string& code) {
    return fmt::format(R"json({{"cells": [{{"cell_type": "markdown", "source": ["# Mine"]}},
        {{"cell_type": "code", "source": ["%matplotlib inline\n", "!pip install numpy\n", "pip install x\n", "ls\n", "t = %timeit 1\n", "len?\n", "display(7\n", " % 2)"]}},
        {{"cell_type": "code", "source": "%%bash\nls -l"}}, {{"cell_type": "code", "source": {}}}]}})json",
                       json_string(code));
  };
  const Verdict right = ran(notebook(solutions::pgs + std::string("while True: sweep(1, [], 1)")),
                            "homework-column", "mine.ipynb");
  EXPECT_TRUE(right.passes()) << right.explanation;
  EXPECT_THAT(ran(notebook(pgs_doing("1 / 0")), "homework-column", "mine.ipynb").explanation,
              HasSubstr("cell 4, line 4"));
  EXPECT_THROW(ran("{", "homework-column", "mine.ipynb"), InputError);
}

/// A port of this test's own, on this machine.
struct Listener {
  Listener() {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    socklen_t size = sizeof address;
    auto* any = reinterpret_cast<sockaddr*>(&address);
    if (socket_ >= 0 && bind(socket_, any, size) == 0 && listen(socket_, 64) == 0 &&
        getsockname(socket_, any, &size) == 0)
      port = ntohs(address.sin_port);
  }
  ~Listener() { close(socket_); }
  Listener(const Listener&) = delete;
  Listener& operator=(const Listener&) = delete;
  int port = 0;

 private:
  int socket_ = socket(AF_INET, SOCK_STREAM, 0);
};

TEST(Python, IsConfinedUnlessItIsToldNotToBe) {
  const Scratch scratch;
  const Listener listener;
  const std::string answer = json_string(scratch.write("answers/key.csv", "1"));
  const std::string trail = scratch.path("trail");
  for (const std::string& statement : std::initializer_list<std::string>{
           fmt::format("open({}).read()", answer), fmt::format("open({}, 'w')", json_string(trail)),
           "import tempfile; tempfile.TemporaryFile()", "import os; os.environ['PATH']",
           "import subprocess, sys; subprocess.run([sys.executable, '-V'])",
           fmt::format("import socket; socket.create_connection(('127.0.0.1', {}))",
                       listener.port)}) {
    const std::string file =
        scratch.write("mine.py", pgs_doing("if len(b) == 6 and c[0] == 10:\n        " + statement));
    EXPECT_THAT(sweeplab({"verify", "homework-column", file}).out, HasSubstr("Not run"));
    EXPECT_THAT(sweeplab({"verify", "homework-column", file, "--run"}).out,
                HasSubstr("mine.py:5: "))
        << statement;
    EXPECT_FALSE(std::filesystem::exists(path_from_utf8(trail)));
    EXPECT_EQ(sweeplab({"verify", "homework-column", file, "--run", "--unconfined"}).status, 0)
        << statement;
    std::filesystem::remove(path_from_utf8(trail));
  }
}

TEST(Python, CannotSeeASecretInsideAFolderThatItNeeds) {
  const Scratch scratch;
  const std::string secret = scratch.write("lib/week-1/key.csv", "secret");
  const auto read = [&](const std::string& file) {
    return platform::run_bounded({.arguments = {"/bin/cat", file},
                                  .seconds = 60,
                                  .confinement = {{{path_from_utf8(scratch.path("lib"))},
                                                   {path_from_utf8(scratch.path("lib/week-1"))}}}})
        .value()
        .output;
  };
  EXPECT_EQ(read(scratch.write("lib/module.py", "open")), "open");
  EXPECT_THAT(read(secret), HasSubstr("No such file"));
}

TEST(Python, IsRefusedWhereItCannotBeConfinedOrFound) {
  const Scratch scratch;
  const std::string file = scratch.write("mine.py", solutions::pgs);
  const auto with_no_path = [&](const std::string& flag) {
    return platform::run_bounded({.arguments = {"env", "PATH=/nowhere", SWEEPLAB_PROGRAM, "verify",
                                                "homework-column", file, "--run", flag},
                                  .seconds = 300})
        .value()
        .output;
  };
  EXPECT_THAT(with_no_path("--partial"),
              testing::AllOf(HasSubstr("cannot be confined"), HasSubstr("--unconfined")));
  EXPECT_THAT(with_no_path("--unconfined"), HasSubstr("Correct"));
  const Printed missing =
      sweeplab({"verify", "homework-column", file, "--run", "--python", scratch.path("none")});
  EXPECT_EQ(missing.status, 2);
  EXPECT_THAT(missing.err, HasSubstr("cannot be started"));
}

TEST(Commands, TakeAProgramForAProgramAndRunNoneUnasked) {
  const Scratch scratch;
  for (const char* name : {"mine.py", "mine.ipynb", "mine.m", "mine.cpp"}) {
    const Printed run =
        sweeplab({"verify", "homework-column", scratch.write(name, "c=[0,0,0,0,0,0]")});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.out, testing::StartsWith("Not run")) << name;
  }
  EXPECT_THAT(
      sweeplab({"verify", "homework-column", scratch.write("code.txt", solutions::pgs)}).out,
      HasSubstr("Not run"));
  EXPECT_THAT(sweeplab({"verify", "homework-column",
                        scratch.write("a.m.txt", "for i = 1:n, c(i) = 0; end")})
                  .out,
              HasSubstr("Not run"));
  EXPECT_EQ(sweeplab({"verify", "homework-column",
                      scratch.write("mine.py.txt", sweeplab({"trace", "homework-column"}).out)})
                .status,
            0);
  const std::string with_output = solutions::pgs + sweeplab({"trace", "homework-column"}).out;
  EXPECT_EQ(sweeplab({"verify", "homework-column", scratch.write("both.txt", with_output)}).status,
            0);
}

using Mutations = std::vector<std::array<std::string, 3>>;

void expect_each_slip_named(const std::string& scene, const std::string& solution,
                            Mutations mutations) {
  mutations.insert(
      mutations.end(),
      {{"another g", "scene.g", "scene.g * 9.81 / np.linalg.norm(scene.g)"},
       {"missing gravity", "scene.g", "0"},
       {"flipped gravity", "scene.g", "-scene.g"},
       {"unit masses", "scene.mass",
        "(scene.mass ** 0 + np.where(np.isinf(scene.mass), np.inf, 0))"},
       {"M for M⁻¹", "scene.mass", "np.where(np.isinf(scene.mass), np.inf, 1 / scene.mass)"}});
  const Verdict right = ran(solution, scene);
  EXPECT_TRUE(right.passes()) << right.explanation;
  for (const auto& [slip, good, bad] : mutations) {
    EXPECT_THAT(solution, HasSubstr(good));
    const Verdict verdict = ran(replaced(solution, good, bad), scene);
    EXPECT_THAT(verdict.slips, ElementsAre(slip)) << verdict.explanation;
  }
  for (const MotionSlip& slip : motion_slips(HomeworkTask(lane_of(scene)).hand_in))
    EXPECT_TRUE(std::ranges::any_of(mutations, [&](const auto& mutation) {
      return mutation[0] == slip.name;
    })) << slip.name;
}

TEST(Mutation, EachSlipInAChainSimulatorFailsAsItself) {
  expect_each_slip_named(
      "homework-chain", solutions::chain,
      {{"missing bias", "beta * C", "0"},
       {"flipped bias", "+ beta", "- beta"},
       {"undivided bias", "C / h ** 2", "C / h"},
       {"another C", "(scene.length[i] ** 2 - l ** 2) / (2 * l)", "scene.length[i] - l"},
       {"stale values", "read = v", "read = v.copy()"},
       {"reversed order", "(scene.pairs)):", "(scene.pairs))[::-1]:"},
       {"kept forces", "    c = np.zeros(len(scene.pairs))\n",
        R"(    c = vars(scene).setdefault("kept", np.zeros(len(scene.pairs)))
    for force, (a, b) in zip(c, scene.pairs):
        u = (x[b] - x[a]) / np.linalg.norm(x[b] - x[a])
        v[a] += h * force * u / mass[a]
        v[b] -= h * force * u / mass[b]
)"},
       {"one sweep", "scene.sweeps", "1"},
       {"clamped links",
        "            c[i] +=", "            change = max(change, -c[i])\n            c[i] +="},
       {"forgotten diagonal", " / (1 / mass[a] + 1 / mass[b])", ""},
       {"old velocity", "x + h * v", "x + h * old"},
       {"not begun", "x + h * v", "x"}});
  EXPECT_THAT(ran(replaced(solutions::chain, "h * v, v", "h * v"), "homework-chain").explanation,
              HasSubstr("both x and v"));
  // With matrices, and changing x and v in place.
  EXPECT_TRUE(ran(R"(import numpy as np
def step(x, v, s):
    J = np.zeros((len(s.pairs), x.size))
    C = np.zeros(len(J))
    for i, (a, b) in enumerate(s.pairs):
        e = x[b] - x[a]
        J[i, 2 * a:2 * a + 2], J[i, 2 * b:2 * b + 2] = e / np.hypot(*e), -e / np.hypot(*e)
        C[i] = (s.length[i] ** 2 - e @ e) / (2 * np.hypot(*e))
    W = np.repeat(1 / s.mass, 2)
    v[s.free] += s.h * s.g
    A, c = J * W @ J.T, np.zeros(len(J))
    b = -J @ v.ravel() / s.h - s.beta * C / s.h ** 2
    for _ in range(s.sweeps):
        c += np.linalg.solve(np.tril(A), b - A @ c)
    v += s.h * (W * (J.T @ c)).reshape(-1, 2)
    x += s.h * v
)",
                  "homework-chain")
                  .passes());
}

TEST(Mutation, EachSlipInImplicitEulerFailsAsItself) {
  expect_each_slip_named(
      "homework-implicit-euler", solutions::newton,
      {{"missing velocity", "h * scene.v", "0"},
       {"half of gravity", "h * h * g", "h * h * g / 2"},
       {"missing h²", "h * h * stiffness", "stiffness"},
       {"missing sideways stiffness", "(1 - L / np.linalg.norm(r))", "0"},
       {"gradient descent", "sign * K", "0"},
       {"stale Hessian", "r = x[a] - x[b]", "r = scene.x[a] - scene.x[b]"},
       {"flipped update", "-gradient", "gradient"},
       {"another start", "    gradient = mass",
        "    if (x == scene.x).all():\n        x[scene.free] = y[scene.free]\n    gradient = mass"},
       {"not begun", "return x", "return scene.x"}});
  // Projecting the Hessian changes nothing here, as the scene says.
  EXPECT_TRUE(
      ran(replaced(solutions::newton, "(1 - L /", "max(0, 1 - L /"), "homework-implicit-euler")
          .passes());
}

}  // namespace
}  // namespace sweeplab
