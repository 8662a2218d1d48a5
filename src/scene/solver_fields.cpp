#include "scene/field_builders.hpp"
#include "scene/fields.hpp"

// clang-format off
namespace sweeplab::fields {

Rule solver_rule(const std::vector<std::string>& method_names) {
  return section({
      field("method", choice(method_names), automatic, "method", "",
            "How each step is solved: pgs by default, or ipc where there are springs."),
      field("sweeps", whole(0, max_sweeps), "8", "sweeps K", "",
            "The iteration budget of one solve.", {0, 1000, true}),
      field("beta", number(0, 2.5), "0.2", "Baumgarte β", "",
            "The share of the position error to remove in a step; unstable above 2."),
      field("substeps", whole(1, 1000), "1", "substeps", "",
            "Whole steps in each frame.", {1, 32}),
      field("warm_start", flag(), "false", "warm start", "",
            "Start from the last step's forces instead of from zero."),
      field("order", choice({"forward", "reverse", "symmetric", "random"}), R"("forward")", "order",
            "", "The order of the rows; symmetric turns round after each sweep."),
      field("seed", whole(0, 2e9), "0", "seed", "", "For the random order.", {0, 100}),
      field("omega", number(0.001, 4), "1", "relaxation ω", "",
            "Scales each update: over 1 is SOR, and under 1 damps Jacobi.", {0.1, 2.2}),
      field("clamp", choice({"total", "increment"}), R"("total")", "clamp", "",
            "What is projected; clamping the increment is the classic mistake."),
      field("slop", number(0), "0", "slop", "m", "Overlap that β leaves alone.", {0, 0.05}),
      field("speculative", flag(), "true", "speculative contacts", "",
            "Look a step ahead for contacts; without this, fast bodies tunnel."),
      field("softness", number(1e-12, 1000), "1e-6", "softness", "",
            "Each row yields like a spring, with R = softness · diag A.", {1e-9, 1, true}),

      field("d_hat", number(1e-12), automatic, "barrier reach", "m",
            "The gap below which the barrier pushes.", {1e-4, 0.2, true}),
      field("kappa", number(1e-12, 1e15), automatic, "barrier stiffness κ", "N/m",
            "A pair's energy is κ b(d).", {1, 1e9, true}),
      field("tolerance", number(1e-20), automatic, "tolerance", "m/s",
            "Newton stops when max|δ| / h is below this.", {1e-9, 1, true}),
      field("eps_v", number(1e-12), automatic, "sticking speed ε", "m/s",
            "Slower sliding than this counts as sticking.", {1e-5, 1, true}),
      field("affine_stiffness", positive(1e15), automatic, "affine stiffness", "N/m",
            "How hard a shape resists being deformed: from jelly to rigid.", {10, 1e9, true}),
      field("no_ccd", flag(), "false", "fault: no CCD", "",
            "Skip continuous collision detection, so that fast bodies tunnel."),
      field("no_projection", flag(), "false", "fault: no PSD projection", "",
            "Keep the Hessian's negative curvature, so that Newton can point uphill."),
      field("gradient_descent", flag(), "false", "fault: gradient descent", "",
            "Leave out the Hessian, so that the solve crawls."),
      field("explicit_euler", flag(), "false", "fault: explicit Euler", "",
            "Use the forces at the start of the step, so that stiff springs blow up."),

      field("friction_model", choice({"ffd", "coulomb"}), R"("ffd")", "friction", "",
            "ffd is the published rule; coulomb is our addition, with textbook results."),
      field("jam_rule", flag(), "true", "jam rule (ours)", "",
            "Our addition: stop a body that nearly opposite contacts would fire out."),
      field("push_out", flag(), "true", "push-out (ours)", "",
            "Our addition: part overlapping bodies at β times their depth a step.")});
}

}  // namespace sweeplab::fields
