#include <numeric>

#include "physics/solvers/iterate.hpp"
#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace {

// Nonsmooth nonlinear conjugate gradients (NNCG), as Bullet has it.
//
// The change Δc that a sweep of PGS makes points downhill, and is zero only at the answer. So it
// can stand for minus the gradient in Fletcher and Reeves's method of conjugate gradients, where
// each direction δ keeps a share γ of the last. After a sweep from c̄ has given c = c̄ + Δc,
//
//     γ = ‖Δc‖² / ‖old Δc‖²,    c̄ ← c + γ δ,    δ ← γ δ + Δc
//
// There is no line search. If Δc has grown, so that γ > 1, the method restarts with δ = 0. It has
// no proof, and its error can rise.
//
// c̄ is not projected, and may break the limits. Ours: the iterate is c, where Bullet returns c̄. So
// the first two iterates are those of PGS.
class Nncg {
 public:
  explicit Nncg(const Solve& solve) : solve_(solve) { std::iota(order_.begin(), order_.end(), 0); }

  IterationReport iterate() {
    // 1. Sweep from c̄.
    const bool runs_ahead = is_ahead_;
    if (runs_ahead) {
      problem_.set_forces(ahead_);
      solve_.explain([&] { return Worksheets{explain_start()}; });
    }
    pgs_sweep({problem_, plain_, solve_.workspace, solve_.recorder}, order_);

    // 2. Compare its change with the last sweep's. The first has none to compare with, so γ = 0.
    const std::vector<double>& c = problem_.c;
    const double old_size = std::exchange(size_, 0);
    for (int i = 0; i < count(c); ++i) {
      change_[i] = c[i] - ahead_[i];
      size_ += square(change_[i]);
    }
    const double gamma = size_ / old_size;
    solve_.explain([&] { return Worksheets{explain_direction(old_size, gamma)}; });

    // 3. Run ahead along the old direction, or restart.
    const bool restarts = !(gamma <= 1);
    for (int i = 0; i < count(c); ++i) {
      ahead_[i] = restarts ? c[i] : c[i] + gamma * direction_[i];
      direction_[i] = restarts ? 0 : gamma * direction_[i] + change_[i];
    }
    is_ahead_ = !restarts && gamma > 0;
    return {.work = runs_ahead ? 1.75 : 1.25};
  }

 private:
  Worksheet explain_start() const;
  Worksheet explain_direction(double old_size, double gamma) const;

  const Solve& solve_;
  Problem& problem_ = solve_.problem;
  Settings plain_;  // ω = 1, and the total force is projected.
  std::vector<int> order_ = std::vector<int>(problem_.size());
  std::vector<double> ahead_ = problem_.c;  // c̄
  std::vector<double> change_ = std::vector<double>(problem_.size());
  std::vector<double> direction_ = change_;
  double size_ = infinity;  // ‖Δc‖²
  bool is_ahead_ = false;   // Whether c̄ differs from c.
};

Outcome solve_nncg(const Solve& solve) {
  Nncg nncg(solve);
  return iterate(solve, Assumes::nothing, [&] { return nncg.iterate(); });
}

// The rest is what the window shows.

Worksheet Nncg::explain_start() const {
  return {.name = "run ahead",
          .formula = R"(c ← \bar c)",
          .notes = {"The sweep starts from the point that the last iteration ran ahead to. That "
                    "point may break the limits, and the sweep will project it."},
          .forces = ahead_};
}

Worksheet Nncg::explain_direction(double old_size, double gamma) const {
  const std::vector<double>& c = problem_.c;
  WorkedTable table(problem_.size());
  table.add(R"($\bar c$)", ahead_).add("$c$", c).add("$Δc$", change_);
  Worksheet sheet{.name = "direction",
                  .values = {{"change", size_}, {"old", old_size}, {"gamma", gamma}},
                  .notes = {R"($Δc = c - \bar c$ is the change that this sweep made.)"}};
  const std::string share =
      R"(γ &= \frac{‖Δc‖^2}{‖\text{old } Δc‖^2} = \frac{#change}{#old} = #gamma \\ )";
  if (old_size == infinity) {
    sheet.formula = R"(‖Δc‖^2 = #change, \quad δ ← Δc, \quad \bar c ← c)";
    sheet.notes.emplace_back("The first sweep has no earlier direction to keep a share of.");
  } else if (gamma > 1) {
    sheet.name = "restart";
    sheet.formula = share + R"(δ &← 0, \quad \bar c ← c)";
    sheet.notes.emplace_back("The change has grown, so the method restarts.");
  } else {
    sheet.formula = share + R"(\bar c &← c + γ δ, \quad δ ← γ δ + Δc)";
    table.add("$δ$", direction_);
    table.add(R"(new $\bar c$)", [&](int i) { return c[i] + gamma * direction_[i]; });
    table.add("new $δ$", [&](int i) { return gamma * direction_[i] + change_[i]; });
  }
  sheet.table = table;
  return sheet;
}

}  // namespace

const RowSolver solvers::nncg{
    .name = "nncg",
    .title = "Conjugate sweeps",
    .summary = "PGS sweeps with conjugate directions between them (NNCG), as Bullet has it.",
    .family = &family::descent,
    .style = SolveStyle::iterating,
    .move = "move",
    .default_sweeps = 100,
    .divides_by_diagonal = true,
    .wording = {R"(\bar c ← c + γ δ)"},
    .quantities = "gamma change",
    .solve = solve_nncg};

}  // namespace sweeplab
