#include "physics/methods/watch/ledger.hpp"

#include "base/cancel.hpp"
#include "base/disjoint_sets.hpp"
#include "physics/constraints/rows.hpp"
#include "physics/geometry/spatial_hash.hpp"
#include "physics/methods/ipc/energies/solid.hpp"
#include "physics/world/measures.hpp"

namespace sweeplab {
namespace {

/// The first step or two after a blow are still part of it.
constexpr int frames_to_calm = 3;

Account merged(Account one, const Account& other) {
  one.energy += other.energy;
  one.allowed += other.allowed;
  one.credit += other.credit;
  one.at_stake += other.at_stake;
  one.start_height += other.start_height;
  one.stillness += other.stillness;
  one.most_motion += other.most_motion;
  one.calm_frames = 0;
  one.began_at_rest = one.began_at_rest && other.began_at_rest;
  one.has_failed = one.has_failed || other.has_failed;
  one.unwatched |= other.unwatched;
  return one;
}

}  // namespace

/// An island's energy in one state. Under most methods a velocity belongs to half a step before the
/// positions, so the sum wobbles although nothing is gained or lost. Hence the two bounds.
struct Ledger::Stock {
  double kinetic = 0;
  double height = 0;
  double least_elastic = 0;
  double most_elastic = 0;
  double fall = 0;  // The work of gravity and the loads in that half step.
  double weight = 0;
  double stretch = 0;  // Of all its rigid ties together, in metres.
  bool is_damped = false;

  double least() const { return kinetic + height + least_elastic; }
  double most() const { return kinetic + height + most_elastic; }
};

std::vector<Ledger::Stock> Ledger::take_stock(const State& state,
                                              const StepSettings& settings) const {
  const World& world = *state.world;
  std::vector<Stock> stocks(accounts.size());
  for (int i = 0; i < count(state.bodies); ++i) {
    if (island_of(i) < 0) continue;
    const Body& body = world.bodies[i];
    Stock& stock = stocks[island_of(i)];
    add_energy_of_body(state, i, {}, stock.kinetic);
    stock.height -= body.mass * dot(settings.gravity3(), state.position_of(i));
    stock.weight += body.mass * length(settings.gravity3()) + length(body.load.linear);
    stock.fall +=
        settings.h / 2 *
        state.weigh(i, state.free_acceleration(i, settings.gravity3()), state.velocity_of(i));
  }

  for_each_tie(state, [&](const auto& tie, const Ends& ends, const Source& /*source*/) {
    const int island = std::max(island_of(ends.a), island_of(ends.b));
    for (int which = 0; which < tie.row_count() && island >= 0; ++which) {
      const Drive drive = tie.drive(which);
      if (drive.kind == Drive::Kind::motor) continue;
      const Row3 row = tie.row3(ends, which);
      const double error = tie.plain_error(ends, which);
      if (drive.kind == Drive::Kind::rigid) {
        if (row.axis != Vec3() && (row.kind == RowKind::equality || error < 0))
          stocks[island].stretch += std::abs(error);
        continue;
      }
      const auto stored_at = [&](double c) {
        return row.kind == RowKind::normal && c > 0 ? 0 : drive.stiffness * square(c) / 2;
      };
      const double speed = speed_along(row, state);
      const auto [least, most] =
          std::minmax({stored_at(error), stored_at(error - settings.h / 2 * speed)});
      stocks[island].least_elastic += least;
      stocks[island].most_elastic += most;
      stocks[island].is_damped = stocks[island].is_damped || drive.damping > 0;
    }
  });

  for (const Triangle& triangle : world.triangles) {
    const auto [a, b, c] = triangle.nodes;
    const int island = std::max({island_of(a), island_of(b), island_of(c)});
    const double stored = determinant(triangle.rest) / 2 *
                          ipc::NeoHookean{triangle.mu, triangle.lambda}.density(
                              state.edges_of(triangle) * inverse_of(triangle.rest));
    if (island < 0 || !std::isfinite(stored)) continue;
    stocks[island].least_elastic += stored;
    stocks[island].most_elastic += stored;
  }
  return stocks;
}

Ledger::Ledger(const State& state, const StepSettings& settings) {
  const World& world = *state.world;
  DisjointSets sets(count(world.bodies));
  std::vector<double> sizes;  // Of each body, or of its shortest tie.
  sizes.reserve(world.bodies.size());
  for (const Body& body : world.bodies)
    sizes.push_back(body.is_point() ? body.spacing : body.thickness());
  const auto join = [&](int a, int b) {
    if (!world.bodies[a].fixed() && !world.bodies[b].fixed()) sets.join(a, b);
  };
  for_each_tie(state, [&](const auto&, const Ends& ends, const Source&) { join(ends.a, ends.b); });
  for (const Triangle& triangle : world.triangles)
    for (int k = 0; k < 3; ++k) {
      join(triangle.nodes[k], triangle.nodes[next_around(k, 3)]);
      sizes[triangle.nodes[k]] = length(triangle.rest.x);
    }

  std::vector<int> island_of(world.bodies.size(), -1);
  const double g = length(settings.gravity3());
  for (int i = 0; i < count(world.bodies); ++i) {
    if (world.bodies[i].fixed()) continue;
    int& of_root = island_of[sets.root_of(i)];
    if (of_root < 0) {
      of_root = count(accounts);
      accounts.push_back({.body = i, .began_at_rest = true});
    }
    Account& account = accounts[island_of[i] = of_root];
    // So that a scene at rest may stir: by a part of its size, or by a few steps' fall.
    const double stillness =
        world.bodies[i].mass * (square(4 * settings.h * g) + square(1e-2 * sizes[i]));
    account.stillness += stillness / 2;
    account.at_stake += stillness + world.bodies[i].mass * g * sizes[i];
    account.began_at_rest = account.began_at_rest && state.velocity_of(i) == Twist3();
  }
  island_of_ = std::make_shared<const std::vector<int>>(std::move(island_of));
  gravity_ = settings.gravity3();

  const std::vector<Stock> stocks = take_stock(state, settings);
  for (int k = 0; k < count(accounts); ++k) {
    accounts[k].energy = accounts[k].allowed = stocks[k].most();
    accounts[k].start_height = stocks[k].height;
    accounts[k].at_stake = std::max(accounts[k].at_stake, stocks[k].most() - stocks[k].height);
  }
}

void Ledger::reopen(const State& state, const StepSettings& settings) {
  StepSettings old = settings;
  std::tie(old.gravity, old.gravity_z) = std::pair(in_plane(gravity_), gravity_.z);
  const std::vector<Stock> as_before = take_stock(state, old);
  Ledger fresh(state, settings);
  // A chain that has stretched rises again when it gets more sweeps. That only gives back what the
  // run had lost, so it is no gain.
  for (Account& account : fresh.accounts) account.began_at_rest = false;
  DisjointSets same(count(fresh.accounts));
  for (int k = 0; k < count(fresh.accounts); ++k)
    same.join(k, fresh.island_of(accounts[island_of(fresh.accounts[k].body)].body));
  fresh.merge(same);
  for (int k = 0; k < count(accounts); ++k) {
    Account& account = fresh.accounts[fresh.island_of(accounts[k].body)];
    const double lost = std::max(0.0, accounts[k].allowed - as_before[k].most());
    account.allowed += lost;
    account.at_stake = std::max(account.at_stake, lost);
  }
  *this = std::move(fresh);
}

void Ledger::merge(DisjointSets& sets) {
  std::vector<int> new_index(accounts.size(), -1);
  std::vector<Account> fewer;
  for (int k = 0; k < count(accounts); ++k) {
    int& of_root = new_index[sets.root_of(k)];
    if (of_root < 0) {
      of_root = count(fewer);
      fewer.push_back(accounts[k]);
    } else {
      fewer[of_root] = merged(fewer[of_root], accounts[k]);
    }
    new_index[k] = of_root;
  }
  if (fewer.size() == accounts.size()) return;

  std::vector<int> island_of = *island_of_;
  for (int& island : island_of)
    if (island >= 0) island = new_index[island];
  island_of_ = std::make_shared<const std::vector<int>>(std::move(island_of));
  accounts = std::move(fewer);
}

// Islands whose boxes never overlap cannot have touched, whichever way the method finds contacts.
void Ledger::merge_near_islands(const State& before, const State& state, double dt) {
  constexpr double reach = 0.05;  // Of a barrier, at most, as a share of an island's size.
  std::vector<Bounds3> boxes(accounts.size());
  for (int i = 0; i < count(before.bodies); ++i) {
    if (island_of(i) < 0) continue;
    const double speed =
        std::max(length(before.velocity_of(i).linear), length(state.velocity_of(i).linear));
    Bounds3 path;
    path.include(before.position_of(i));
    path.include(state.position_of(i));
    boxes[island_of(i)].include(path.grown(state.world->bodies[i].radius() + dt * speed));
  }
  std::vector<Bounds> from_front;
  for (Bounds3& box : boxes) {
    box = box.grown(reach * std::min(box.size().x, box.size().y));
    from_front.push_back(in_plane(box));
  }

  SpatialHash hash;
  hash.build(from_front);
  DisjointSets sets(count(boxes));
  for (int k = 0; k < count(boxes); ++k) {
    hash.search(from_front[k], [&](int other) {
      if (boxes[k].overlaps(boxes[other])) sets.join(other, k);
    });
    give_way(10);
  }
  merge(sets);
}

void Ledger::enter(const State& before, const State& state, const StepSettings& settings, double dt,
                   std::span<const Exchange> exchanges) {
  if (accounts.size() > 1) merge_near_islands(before, state, dt);
  std::vector<Exchange> totals(accounts.size());
  for (int i = 0; i < count(before.bodies); ++i) {
    if (island_of(i) < 0) continue;
    Exchange& total = totals[island_of(i)];
    total.work +=
        exchanges[i].work + dot(state.world->bodies[i].load, move_between(before, state, i));
    total.dissipates = total.dissipates || exchanges[i].dissipates;
    total.may_have_sunk = total.may_have_sunk || exchanges[i].may_have_sunk;
  }

  const std::vector<Stock> stocks = take_stock(state, settings);
  for (int k = 0; k < count(accounts); ++k) {
    Account& account = accounts[k];
    const Stock& stock = stocks[k];
    // Work that friction has already taken must not hide a later gain.
    account.credit = std::min(account.credit, std::max(0.0, account.energy - account.allowed)) +
                     std::max(0.0, totals[k].work);
    account.energy = stock.least();
    account.may_have_sunk = totals[k].may_have_sunk;
    account.at_stake =
        std::max({account.at_stake, account.credit, account.start_height - stock.height});

    account.calm_frames = totals[k].dissipates || stock.is_damped ? 0 : account.calm_frames + 1;
    const bool is_calm = account.calm_frames > frames_to_calm;
    account.calm_energy =
        is_calm ? account.calm_energy + totals[k].work : stock.least() - std::abs(stock.fall);
    account.most_motion = std::max(account.most_motion, stock.kinetic);
    account.calm_motion = std::max(is_calm ? account.calm_motion : 0, stock.kinetic);
    // What a chain loses by sagging is an error of its solve, and shows as stretch.
    account.lost =
        account.calm_energy - stock.most() - std::abs(stock.fall) - stock.weight * stock.stretch;
  }
}

}  // namespace sweeplab
