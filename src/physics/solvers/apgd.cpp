#include "base/text.hpp"
#include "physics/solvers/cone.hpp"
#include "physics/solvers/iterate.hpp"
#include "physics/solvers/solvers.hpp"

namespace sweeplab {
namespace {

// Accelerated projected gradient descent (APGD), as Chrono has it.
//
// The forces minimise ½ cᵀA c − bᵀc within their limits, and the gradient of that cost is w. If the
// cost curves by at most Λ, a step of 1 / Λ downhill is safe. That step is short in a narrow
// valley, so Nesterov's momentum takes it from a point c̄ that runs ahead of c:
//
//     c ← Π(c̄ − (w(c̄) + S) / Λ),    c̄ ← c + γ (c − old c)
//
// γ grows from 0 towards 1, by the rule in `extrapolate`. It then takes about the square root of
// the iterations that plain descent would. Π and the sliding term S are in cone.cpp.
//
// Ours: Λ starts at A's largest diagonal entry, and the last c is returned, and not the best.
// Chrono has no S, so its sliding contacts lift off. With S, the method is no longer sure to
// converge.
class Apgd {
 public:
  explicit Apgd(const Solve& solve) : solve_(solve) {
    for (const RowCondition& row : problem_.rows)
      lambda_ = std::max(lambda_, 1 / row.inverse_diagonal);
    if (lambda_ == 0) lambda_ = 1;
  }

  IterationReport iterate() {
    constexpr int most_trials = 60;

    // 1. The gradient at c̄.
    gradient_ = w_ahead_;
    add_sliding_terms(problem_, w_ahead_, gradient_);
    old_c_ = problem_.c;
    old_w_.swap(w_);

    // 2. Step downhill. If the cost curves by more than Λ along that step, it was too long.
    int trials = 1;
    for (; !try_step(); ++trials, lambda_ *= 2)
      if (trials == most_trials)
        return {.work = 1.0 * trials, .failure = "no step was short enough"};

    // 3. Run ahead, and try a slightly longer step next time.
    extrapolate();
    lambda_ *= 0.9;
    return {.work = trials + 0.5};
  }

 private:
  bool try_step() {
    const double step = 1 / lambda_;
    std::vector<double> c = std::move(problem_.c);
    for (int i = 0; i < count(c); ++i) c[i] = ahead_[i] - step * gradient_[i];
    project_on_cones(problem_, c);
    problem_.set_forces(std::move(c));
    w_ = problem_.residuals();

    // With Δ = c − c̄, A Δ is the change in w, so the curvature ΔᵀA Δ / ΔᵀΔ needs no more products.
    double along_a = 0;
    double squared_length = 0;
    uphill_ = 0;
    for (int i = 0; i < problem_.size(); ++i) {
      const double change = problem_.c[i] - ahead_[i];
      along_a += change * (w_[i] - w_ahead_[i]);
      squared_length += change * change;
      uphill_ += gradient_[i] * (problem_.c[i] - old_c_[i]);
    }
    const double curvature = squared_length > 0 ? along_a / squared_length : 0;
    const bool is_safe = curvature <= (1 + 1e-9) * lambda_;
    solve_.explain([&] { return Worksheets{explain_step(curvature, is_safe)}; });
    return is_safe;
  }

  // The new Θ solves Θ² = (1 − Θ) old Θ². If the last move went uphill, the momentum has overshot
  // the valley's floor, and is dropped. That is called a restart.
  void extrapolate() {
    const bool restarts = uphill_ > 0;
    const double old_theta = theta_;
    theta_ = restarts ? 1 : old_theta * (std::sqrt(square(old_theta) + 4) - old_theta) / 2;
    const double gamma = restarts ? 0 : old_theta * (1 - old_theta) / (square(old_theta) + theta_);
    for (int i = 0; i < problem_.size(); ++i) {
      ahead_[i] = problem_.c[i] + gamma * (problem_.c[i] - old_c_[i]);
      w_ahead_[i] = w_[i] + gamma * (w_[i] - old_w_[i]);  // Since w is linear in c.
    }
    solve_.explain([&] { return Worksheets{explain_momentum(old_theta, gamma)}; });
  }

  Worksheet explain_step(double curvature, bool is_safe) const;
  Worksheet explain_momentum(double old_theta, double gamma) const;

  const Solve& solve_;
  Problem& problem_ = solve_.problem;
  std::vector<double> w_ = problem_.residuals();
  std::vector<double> ahead_ = problem_.c;  // c̄
  std::vector<double> w_ahead_ = w_;
  std::vector<double> gradient_;
  std::vector<double> old_c_;
  std::vector<double> old_w_;
  double uphill_ = 0;  // The gradient times the move from the old c.
  double lambda_ = 0;
  double theta_ = 1;
};

Outcome solve_apgd(const Solve& solve) {
  Apgd apgd(solve);
  return iterate(solve, Assumes::semidefinite, [&] { return apgd.iterate(); });
}

// The rest is what the window shows.

Worksheet Apgd::explain_step(double curvature, bool is_safe) const {
  const bool slides = has_friction(problem_);
  WorkedTable table(problem_.size());
  table.add(R"($\bar c$)", ahead_).add("$w$", w_ahead_);
  if (slides) table.add("$S$", [&](int i) { return gradient_[i] - w_ahead_[i]; });
  table.add("before $Π$", [&](int i) { return ahead_[i] - gradient_[i] / lambda_; });
  table.add("new $c$", problem_.c);
  table.add("$A Δc$", [&](int i) { return w_[i] - w_ahead_[i]; });
  Worksheet sheet{
      is_safe ? "step" : "step, too long",
      fmt::format(R"(c &← Π\left(\bar c - \frac{{{}}}{{Λ}}\right), \quad Λ = #Lambda \\ )"
                  R"(\frac{{Δc^T A Δc}}{{Δc^T Δc}} &= #curvature {} Λ)",
                  slides ? "w + S" : "w", is_safe ? "≤" : ">"),
      {{"Lambda", lambda_}, {"curvature", curvature}},
      {R"(Here $w = A \bar c - b$, and $Δc = c - \bar c$.)", describe_projection(problem_),
       is_safe ? "The cost curves by no more than $Λ$ along this step, so the step is taken."
               : "The cost curves by more than $Λ$ along this step, so $Λ$ is doubled."},
      table,
      problem_.c,
      /*is_provisional=*/!is_safe};
  if (slides) sheet.notes[0] += " $S$ is $μ |w_t|$ on a normal row.";
  return sheet;
}

Worksheet Apgd::explain_momentum(double old_theta, double gamma) const {
  WorkedTable table(problem_.size());
  table.add("old $c$", old_c_).add("$c$", problem_.c).add(R"(new $\bar c$)", ahead_);
  const bool restarts = uphill_ > 0;
  return {
      restarts ? "restart" : "momentum",
      restarts ? R"(γ = 0, \quad Θ ← 1, \quad \bar c ← c)"
               : R"(Θ^+ &= \frac{Θ}{2} \left(\sqrt{Θ^2 + 4} - Θ\right) = #Theta \\ )"
                 R"(γ &= \frac{Θ (1 - Θ)}{Θ^2 + Θ^+} = #gamma \\ )"
                 R"(\bar c &← c + γ \, (c - \text{old } c))",
      {{"Theta", theta_}, {"gamma", gamma}},
      {restarts ? "" : fmt::format("$Θ$ was {}.", few_digits(old_theta)),
       fmt::format("The gradient times the move from the old $c$ is {}, so that move went {}.",
                   few_digits(uphill_), restarts ? "uphill, and the method restarts" : "downhill"),
       fmt::format("The next step tries $0.9 Λ$, which is {}.", few_digits(0.9 * lambda_))},
      table};
}

}  // namespace

const RowSolver solvers::apgd{
    .name = "apgd",
    .title = "Accelerated gradients",
    .summary = "Projected gradient descent with Nesterov's momentum (APGD), as Chrono has it.",
    .family = &family::descent,
    .style = SolveStyle::iterating,
    .default_sweeps = 500,
    .wording = {R"(c ← Π(\bar c - (w + S) / Λ))"},
    .quantities = "Lambda Theta gamma curvature",
    .solve = solve_apgd};

}  // namespace sweeplab
