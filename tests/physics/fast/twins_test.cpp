#include "physics/fast/twins.hpp"

#include <bit>

#include "physics/solvers/solvers.hpp"
#include "physics/solvers/sweep.hpp"
#include "support/support.hpp"

namespace sweeplab {
namespace {

/// Links, contacts and friction between random bodies, of which some are fixed.
Problem random_rows(Random& random) {
  const auto draw = [&] { return random.uniform(-1, 1); };
  const int bodies = 2 + random.below(12);
  std::vector<InverseMass> inverse_masses(bodies);
  for (int i = 0; i < bodies; ++i)
    if (i % 4 != 0) inverse_masses[i] = {random.uniform(0.1, 9), 1.0 * random.below(3)};
  Problem problem(std::make_unique<PlanarOperators>(inverse_masses));
  RowWriter writer(problem);
  for (int constraints = random.below(40); constraints > 0; --constraints) {
    Row row{{random.below(bodies), random.below(bodies), unit({draw(), draw()}), draw(), draw()},
            {random.below(3) == 0 ? RowKind::equality : RowKind::normal}};
    row.b = 10 * draw();
    if (random.below(6) == 0)
      std::tie(row.kind, row.bounds) = std::pair(RowKind::bounded, Limits{-1, 2});
    if (row.first == row.second || planar(problem).diagonal_of(row) == 0) continue;
    writer.add({in_space(row), row}, {});
    if (row.kind != RowKind::normal || random.below(3) == 0) continue;
    row.axis = perp(row.axis);
    row.kind = RowKind::friction;
    row.mu = random.uniform(0.1, 1);
    writer.add({in_space(row), row}, {});
  }
  if (random.below(2) == 0) {  // A warm start.
    for (double& c : problem.c) c = std::abs(draw());
    problem.set_forces(problem.c);
  }
  return problem;
}

std::vector<std::uint64_t> bits_of(const Problem& problem) {
  Numbers all = problem.c;
  all.insert(all.end(), problem.accelerations.begin(), problem.accelerations.end());
  std::vector<std::uint64_t> bits;
  for (const double value : all) bits.push_back(std::bit_cast<std::uint64_t>(value));
  return bits;
}

TEST(Propose, MakesTheUpdateOfPgs) {
  Random random(8);
  SparseSystem workspace;
  for (const Clamp clamp : {Clamp::total, Clamp::increment, Clamp::total, Clamp::increment}) {
    const Settings settings = Settings().set(setting::omega, 1.3).set(setting::clamp, clamp);
    Problem swept = random_rows(random);
    Problem proposed = swept;
    const Solve solve{swept, settings, workspace};
    const std::vector<int> order = RowOrder(solve).for_sweep(0);
    pgs_sweep(solve, order);
    for (const int i : order)
      commit({proposed, settings, workspace},
             propose(proposed, i, proposed.limits(i), Relaxation(settings)));
    EXPECT_EQ(bits_of(proposed), bits_of(swept));
  }
}

TEST(TunedTwins, GiveTheBitsOfThePlainLoops) {
  Random random(2);
  SparseSystem workspace;
  for (int trial = 0; trial < 2000; ++trial) {
    Settings settings;
    settings.set(setting::sweeps, 1 + random.below(12))
        .set(setting::order, static_cast<Order>(random.below(count(setting::orders))));
    if (trial % 3 == 0) settings.set(setting::omega, random.uniform(0.2, 1.8));
    if (trial % 5 == 0) settings.set(setting::clamp, Clamp::increment);

    Problem plain = random_rows(random);
    Problem tuned = plain;
    solvers::pgs.solve({plain, settings, workspace});
    solve_quickly(solvers::pgs, {tuned, settings, workspace});
    ASSERT_EQ(bits_of(tuned), bits_of(plain)) << trial;

    const Solve again{plain, settings, workspace};
    const std::vector<int> order = RowOrder(again).for_sweep(0);
    pgs_sweep(again, order);
    pgs_sweep_quickly({tuned, settings, workspace}, order);
    ASSERT_EQ(bits_of(tuned), bits_of(plain)) << trial;
  }
}

}  // namespace

}  // namespace sweeplab
