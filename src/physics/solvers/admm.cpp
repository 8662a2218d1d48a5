#include "base/text.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/cone.hpp"
#include "physics/solvers/iterate.hpp"
#include "physics/solvers/linearised.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

constexpr Setting<Automatic> admm_rho{
    {},
    {.key = "admm_rho",
     .label = "ADMM penalty",
     .unit = "per kg",
     .help = "How firmly the free forces are tied to the allowed ones. Left out, it adapts.",
     .least = 1e-12,
     .slider = {1e-3, 100, true},
     .place_on_panel = 5}};

/// The numbers of one iteration.
struct AdmmIteration {
  double penalty = 0;  ///< ρ̄
  std::vector<double> old_c;
  std::vector<double> old_u;
  std::vector<double> sliding = {};  ///< S(u)
  std::vector<double> free = {};     ///< c̃
  std::vector<double> c = {};
  std::vector<double> u = {};
  double primal_residual = 0;
  double dual_residual = 0;
};

Worksheets explain_admm(const Problem& problem, const AdmmIteration& it);
Worksheet explain_balance(double primal, double dual, double old_penalty, double penalty);

// The alternating direction method of multipliers (ADMM), with friction as Pinocchio has it.
//
// The forces minimise ½ cᵀA c − bᵀc within their limits. That is hard only because the matrix and
// the limits come together, so ADMM gives each its own copy of the forces. The free forces c̃ know
// only the matrix, and c knows only the limits. A multiplier u and a penalty ρ̄ make the two agree:
//
//     ½ c̃ᵀA c̃ − bᵀc̃ − uᵀ(c̃ − c) + ½ ρ̄ ‖c̃ − c‖²
//
// An iteration minimises this over c̃, then over c, and then corrects u by what is left:
//
//     (A + ρ̄) c̃ = b − S + ρ̄ c + u,    c ← Π(c̃ − u / ρ̄),    u ← u − ρ̄ (c̃ − c)
//
// Once c̃ = c, the first says that u = w + S, and the second is the rows' conditions. Π and the
// sliding term S are in cone.cpp. S is worked out from u, and with it no proof of convergence is
// known. Ours: the first ρ̄, and the constants that adapt it. Pinocchio's proximal term is left out.
class Admm {
 public:
  explicit Admm(const Solve& solve)
      : solve_(solve), linear_(problem_, solve.workspace), u_(problem_.size()) {
    if (max_abs(problem_.c) == 0) return;
    u_ = problem_.residuals();  // A warm start's best guess at w + S.
    add_sliding_terms(problem_, problem_.residuals(), u_);
  }

  IterationReport iterate() {
    const int n = problem_.size();
    AdmmIteration it{penalty_, problem_.c, u_, std::vector<double>(n)};

    // 1. The matrix, without the limits.
    add_sliding_terms(problem_, u_, it.sliding);
    it.free = free_forces(it.sliding);
    if (it.free.empty()) return {.failure = "A plus the penalty has no inverse"};

    // 2. The limits, without the matrix.
    it.c = moved(it.free, -1 / penalty_, u_);
    project_on_cones(problem_, it.c);
    problem_.set_forces(it.c);

    // 3. The multiplier.
    for (int i = 0; i < n; ++i) {
      u_[i] -= penalty_ * (it.free[i] - it.c[i]);
      it.primal_residual = worst(it.primal_residual, std::abs(it.free[i] - it.c[i]));
      it.dual_residual = worst(it.dual_residual, penalty_ * std::abs(it.c[i] - it.old_c[i]));
    }
    it.u = u_;
    solve_.explain([&] { return explain_admm(problem_, it); });

    if (adapts_ && ++iterations_ % iterations_between_changes == 0) balance_residuals(it);
    return {.work = 1 + linear_.take_work()};
  }

 private:
  static constexpr int iterations_between_changes = 5;

  // Taking (A + ρ̄) c from both sides leaves (A + ρ̄)(c̃ − c) = u − S − w, which loses fewer digits.
  // A + ρ̄ is positive definite even with redundant rows, and is factorised only when ρ̄ changes.
  std::vector<double> free_forces(std::span<const double> sliding) {
    const std::vector<double> w = problem_.residuals();
    std::vector<RowEquation> equations(w.size());
    for (int i = 0; i < count(w); ++i) {
      const double scale = force_per_residual(problem_, i);
      equations[i] = {
          .on_c = scale * penalty_, .on_y = 1, .right = scale * (u_[i] - sliding[i] - w[i])};
    }
    if (std::exchange(factorised_for_, penalty_) != penalty_ && !linear_.factorise(equations, 0))
      return {};
    return moved(problem_.c, 1, linear_.solve(equations));
  }

  // A large ρ̄ keeps c̃ near c, but lets c move only slowly. So ρ̄ is changed to favour whichever
  // residual lags, each taken as a share of what it measures. Changes must stop for it to converge.
  void balance_residuals(const AdmmIteration& it) {
    constexpr double imbalance = 10;
    constexpr double factor = 5;
    constexpr int most_changes = 20;
    constexpr double widest_range = 1e6;

    const double largest_b =
        std::ranges::max(problem_.rows | std::views::transform([](const RowCondition& row) {
                           return std::abs(row.b);
                         }));
    const double primal = it.primal_residual / std::max({max_abs(it.free), max_abs(it.c), 1e-300});
    const double dual = it.dual_residual / std::max({max_abs(it.u), largest_b, 1e-300});
    const double wanted = primal > imbalance * dual   ? penalty_ * factor
                          : dual > imbalance * primal ? penalty_ / factor
                                                      : penalty_;
    if (wanted != penalty_ && changes_ < most_changes &&
        std::max(wanted / first_penalty_, first_penalty_ / wanted) <= widest_range) {
      penalty_ = wanted;
      ++changes_;
    }
    solve_.explain([&] { return Worksheets{explain_balance(primal, dual, it.penalty, penalty_)}; });
  }

  double mean_diagonal() const {
    double sum = 0;
    for (int i = 0; i < problem_.size(); ++i) sum += 1 / force_per_residual(problem_, i);
    return sum / std::max(1, problem_.size());
  }

  const Solve& solve_;
  Problem& problem_ = solve_.problem;
  LinearisedRows linear_;
  std::vector<double> u_;
  bool adapts_ = !solve_.settings[admm_rho];
  double first_penalty_ = solve_.settings[admm_rho].value_or(mean_diagonal());
  double penalty_ = first_penalty_;
  double factorised_for_ = 0;
  int iterations_ = 0;
  int changes_ = 0;
};

Outcome solve_admm(const Solve& solve) {
  Admm admm(solve);
  return iterate(solve, Assumes::semidefinite, [&] { return admm.iterate(); });
}

// The rest is what the window shows.

Worksheet explain_free_forces(const Problem& problem, const AdmmIteration& it) {
  const bool slides = has_friction(problem);
  const auto right_side = [&](int i) {
    return problem.rows[i].b - it.sliding[i] + it.penalty * it.old_c[i] + it.old_u[i];
  };
  WorkedTable table(problem.size());
  table.add("$b$", [&](int i) { return problem.rows[i].b; });
  if (slides) table.add("$S$", it.sliding);
  table.add("$c$", it.old_c).add("$u$", it.old_u).add("right side", right_side);
  table.add_matrix(R"($A + \bar ρ \mathbf{1}$)",
                   [&](int i, int j) { return problem.entry(i, j) + (i == j ? it.penalty : 0); });
  table.add(R"($\tilde c$)", it.free).as_result();
  const std::string formula = fmt::format(
      R"((A + \bar ρ \mathbf{{1}}) \, \tilde c &= b {}+ \bar ρ c + u \\ \bar ρ &= #penalty)",
      slides ? "- S " : "");
  Worksheet sheet{"free forces",
                  formula,
                  {{"penalty", it.penalty}},
                  {"The free forces solve plain linear equations, with no limits."},
                  table};
  if (slides) sheet.notes.emplace_back("$S$ is $μ |u_t|$ on a normal row, and zero elsewhere.");
  sheet.exercise = {formula, R"(Solve for the free forces $\tilde c$.)", it.free,
                    1e-3 * max_abs(it.free),
                    "Solve the equations whose matrix and right side are in the table."};
  return sheet;
}

Worksheet explain_projection(const Problem& problem, const AdmmIteration& it) {
  const std::vector<double> shifted = moved(it.free, -1 / it.penalty, it.old_u);
  std::vector<double> unshifted = it.free;
  project_on_cones(problem, unshifted);
  WorkedTable table(problem.size());
  table.add(R"($\tilde c$)", it.free).add("$u$", it.old_u);
  table.add(R"($\tilde c - u / \bar ρ$)", shifted).as_result().add("new $c$", it.c).as_result();
  const std::string formula =
      R"(c &← Π\left(\tilde c - \frac{u}{\bar ρ}\right) \\ \bar ρ &= #penalty)";
  const std::string rule = describe_projection(problem);
  return {.name = "projection",
          .formula = formula,
          .values = {{"penalty", it.penalty}},
          .notes = {rule},
          .table = table,
          .exercise =
              Exercise{formula,
                       "What are the new forces $c$? " + rule,
                       it.c,
                       1e-3 * std::max(max_abs(it.free), max_abs(shifted)),
                       R"(Divide each $u$ by $\bar ρ$, take that from $\tilde c$, and project.)",
                       {{shifted, "Those are the forces before they are projected."},
                        {unshifted, R"(Subtract $u / \bar ρ$ before you project.)"}}}};
}

Worksheet explain_multiplier(const Problem& problem, const AdmmIteration& it) {
  const std::vector<double> excess = moved(it.free, -1, it.c);
  WorkedTable table(problem.size());
  table.add("old $u$", it.old_u).add(R"($\tilde c$)", it.free).add("$c$", it.c);
  table.add("new $u$", it.u).as_result();
  const std::string formula = R"(u &← u - \bar ρ \, (\tilde c - c) \\ \bar ρ &= #penalty)";
  return {
      .name = "multiplier",
      .formula = formula,
      .values = {{"penalty", it.penalty},
                 {"primal", it.primal_residual},
                 {"dual", it.dual_residual}},
      .notes = {fmt::format(R"(The primal residual, $\max|\tilde c - c|$, is {}.)",
                            few_digits(it.primal_residual)),
                fmt::format(R"(The dual residual, $\bar ρ \max|Δc|$, is {}.)",
                            few_digits(it.dual_residual))},
      .table = table,
      .exercise = Exercise{formula,
                           "What is the new $u$?",
                           it.u,
                           1e-3 * std::max(it.penalty * max_abs(it.free), max_abs(it.old_u)),
                           "Use the new $c$, which you have just found.",
                           {{moved(it.old_u, it.penalty, excess),
                             "Check the sign. Where the projection raised a force, $u$ rises."}}}};
}

Worksheets explain_admm(const Problem& problem, const AdmmIteration& it) {
  return {explain_free_forces(problem, it), explain_projection(problem, it),
          explain_multiplier(problem, it)};
}

Worksheet explain_balance(double primal, double dual, double old_penalty, double penalty) {
  return {"penalty",
          R"(\frac{\text{primal residual}}{\max(|\tilde c|, |c|)} &= #primalshare \\ )"
          R"(\frac{\text{dual residual}}{\max(|u|, |b|)} &= #dualshare \\ \bar ρ &: #old → #new)",
          {{"primalshare", primal}, {"dualshare", dual}, {"old", old_penalty}, {"new", penalty}},
          {R"(Every fifth iteration, $\bar ρ$ is multiplied by 5 if the first share is over ten )"
           "times the second, and divided by 5 if it is under a tenth.",
           "It changes at most 20 times, and by at most a million in all."}};
}

}  // namespace

const RowSolver solvers::admm{
    .name = "admm",
    .title = "ADMM",
    .summary = "Takes turns between a linear solve with no limits, and a projection on to them.",
    .family = &family::descent,
    .style = SolveStyle::iterating,
    .default_sweeps = 500,
    .settings = {&admm_rho},
    .wording = {R"(c ← Π(\tilde c - u / \bar ρ))"},
    .quantities = "penalty primal dual",
    .solve = solve_admm};

}  // namespace sweeplab
