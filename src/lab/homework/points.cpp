#include "lab/homework/points.hpp"

#include <map>

#include "base/cancel.hpp"
#include "physics/reference/reference.hpp"

namespace sweeplab {
namespace {

// With e from a link's first point to its second, and ℓ its rest length:
//
//     C = (ℓ² − |e|²) / (2 |e|),    w = (e / |e|) · (v_a − v_b) / h + β C / h²,    c ← c − w / A_ii
void step_chain(const PointsAttempt& attempt, Points& now, std::vector<double>& c) {
  const int links = count(now.pairs);
  const double h = now.h;
  const std::vector<Vec2> old_v = now.v;
  const auto inverse_mass = [&](int i) { return now.mass[i] > 0 ? 1 / now.mass[i] : 0; };
  const auto pull = [&](const Points::Pair& link, double force) {
    const Vec2 impulse = h * force * unit(now.x[link.b] - now.x[link.a]);
    now.v[link.a] += inverse_mass(link.a) * impulse;
    now.v[link.b] -= inverse_mass(link.b) * impulse;
  };
  for (int i = 0; i < count(now.v); ++i)
    if (now.mass[i] > 0) now.v[i] += h * now.g;
  if (!attempt.keeps_forces) c.assign(links, 0);
  for (int i = 0; i < links; ++i) pull(now.pairs[i], c[i]);

  for (int sweep = 0; sweep < now.sweeps; ++sweep) {
    throw_if_cancelled(links);
    const std::vector<Vec2> stale = now.v;
    const std::vector<Vec2>& read = attempt.reads_stale_values ? stale : now.v;
    for (int k = 0; k < links; ++k) {
      const int i = attempt.sweeps_backwards ? links - 1 - k : k;
      const Points::Pair& link = now.pairs[i];
      const Vec2 e = now.x[link.b] - now.x[link.a];
      const double error = attempt.has_plain_error
                               ? link.length - length(e)
                               : (square(link.length) - dot(e, e)) / (2 * length(e));
      const double w = dot(unit(e), read[link.a] - read[link.b]) / h + now.beta * error / (h * h);
      const double diagonal =
          attempt.divides_by_diagonal ? inverse_mass(link.a) + inverse_mass(link.b) : 1;
      const double force = std::max(c[i] - w / diagonal, attempt.only_pulls ? 0 : -infinity);
      pull(link, force - c[i]);
      c[i] = force;
    }
  }
  for (int i = 0; i < count(now.x); ++i)
    now.x[i] += h * (attempt.moves_by_old_velocity ? old_v : now.v)[i];
}

/// H = M + h² ∇²U, with a row for each coordinate. A fixed point's are those of the identity.
std::vector<SparseRow> hessian_at(const PointsAttempt& attempt, const Points& at) {
  std::vector<std::map<int, double>> entries(2 * at.x.size());
  const auto add = [&](int i, int j, const Mat2& block) {
    for (const auto& [column, part] : {std::pair{2 * j, block.x}, {2 * j + 1, block.y}}) {
      entries[2 * i][column] += part.x;
      entries[2 * i + 1][column] += part.y;
    }
  };
  for (int i = 0; i < count(at.x); ++i) add(i, i, (at.mass[i] > 0 ? at.mass[i] : 1) * identity);
  for (const Points::Pair& spring : at.pairs) {
    const Vec2 r = at.x[spring.a] - at.x[spring.b];
    const Vec2 n = unit(r);
    const double across = attempt.stiffness_across * (1 - spring.length / length(r));
    const Mat2 block = square(at.h) * spring.stiffness *
                       (attempt.stiffness_along * outer(n, n) + across * outer(perp(n), perp(n)));
    for (const int i : {spring.a, spring.b})
      for (const int j : {spring.a, spring.b})
        if (at.mass[i] > 0 && at.mass[j] > 0) add(i, j, (i == j ? 1 : -1) * block);
  }
  std::vector<SparseRow> rows(entries.size());
  for (int i = 0; i < count(rows); ++i)
    for (const auto& [column, value] : entries[i]) rows[i].push_back({column, value});
  return rows;
}

// H δ = −∇E, where ∇E = M (x − x̃) + h² ∇V.
void iterate_newton(const PointsAttempt& attempt, std::span<const Vec2> y, Points& now) {
  std::vector<Vec2> gradient(now.x.size());
  for (int i = 0; i < count(now.x); ++i) gradient[i] = now.mass[i] * (now.x[i] - y[i]);
  for (const Points::Pair& spring : now.pairs) {
    const Vec2 r = now.x[spring.a] - now.x[spring.b];
    const Vec2 part = square(now.h) * spring.stiffness * (length(r) - spring.length) * unit(r);
    if (now.mass[spring.a] > 0) gradient[spring.a] += part;
    if (now.mass[spring.b] > 0) gradient[spring.b] -= part;
  }
  ExplicitSystem system{hessian_at(attempt, attempt.keeps_first_hessian ? attempt.points : now),
                        {},
                        std::vector<bool>(2 * now.x.size(), true)};
  for (const Vec2 part : gradient) system.b.insert(system.b.end(), {-part.x, -part.y});
  if (!std::isfinite(max_abs(system.b))) return;
  const Reference delta = exact_answer(Problem(system));
  for (int i = 0; i < count(now.x) && delta.has_answer(); ++i)
    now.x[i] += attempt.step_length * Vec2{delta.c[2 * i], delta.c[2 * i + 1]};
}

bool use_gravity(PointsAttempt& attempt, double g) {
  const Vec2 right = attempt.points.g;
  attempt.points.g = g * unit(right);
  return right != Vec2{} && std::abs(length(right) - g) > 1e-9;
}

bool scale_gravity(PointsAttempt& attempt, double factor) {
  return use_gravity(attempt, factor * length(attempt.points.g));
}

bool scale_chains_beta(PointsAttempt& attempt, double factor) {
  return std::exchange(attempt.points.beta, factor * attempt.points.beta) > 0;
}

template <class Change>
bool change_masses(PointsAttempt& attempt, Change change) {
  for (double& mass : attempt.points.mass) mass = mass > 0 ? change(mass) : 0;
  return true;
}

// clang-format off
constexpr auto slips_in_any_step = std::to_array<MotionSlip>({
    {"another g", "gravity is g = 9.81, and the scene's differs", [](PointsAttempt& a) { return use_gravity(a, 9.81); }},
    {"another g", "gravity is g = 9.8, and the scene's differs", [](PointsAttempt& a) { return use_gravity(a, 9.8); }},
    {"missing gravity", "nothing falls; gravity changes each free point's velocity by h g in a step",
     [](PointsAttempt& a) { return scale_gravity(a, 0); }},
    {"flipped gravity", "the points fall upwards; y is up, so g has a negative y",
     [](PointsAttempt& a) { return scale_gravity(a, -1); }},
    {"unit masses", "every mass is taken to be 1; use the scene's",
     [](PointsAttempt& a) { return change_masses(a, [](double) { return 1.0; }); }},
    {"M for M⁻¹", "each mass has changed places with its inverse",
     [](PointsAttempt& a) { return change_masses(a, [](double mass) { return 1 / mass; }); }},
});

constexpr auto slips_in_a_chain = std::to_array<MotionSlip>({
    {"missing bias", "the Baumgarte term β C / h² is left out, so nothing takes back the drift",
     [](PointsAttempt& a) { return scale_chains_beta(a, 0); }},
    {"flipped bias", "the Baumgarte term has the wrong sign; w gains β C / h², with C negative for a link that is too long",
     [](PointsAttempt& a) { return scale_chains_beta(a, -1); }},
    {"undivided bias", "the Baumgarte term lacks a division by h; c is a force, so it is β C / h²",
     [](PointsAttempt& a) { return scale_chains_beta(a, a.points.h); }},
    {"another C", "the error of a link is taken to be ℓ − |e|; here it is C = (ℓ² − |e|²) / (2 |e|)",
     [](PointsAttempt& a) { return a.has_plain_error = a.points.beta > 0; }},
    {"stale values", "every link reads the velocities from before the sweep, which is Jacobi; apply each force at once",
     [](PointsAttempt& a) { return a.reads_stale_values = a.points.pairs.size() > 1; }},
    {"reversed order", "the links are swept in the opposite order; start at the hook",
     [](PointsAttempt& a) { return a.sweeps_backwards = a.points.pairs.size() > 1; }},
    {"kept forces", "each step starts from the last one's forces; start it from c = 0",
     [](PointsAttempt& a) { return a.keeps_forces = true; }},
    {"one sweep", "each step has one sweep; repeat it as often as the scene says",
     [](PointsAttempt& a) { return std::exchange(a.points.sweeps, 1) > 1; }},
    {"clamped links", "max(0, ·) is applied to a link, whose force may have either sign; leave it out",
     [](PointsAttempt& a) { return a.only_pulls = true; }},
    {"forgotten diagonal", "the change is w itself; divide it by A_ii, the sum of the link's two inverse masses",
     [](PointsAttempt& a) { return std::exchange(a.divides_by_diagonal, false); }},
    {"old velocity", "the points move by the velocity from before the step, which is explicit Euler; use the new one",
     [](PointsAttempt& a) { return a.moves_by_old_velocity = true; }},
});

constexpr auto slips_in_newton = std::to_array<MotionSlip>({
    {"missing velocity", "the free position lacks h v; it is x + h v + h² g",
     [](PointsAttempt& a) { std::ranges::fill(a.points.v, Vec2{}); return true; }},
    {"half of gravity", "the free position has ½ h² g; under implicit Euler it is x + h v + h² g",
     [](PointsAttempt& a) { return scale_gravity(a, 0.5); }},
    {"missing h²", "the springs' energy is not multiplied by h²; E = ½ (x − x̃)ᵀ M (x − x̃) + h² V",
     [](PointsAttempt& a) {
       for (Points::Pair& spring : a.points.pairs) spring.stiffness /= square(a.points.h);
       return true;
     }},
    {"missing sideways stiffness", "a spring's Hessian has only k n nᵀ; add k (1 − L / l) (I − n nᵀ), which its tension gives",
     [](PointsAttempt& a) { a.stiffness_across = 0; return true; }},
    {"gradient descent", "H is only M; add h² times the springs' Hessian",
     [](PointsAttempt& a) { a.stiffness_across = a.stiffness_along = 0; return true; }},
    {"stale Hessian", "H is worked out once, at the start; work it out again in every iteration",
     [](PointsAttempt& a) { return a.keeps_first_hessian = true; }},
    {"flipped update", "the step goes uphill; solve H δ = −∇E, and add δ to x",
     [](PointsAttempt& a) { a.step_length = -1; return true; }},
    {"another start", "Newton starts from the free position y; start it from where the points are now",
     [](PointsAttempt& a) { return a.starts_at_free_position = true; }},
});
// clang-format on

}  // namespace

std::optional<Points> points_of(const HomeworkTask& task) {
  constexpr int most_points = 100;
  const World& world = *task.state.world;
  const StepSettings& settings = task.lane->settings;
  const bool is_chain = task.hand_in == HandIn::trajectory;
  if (world.is_in_space() || world.can_overlap() || !world.joints.empty() ||
      count(world.bodies) > most_points || world.links.empty() == is_chain ||
      world.springs.empty() != is_chain)
    return std::nullopt;
  Points points{.x = {},
                .v = {},
                .mass = {},
                .pairs = {},
                .g = settings.gravity,
                .h = settings.h,
                .beta = settings.solver[setting::beta],
                .sweeps = settings.solver[setting::sweeps]};
  for (int i = 0; i < count(world.bodies); ++i) {
    points.x.push_back(task.state.bodies[i].position);
    points.v.push_back(task.state.bodies[i].velocity.linear);
    points.mass.push_back(world.bodies[i].mass);
  }
  for (const Link& link : world.links) points.pairs.push_back({link.a, link.b, link.length});
  for (const Spring& spring : world.springs)
    points.pairs.push_back({spring.a, spring.b, spring.length, spring.stiffness});
  return points;
}

std::vector<Points> PointsAttempt::run(HandIn hand_in, int rounds) const {
  std::vector<Points> all{points};
  Points now = points;
  std::vector<double> c(points.pairs.size());
  std::vector<Vec2> y = points.x;
  for (int i = 0; i < count(y); ++i)
    if (points.mass[i] > 0) y[i] += points.h * (points.v[i] + points.h * points.g);
  if (starts_at_free_position) now.x = y;
  for (int round = 0; round < rounds; ++round) {
    if (hand_in == HandIn::trajectory)
      step_chain(*this, now, c);
    else
      iterate_newton(*this, y, now);
    all.push_back(now);
  }
  return all;
}

std::vector<MotionSlip> motion_slips(HandIn hand_in) {
  std::vector<MotionSlip> slips(slips_in_any_step.begin(), slips_in_any_step.end());
  if (hand_in == HandIn::trajectory)
    slips.insert(slips.end(), slips_in_a_chain.begin(), slips_in_a_chain.end());
  else
    slips.insert(slips.end(), slips_in_newton.begin(), slips_in_newton.end());
  return slips;
}

}  // namespace sweeplab
