#include <numeric>

#include "lab/session/session.hpp"
#include "physics/solvers/solvers.hpp"
#include "scene/scripts.hpp"
#include "support/support.hpp"
#include "support/weaknesses.hpp"
#include "view/records/record_view.hpp"

// A kind of system that nothing in src/ knows of, from this file alone: particles in space, with a
// row that moves three of them, and contacts that have three rows.
namespace sweeplab {
namespace {

using RowInSpace = std::array<double, 9>;  // x, y and z of each of three particles.

class ParticlesInSpace final : public BodyOperators {
 public:
  explicit ParticlesInSpace(std::vector<RowInSpace> j) : j_(std::move(j)) {}

  std::unique_ptr<Operators> clone() const override {
    return std::make_unique<ParticlesInSpace>(*this);
  }
  int freedoms() const override { return 9; }
  double j_times(int i, std::span<const double> v) const override {
    return std::inner_product(v.begin(), v.end(), j_[i].begin(), 0.0);
  }
  void add_j_transposed(int i, double force, std::span<double> f) const override {
    for (int k = 0; k < 9; ++k) f[k] += j_[i][k] * force;
  }
  void apply_inverse_mass(std::span<double> f) const override {
    for (int k = 0; k < 9; ++k) f[k] /= masses[k / 3];
  }
  Incidence incidence() const override {
    Incidence incidence{.bodies = 3};
    for (const RowInSpace& row : j_) {
      for (int body = 0; body < 3; ++body)
        if (max_abs(std::span(row).subspan(3 * body, 3)) > 0) incidence.moved.push_back(body);
      incidence.end_row();
    }
    return incidence;
  }

 private:
  static constexpr std::array masses{1.0, 2.0, 4.0};
  std::vector<RowInSpace> j_;
};

/// Particles 0 and 1 are on the ground, with μ = 0.5. Particle 2 hangs from the middle of a beam
/// between them, so y₀ + y₁ − 2 y₂ stays as it is. Particle 0 slides fast, and particle 1 slowly.
Problem beam_on_the_ground(ConeShape cone) {
  constexpr double h = 1.0 / 60;
  constexpr RowInSpace v_star{3, -10 * h, 4, 0.05, -10 * h, 0, 0, -10 * h, 0};
  std::vector<RowInSpace> j{{0, 1, 0, 0, 1, 0, 0, -2, 0}};
  for (const int k : {1, 0, 2, 4, 3, 5}) j.emplace_back()[k] = 1;

  const ParticlesInSpace particles(j);
  Problem problem(particles.clone());
  const auto add = [&](RowKind kind, double mu) {
    problem.add_row({.kind = kind, .b = -particles.j_times(problem.size(), v_star) / h, .mu = mu});
  };
  problem.begin_block({});
  add(RowKind::equality, 0);
  for (int contact = 0; contact < 2; ++contact) {
    problem.begin_block({.cone = {cone}});
    add(RowKind::normal, 0);
    add(RowKind::friction, 0.5);
    add(RowKind::friction, 0.5);
  }
  return problem;
}

// By statics, the beam puts half of 40 N on each particle. Stopping the slow one takes 6 N. The
// fast one would take (180, 240) N, and friction has 15 N for it.
const Numbers in_a_square_cone{-20, 30, -15, -15, 40, -6, 0};
const Numbers in_a_round_cone{-20, 30, -9, -12, 40, -6, 0};
const Numbers with_no_cone{-20, 30, -180, -240, 40, -6, 0};

/// A scene that does not move, with this in place of its matrix.
std::shared_ptr<const Scene> scene_with(const Problem& problem, const std::string& settings) {
  Scene scene = *scene_of(R"({"matrix": {"A": [[1]], "b": [1]}})", settings);
  Lane lane = *scene.lanes[0];
  World world = lane.world();
  world.problem = std::make_shared<const Problem>(problem);
  lane.start.world = std::make_shared<const World>(std::move(world));
  scene.lanes = {std::make_shared<const Lane>(std::move(lane))};
  return std::make_shared<const Scene>(std::move(scene));
}

std::vector<std::string> sweeping_solvers() {
  std::vector<std::string> names;
  for (const RowSolver* solver : solvers::all)
    if (solver->style == SolveStyle::sweeping) names.emplace_back(solver->name);
  return names;
}

class OwnOperatorsUnder : public testing::TestWithParam<std::string> {
 protected:
  static std::string chosen(const std::string& more) {
    return fmt::format("solver.method={} {}", GetParam(), more);
  }
};

TEST_P(OwnOperatorsUnder, ReachTheForcesOfStaticsInEitherConeAndAnyOrder) {
  for (const auto& [cone, forces] :
       {std::pair{ConeShape::box, in_a_square_cone}, {ConeShape::exact, in_a_round_cone}})
    for (const std::string order : {"forward", "reverse", "symmetric", "random", "colored"}) {
      const auto scene =
          scene_with(beam_on_the_ground(cone),
                     chosen("solver.sweeps=1000 solver.omega=0.6 solver.order=" + order));
      EXPECT_THAT(
          solve_of(*scene->lanes[0]).solves[0].final_c,
          near_each(has_weakness(GetParam(), Weakness::pulls) ? with_no_cone : forces, 1e-6))
          << order;
    }
}

TEST_P(OwnOperatorsUnder, AreSteppedRowByRow) {
  Session session(scene_with(beam_on_the_ground(ConeShape::exact), chosen("solver.sweeps=2")));
  session.settle();
  const Record& record = *session.record(0);
  EXPECT_THAT(record.solves[0].reference.c, near_each(in_a_round_cone, 1e-6));
  // A_00 = 1/1 + 1/2 + 4/4, and the beam shares a particle with each normal row.
  const RowsMoment start = record.rows_at(solve_start);
  EXPECT_THAT((Numbers{start.entry(0, 0), start.entry(0, 1), start.entry(0, 4), start.entry(1, 4)}),
              near_each({2.5, 1, 0.5, 0}));

  for (int sweep = 1; sweep <= 2; ++sweep)
    for (int row = 0; row < 7; ++row) {
      session.step(Stride::row, true);
      session.settle();
      const Place place = record.clamped(session.cursor().place);
      ASSERT_EQ(place.iteration, sweep);
      const RowsMoment moment = record.rows_at(place);
      EXPECT_EQ(moment.update.value().row, row);
      EXPECT_EQ(moment.update.value().after, moment.c[row]);
      EXPECT_THAT(joined(explain_move(record, place).formula, " "),
                  HasSubstr(row % 3 == 1 || row == 0 || has_weakness(GetParam(), Weakness::pulls)
                                ? fmt::format("c_{{{}}}", row)
                                : "c_t"));
    }
  // The beam has no load until the particles are held up, so the first normal force is m g.
  EXPECT_NEAR(forces_after(record, 1)[1], 10, 1e-12);
}

INSTANTIATE_TEST_SUITE_P(Sweeping, OwnOperatorsUnder, testing::ValuesIn(sweeping_solvers()),
                         test_name);

TEST(OwnOperators, ServeAStudentsScript) {
  const auto scene = scene_with(beam_on_the_ground(ConeShape::exact), "");
  Lane lane = load_lane(
      with_setting(
          document_of("two-by-two", "solver.method=script solver.sweeps=200"), 0, "solver.script",
          script_as_json(
              "for i = 0, n - 1 do\n"
              "  c[i] = math.min(upper(i), math.max(lower(i), c[i] - w(i) / A(i, i)))\nend")),
      0);
  lane.start = scene->lanes[0]->start;
  EXPECT_THAT(solve_of(lane).solves[0].final_c, near_each(in_a_round_cone, 1e-6));
}

TEST(OwnOperators, ServeTheExactMethodsInEitherCone) {
  for (const auto& [cone, forces] :
       {std::pair{ConeShape::box, in_a_square_cone}, {ConeShape::exact, in_a_round_cone}}) {
    const Problem problem = beam_on_the_ground(cone);
    EXPECT_THAT(exact_answer(problem).c, near_each(forces, 1e-7));
    for (const char* method : {"solver.method=direct", "solver.method=newton"})
      EXPECT_THAT(solve_of(*scene_with(problem, method)->lanes[0]).solves[0].final_c,
                  near_each(forces, 1e-6))
          << method;
  }
}

}  // namespace
}  // namespace sweeplab
