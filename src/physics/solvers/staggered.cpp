#include "base/text.hpp"
#include "physics/solvers/block_pivoting.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/cone.hpp"
#include "physics/solvers/iterate.hpp"
#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"

namespace sweeplab {
namespace {

enum class Half { contact, friction };

Worksheet explain_half(const Problem& problem, const Problem& part, Half half, int rounds);

bool belongs_to(Half half, const RowCondition& row) {
  return (row.kind == RowKind::friction) == (half == Half::friction);
}

// Staggered projections, as SCISim has them.
//
// Coulomb's law is hard because the limit on friction depends on the normal force, which depends on
// the friction. With either one held fixed, the other minimises ½ cᵀA c − bᵀc within constant
// limits. That is a convex quadratic program, and it projects the velocity, in the metric of M. So
// an iteration solves two of them, each exactly:
//
//     contact:   hold the friction, and minimise over c_n ≥ 0
//     friction:  hold c_n, and minimise over |c_t| ≤ μ c_n
//
// The second is the principle of maximum dissipation. If neither changes anything, c obeys
// Coulomb's law. Nothing proves that it gets there, and it is slow where friction holds up weight.
//
// Ours: links and joints are solved with the contacts. A slight proximal term keeps redundant rows
// near their last forces. SCISim ends with one more contact solve, but we end within the cones.
class Staggered {
 public:
  explicit Staggered(const Solve& solve) : solve_(solve) {}

  IterationReport iterate() {
    IterationReport report{.work = 0};
    for (const Half half : {Half::contact, Half::friction})
      if (report.failure.empty() && (half == Half::contact || has_friction(problem_)))
        minimise(half, report);
    return report;
  }

 private:
  void minimise(Half half, IterationReport& report) {
    constexpr double proximal_share = 1e-8;
    const int most_rounds = 1000 + 10 * problem_.size();
    if (half == Half::friction && problem_.has_cones()) return sweep_discs(report);

    // A force is held by giving it two equal bounds.
    for (int i = 0; i < problem_.size(); ++i) {
      RowCondition& row = part_.rows[i];
      row = problem_.rows[i];
      if (row.kind != RowKind::friction && half == Half::contact) continue;
      row.bounds =
          belongs_to(half, row) ? problem_.limits(i) : Limits{problem_.c[i], problem_.c[i]};
      std::tie(row.kind, row.mu) = std::pair(RowKind::bounded, 0);
    }
    part_.set_forces(problem_.c);

    // Each half starts from the guess that it ended with last time.
    Guess& guess = guesses_[static_cast<int>(half)];
    for (int i = 0; i < problem_.size(); ++i)
      if (part_.rows[i].bounds.lower == part_.rows[i].bounds.upper) guess[i] = Support::at_lower;
    BlockPivoting pivoting(part_, linear_, guess);
    pivoting.tie_to_present_forces(proximal_share);
    int rounds = 0;
    const bool settled = pivot_in_blocks(pivoting, most_rounds, [&] { ++rounds; });
    report.work += rounds + linear_.take_work();
    if (!settled) {
      report.failure = "the pivoting within one of its two halves did not settle";
      return;
    }
    guess = pivoting.guess;
    std::vector<double> c = part_.c;
    for (int i = 0; i < count(c); ++i) c[i] = part_.rows[i].bounds.project(c[i]);
    problem_.set_forces(std::move(c));
    solve_.explain([&] { return Worksheets{explain_half(problem_, part_, half, rounds)}; });
  }

  // Pivoting needs flat limits, so conical friction is found by sweeping its rows alone.
  void sweep_discs(IterationReport& report) {
    constexpr int most_sweeps = 1000;
    double largest_change = infinity;
    for (int sweep = 0; sweep < most_sweeps && largest_change > 1e-12 * max_abs(problem_.c);
         ++sweep) {
      throw_if_cancelled(problem_.size());
      largest_change = 0;
      for (const Block& block : problem_.blocks)
        for (const int t : block.friction_rows())
          propose_in_turn(problem_, t, {}, [&](const RowUpdate& update) {
            problem_.set_force(update.row, update.after);
            largest_change = worst(largest_change, std::abs(update.after - update.before));
          });
      ++report.work;
    }
    solve_.explain([&] {
      return Worksheets{{.name = "friction",
                         .formula = R"(c_t ← Π(c_t - w_t / Λ))",
                         .notes = {"The other forces are held. Pivoting needs flat limits, so the "
                                   "friction rows are swept until they settle."},
                         .forces = problem_.c}};
    });
  }

  const Solve& solve_;
  Problem& problem_ = solve_.problem;
  Problem part_ = problem_;  // With the limits of one half.
  LinearisedRows linear_{part_, solve_.workspace};
  std::array<Guess, 2> guesses_{plain_guess(problem_), Guess(problem_.size(), Support::free)};
};

Outcome solve_staggered(const Solve& solve) {
  Staggered staggered(solve);
  return iterate(solve, Assumes::semidefinite, [&] { return staggered.iterate(); });
}

// The rest is what the window shows.

Worksheet explain_half(const Problem& problem, const Problem& part, Half half, int rounds) {
  std::vector<int> rows;
  Problem held = problem;
  for (int i = 0; i < problem.size(); ++i)
    if (belongs_to(half, problem.rows[i])) {
      rows.push_back(i);
      held.set_force(i, 0);
    }
  WorkedTable table(rows);
  table.add_matrix("$A$", [&](int i, int j) { return problem.entry(i, j); });
  table.add("right side", [&](int i) { return -held.residual(i); });
  if (half == Half::friction)
    table.add("$μ c_n$", [&](int i) { return part.rows[i].bounds.upper; });
  table.add("$c$", problem.c).add("$w$", [&](int i) {
    const double w = problem.residual(i);  // The proximal term leaves a trace of it on a free row.
    return std::abs(w) * force_per_residual(problem, i) <
                   tolerances::indistinct * max_abs(problem.c)
               ? 0
               : w;
  });
  const bool is_alone = !has_friction(problem);
  return {half == Half::contact ? "contact" : "friction",
          half == Half::contact
              ? R"(\min \left(\tfrac12 c^T A c - b^T c\right) \text{ over } c_n ≥ 0)"
              : R"(\min \left(\tfrac12 c^T A c - b^T c\right) \text{ over } |c_t| ≤ μ c_n)",
          {},
          {is_alone ? "There is no friction, so this half is the whole problem."
                    : fmt::format("The {} forces are held. The right side is $b$, less what those "
                                  "forces already give to each row.",
                                  half == Half::contact ? "friction" : "other"),
           fmt::format("Each row has $w = 0$, or is at a limit. Block pivoting found that in {}.",
                       counted(rounds, "round"))},
          table,
          problem.c};
}

}  // namespace

const RowSolver solvers::staggered{
    .name = "staggered",
    .title = "Staggered projections",
    .summary = "Solves exactly for the contacts with friction held, and then for the friction.",
    .family = &family::exact,
    .style = SolveStyle::iterating,
    .default_sweeps = 50,
    .wording = {R"(\text{contact, and then friction})"},
    .solve = solve_staggered};

}  // namespace sweeplab
