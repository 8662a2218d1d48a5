#include "physics/constraints/rows.hpp"

#include "physics/constraints/space_operators.hpp"
#include "physics/world/gyroscopic.hpp"
#include "physics/world/measures.hpp"

namespace sweeplab {
namespace {

/// Gives a spring's row its compliance, and returns its target.
double aim_spring(RowCondition& row, const Constraint& spring, const Ends& ends, int which,
                  const Baumgarte& baumgarte) {
  const Drive drive = spring.drive(which);
  const double error = spring.position_error(ends, which);
  const double damping = damping_of(drive, row.kind, error);
  const double speed = speed_along(spring.row3(ends, which), ends.state);
  // Newmark's rule keeps the energy only of a spring that is there at all three of its times.
  const bool goes_slack = row.kind == RowKind::normal && error + baumgarte.h * std::abs(speed) >= 0;
  if (baumgarte.springs == SpringModel::implicit_euler || goes_slack ||
      !NewmarkSpring::resolves(drive.stiffness, damping, baumgarte.h,
                               spring.free_inverse_mass(ends, which)))
    return baumgarte.aim(row, drive, error);

  const NewmarkSpring newmark(drive.stiffness, damping, baumgarte.h, error, speed);
  row.compliance = newmark.compliance;
  return newmark.target;
}

// A row asks that J v⁺ reach a target. With v⁺ = v* + h M⁻¹ Jᵀ c, dividing by h gives
// w = A c − b, where A = J M⁻¹ Jᵀ and b = (target − J v*) / h.
double target_of(RowCondition& row, const auto& constraint, const Ends& ends, int which,
                 double error, const Baumgarte& baumgarte) {
  const Drive drive = drive_of(constraint, ends, which);
  return drive.kind == Drive::Kind::spring ? aim_spring(row, constraint, ends, which, baumgarte)
                                           : baumgarte.aim(row, drive, error);
}

Row3 row_with_b(const auto& constraint, const Ends& ends, int which, double error,
                std::span<const double> v_star_over_h, const Baumgarte& baumgarte) {
  Row3 row = constraint.row3(ends, which);
  row.b = target_of(row, constraint, ends, which, error, baumgarte) -
          row.times(twist_in(ends.state, v_star_over_h, ends.a),
                    twist_in(ends.state, v_star_over_h, ends.b));
  return row;
}

/// A list with a twist for each body.
std::vector<double> list_of_twists(const State& state, const auto& in_the_plane,
                                   const auto& in_space) {
  std::vector<double> list((state.is_in_space() ? 6 : 3) * state.bodies.size());
  for (int i = 0; i < count(state.bodies); ++i) {
    if (state.is_in_space())
      set_twist3(list, i, in_space(i));
    else
      set_twist(list, i, in_the_plane(i));
  }
  return list;
}

Twist3 present_velocity(const State& state, int body) {
  const Body& own = state.world->bodies[body];
  return own.fixed() ? own.drive : state.velocity_of(body);
}

/// Whether it has nothing that moves but particles, each on at most two links.
bool has_only_chains(const World& world) {
  if (world.has_shapes()) return false;
  std::vector<int> links_at(world.bodies.size());
  return std::ranges::all_of(world.links, [&](const Link& link) {
    return std::max(++links_at[link.a], ++links_at[link.b]) <= 2;
  });
}

/// Leaves only the world's bodies. The lists keep their memory from step to step.
template <class FreeBodies>
void start_afresh(Problem& problem, const State& state, const auto& inverse_mass_of) {
  if (problem.operators_as<FreeBodies>() == nullptr)
    problem = Problem(std::make_unique<FreeBodies>(decltype(FreeBodies::inverse_masses)()));
  auto& bodies = dynamic_cast<FreeBodies&>(*problem.operators);
  bodies.inverse_masses.clear();
  for (int i = 0; i < count(state.bodies); ++i) bodies.inverse_masses.push_back(inverse_mass_of(i));
  bodies.j.clear();
  problem.clear_rows();
}

/// Adds constraints' rows to a problem, each with its b.
class RowMaker {
 public:
  RowMaker(std::span<const double> v_star_over_h, const Baumgarte& baumgarte, Problem& problem,
           FrictionCone cone)
      : v_star_over_h_(v_star_over_h), baumgarte_(baumgarte), problem_(problem), cone_(cone) {}

  void add(const auto& constraint, const Ends& ends, const Source& source) {
    for (int which = 0; which < constraint.row_count(); ++which) {
      const double error = constraint.position_error(ends, which);
      const Unit unit = constraint.name(which).is_torque ? Unit::newton_metres : Unit::newtons;
      const auto note_drift = [&](const auto& row) {
        if (source.is_tie() && row.compliance == 0 &&
            constraint.drive(which).kind == Drive::Kind::rigid)
          problem_.blocks.back().drift = drift_of(*ends.state.world, row, row.kind, error);
      };
      if (planar_ == nullptr) {
        const Row3 row = row_with_b(constraint, ends, which, error, v_star_over_h_, baumgarte_);
        writer_.add(row, Block{row_of(source, which), unit, cone_});
        note_drift(row);
        continue;
      }
      // The same, written out without the plane's zeros.
      Row row = constraint.row(ends, which);
      row.b =
          target_of(row, constraint, ends, which, error, baumgarte_) - row.times(v_star_over_h_);
      if (row.kind != RowKind::friction) problem_.begin_block({row_of(source, which), unit});
      planar_->j.emplace_back() = {
          row.first, row.second, {row.axis.x, row.axis.y}, row.turn_a, row.turn_b};
      problem_.add_row(row, planar_->diagonal_of(row));
      note_drift(row);
    }
  }

 private:
  std::span<const double> v_star_over_h_;
  const Baumgarte& baumgarte_;
  Problem& problem_;
  FrictionCone cone_;
  RowWriter writer_{problem_};
  PlanarOperators* planar_ = dynamic_cast<PlanarOperators*>(problem_.operators.get());
};

}  // namespace

std::vector<double> tentative_velocities_over_h(const State& state, const Vec3& gravity, double h,
                                                Gyroscopic rule) {
  return list_of_twists(
      state,
      [&](int i) {
        return (1 / h) * in_plane(present_velocity(state, i)) +
               state.world->bodies[i].free_acceleration(in_plane(gravity));
      },
      [&](int i) { return (1 / h) * free_velocity(state, i, gravity, h, rule); });
}

std::vector<double> velocities_over_h(const State& state, double h) {
  const auto over_h = [&](int i) { return (1 / h) * present_velocity(state, i) + Twist3(); };
  return list_of_twists(state, [&](int i) { return in_plane(over_h(i)); }, over_h);
}

void build_rows(const State& state, std::span<const Contact> contacts,
                std::span<const double> v_star_over_h, const Baumgarte& baumgarte, Problem& problem,
                FrictionCone cone) {
  const World& world = *state.world;
  if (state.is_in_space())
    start_afresh<SpaceOperators>(problem, state, [&](int i) { return state.inverse_mass_of(i); });
  else
    start_afresh<PlanarOperators>(problem, state,
                                  [&](int i) { return world.bodies[i].inverse_mass(); });
  RowMaker maker(v_star_over_h, baumgarte, problem, cone);
  for_each_tie(state, [&](const auto& tie, const Ends& ends, const Source& source) {
    maker.add(tie, ends, source);
  });
  add_contact_rows(state, contacts, v_star_over_h, baumgarte, problem, cone);
  problem.may_be_redundant = !world.is_column() && !has_only_chains(world);
  problem.harmless_residual = problem.may_be_redundant && world.has_ties()
                                  ? tolerances::negligible_overlap * tolerances::skin *
                                        smallest_part(world) / square(baumgarte.h)
                                  : 0;
}

void add_contact_rows(const State& state, std::span<const Contact> contacts,
                      std::span<const double> v_star_over_h, const Baumgarte& baumgarte,
                      Problem& problem, FrictionCone cone) {
  const World& world = *state.world;
  RowMaker maker(v_star_over_h, baumgarte, problem, cone);
  for (int i = 0; i < count(contacts); ++i) {
    const Contact& contact = contacts[i];
    maker.add(
        ContactConstraint(contact, world), {state, contact.a, contact.b},
        {Source::Kind::contact, i, 0,
         contact_key(world.bodies[contact.a].id, world.bodies[contact.b].id, contact.feature)});
  }
}

void turn_inertias(const State& state, Problem& problem) {
  if (!state.is_in_space() || !state.world->has_ties()) return;
  auto& bodies = dynamic_cast<SpaceOperators&>(*problem.operators);
  std::vector<bool> has_turned(state.bodies.size());
  for_each_tie(state, [&](const auto&, const Ends& ends, const Source&) {
    for (const int body : {ends.a, ends.b})
      has_turned[body] =
          state.world->bodies[body].form == Form::parts && !state.world->bodies[body].fixed();
  });
  for (int body = 0; body < count(has_turned); ++body)
    if (has_turned[body]) bodies.inverse_masses[body] = state.inverse_mass_of(body);
  for (int i = 0; i < problem.size(); ++i)
    if (const RowOfJ3 j = bodies.j[i]; has_turned[j.first] || has_turned[j.second]) {
      bodies.set_row(i, j);
      problem.complete_row(i);
    }
}

void rebuild_tie_rows(const State& state, std::span<const double> v_star_over_h,
                      const Baumgarte& baumgarte, Problem& problem) {
  turn_inertias(state, problem);
  RowWriter writer(problem);
  int i = 0;
  for_each_tie(state, [&](const auto& tie, const Ends& ends, const Source& /*source*/) {
    for (int which = 0; which < tie.row_count(); ++which)
      writer.replace(i++, row_with_b(tie, ends, which, tie.position_error(ends, which),
                                     v_star_over_h, baumgarte));
  });
}

RowDescription describe_row(const Problem& problem, int i, const State& state,
                            std::span<const Contact> contacts) {
  return ask_source(
      problem, i, state, contacts, [](const Constraint& constraint, const Ends& ends, int which) {
        if (which >= constraint.row_count())
          return RowDescription{constraint.place3(ends), constraint.written_scale(ends)};
        return RowDescription{constraint.place3(ends), constraint.written_scale(ends),
                              constraint.name(which), constraint.position_error(ends, which),
                              drive_of(constraint, ends, which)};
      });
}

}  // namespace sweeplab
