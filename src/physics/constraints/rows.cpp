#include "physics/constraints/rows.hpp"

namespace sweeplab {
namespace {

/// Writes the rows of one constraint after another, over any that the problem has.
class RowWriter {
 public:
  RowWriter(Problem& problem, std::span<const Twist> rates, const Baumgarte& baumgarte)
      : problem_(problem), rates_(rates), baumgarte_(baumgarte) {}

  // A row asks that J v⁺ reach a target. With v⁺ = v* + h M⁻¹ Jᵀ c, dividing by h gives
  // w = A c − b, where A = J M⁻¹ Jᵀ and b = (target − J v*) / h.
  void operator()(const auto& constraint, const Ends& ends, std::uint64_t key) {
    for (int which = 0; which < constraint.row_count(); ++which) {
      Row& row = problem_.rows[rows_] = constraint.row(ends, which);
      row.b = baumgarte_.aim(row, constraint.drive(which), constraint.position_error(ends, which)) -
              row.times(rates_);
      row.source = constraints_;
      row.key = key++;
      problem_.complete_row(rows_++);
    }
    ++constraints_;
  }

  int rows() const { return rows_; }

 private:
  Problem& problem_;
  std::span<const Twist> rates_;
  Baumgarte baumgarte_;
  int rows_ = 0;
  int constraints_ = 0;
};

void find_rates(const State& state, double h, std::vector<Twist>& rates,
                const auto& acceleration_of) {
  rates.resize(state.bodies.size());
  for (int i = 0; i < count(rates); ++i) {
    const Body& body = state.world->bodies[i];
    rates[i] =
        (1 / h) * (body.fixed() ? body.drive : state.bodies[i].velocity) + acceleration_of(body);
  }
}

}  // namespace

void find_free_rates(const State& state, Vec2 gravity, double h, std::vector<Twist>& rates) {
  find_rates(state, h, rates, [&](const Body& body) { return body.free_acceleration(gravity); });
}

void find_coasting_rates(const State& state, double h, std::vector<Twist>& rates) {
  find_rates(state, h, rates, [](const Body&) { return Twist{}; });
}

void build_rows(const State& state, std::span<const Contact> contacts, std::span<const Twist> rates,
                const Baumgarte& baumgarte, Problem& problem) {
  const std::vector<Body>& bodies = state.world->bodies;
  problem.accelerations.assign(bodies.size(), {});
  problem.inverse_masses.clear();
  for (const Body& body : bodies) problem.inverse_masses.push_back(body.inverse_mass());

  int most_rows = 2 * count(contacts);
  for_each_tie(state,
               [&](const auto& tie, const Ends&, std::uint64_t) { most_rows += tie.row_count(); });
  problem.rows.resize(most_rows);
  RowWriter writer(problem, rates, baumgarte);
  for_each_constraint(state, contacts, writer);
  problem.rows.resize(writer.rows());
  problem.c.assign(writer.rows(), 0);
}

void rebuild_tie_rows(const State& state, std::span<const Twist> rates, const Baumgarte& baumgarte,
                      Problem& problem) {
  for_each_tie(state, RowWriter(problem, rates, baumgarte));
}

RowSource source_of(const Row& row, const State& state, std::span<const Contact> contacts) {
  return ask_source(
      row, state, contacts, [&](const Constraint& constraint, const Ends& ends, int which) {
        return RowSource{
            constraint.place(ends), constraint.written_scale(ends),
            which < constraint.row_count() ? constraint.name(which) : RowName{"sideways"}};
      });
}

double position_error_of(const Row& row, const State& state, std::span<const Contact> contacts) {
  return ask_source(
      row, state, contacts, [](const Constraint& constraint, const Ends& ends, int which) {
        return which < constraint.row_count() ? constraint.position_error(ends, which) : 0;
      });
}

Drive drive_of(const Row& row, const State& state, std::span<const Contact> contacts) {
  return ask_source(row, state, contacts, [](const Constraint& constraint, const Ends&, int which) {
    return constraint.drive(which);
  });
}

}  // namespace sweeplab
