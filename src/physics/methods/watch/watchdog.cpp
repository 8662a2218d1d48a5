#include "physics/methods/watch/watchdog.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "physics/methods/watch/names.hpp"
#include "physics/world/alter.hpp"

namespace sweeplab {
namespace {

std::optional<Sign> find_gain(const Ledger& ledger, const TakenFrame& frame,
                              const Watched& watched) {
  const double harmless = frame.setup.method->harmless_gain(frame.setup.settings.solver);
  for (const Account& account : ledger.accounts)
    if (account.gained() > harmless * account.at_stake && watched(account.body))
      return Sign{account.body,
                  fmt::format("{} J came from nowhere, at {}", rounded(account.gained(), 2),
                              name_of_object(*frame.state.world,
                                             frame.state.world->bodies[account.body].object))};
  return std::nullopt;
}

std::optional<Sign> find_damping(const Ledger& ledger, const World& world, const Watched& watched) {
  constexpr double noticeable = 0.25;
  constexpr double tremor = 0.05;  // What a blow leaves of the motion, as the joints close again.
  for (const Account& account : ledger.accounts)
    if (account.calm_motion > std::max(account.stillness, tremor * account.most_motion) &&
        account.lost > noticeable * account.calm_motion && !account.has_failed &&
        watched(account.body))
      return Sign{account.body,
                  fmt::format("{} has lost {} J with no friction or damper",
                              name_of_object(world, world.bodies[account.body].object),
                              rounded(account.lost, 2))};
  return std::nullopt;
}

}  // namespace

Watchdog::Watchdog(const State& state, const StepSettings& settings, bool from_start) {
  constexpr int most_islands_to_ask_about = 50;
  patience_.fill(most_islands_to_ask_about);
  take_stock(state, settings, from_start);
}

Watchdog Watchdog::resumed(const State& state, const Setup& setup) const {
  const StepSettings& settings = setup.settings;
  Watchdog next(state, settings, false);
  next.is_resumed_ = true;
  if (state.world == world_) (next.ledger_ = ledger_).reopen(state, settings);

  // What had given way already is not the new settings' doing.
  const auto overlook = [&](TroubleKind kind, const auto& find) {
    const int index = static_cast<int>(kind);
    for (int left = next.patience_[index]; left > 0; --left) {
      const std::optional<Sign> sign = find(next.watched_for(kind));
      if (!sign) return;
      next.ledger_.accounts[next.ledger_.island_of(sign->body)].unwatched.set(index);
    }
  };
  overlook(TroubleKind::opens,
           [&](const Watched& watched) { return find_open_joint(state, watched); });
  overlook(TroubleKind::overruns,
           [&](const Watched& watched) { return find_passed_limit(state, watched); });
  overlook(TroubleKind::tears,
           [&](const Watched& watched) { return find_torn_link(setup.start, state, watched); });
  return next;
}

void Watchdog::take_stock(const State& state, const StepSettings& settings, bool from_start) {
  world_ = state.world;
  ledger_ = Ledger(state, settings);
  for (Account& account : ledger_.accounts)
    account.began_at_rest = account.began_at_rest && from_start;
}

Setup Watchdog::narrowed_to(int island, const Setup& setup) const {
  Setup narrowed = setup;
  if (setup.world().is_column()) return narrowed;
  std::vector<bool> removed;
  removed.reserve(setup.start.bodies.size());
  for (const Body& body : setup.world().bodies) {
    const std::optional<int> now = world_->index_of(body.id);
    removed.push_back(!body.fixed() && (!now || ledger_.island_of(*now) != island));
  }
  remove_bodies(narrowed.start, removed);
  return narrowed;
}

Watched Watchdog::watched_for(TroubleKind kind) const {
  return [this, kind](int body) {
    const int island = ledger_.island_of(body);
    return island >= 0 && !ledger_.accounts[island].unwatched[static_cast<int>(kind)];
  };
}

void Watchdog::watch(TroubleKind kind, const TakenFrame& frame,
                     const std::function<std::optional<Sign>(const Watched&)>& find) {
  const int index = static_cast<int>(kind);
  const Watched watched = watched_for(kind);
  for (int& patience = patience_[index]; patience > 0; --patience) {
    const std::optional<Sign> sign = find(watched);
    if (!sign) return;
    const int island = ledger_.island_of(sign->body);
    Account& account = ledger_.accounts[island];
    account.unwatched.set(index);
    std::optional<std::string> advice =
        frame.setup.method->advise(narrowed_to(island, frame.setup), kind);
    if (!advice) continue;

    if (kind == TroubleKind::gains_energy) account.unwatched.set();  // All else has the same cause.
    if (is_resumed_ && kind == TroubleKind::gains_energy)
      *advice +=
          ". The run was changed part way, so an error that had built up may instead have been "
          "corrected all at once. Reset tries the same settings from the start";
    std::vector<Trouble> all(troubles().begin(), troubles().end());
    all.push_back({kind, frame.number, sign->what, *advice});
    account.has_failed = account.has_failed || all.back().is_failure();
    troubles_ = std::make_shared<const std::vector<Trouble>>(std::move(all));
    patience = 0;
    return;
  }
}

std::span<const Trouble> Watchdog::look(const TakenFrame& frame, CollisionDetector& detector) {
  using enum TroubleKind;
  const Setup& setup = frame.setup;
  const State& state = frame.state;
  if (!state.world->moves()) return {};
  if (state.world != world_) {
    take_stock(state, setup.settings, false);
    return {};
  }
  ledger_.enter(frame.before, state, setup.settings, setup.dt, frame.exchanges);

  const std::size_t known = troubles().size();
  watch(gains_energy, frame,
        [&](const Watched& watched) { return find_gain(ledger_, frame, watched); });
  watch(opens, frame, [&](const Watched& watched) { return find_open_joint(state, watched); });
  watch(tears, frame,
        [&](const Watched& watched) { return find_torn_link(setup.start, state, watched); });
  watch(overruns, frame, [&](const Watched& watched) { return find_passed_limit(state, watched); });
  // Collision detection is costly, so it waits for a sign. It knows nothing of deformed shapes.
  if (std::ranges::any_of(ledger_.accounts, &Account::may_have_sunk) && state.deformations.empty())
    watch(sinks, frame, [&](const Watched& watched) {
      return find_sinking(state, setup.settings.solver[setting::slop], detector, [&](int body) {
        return watched(body) && ledger_.accounts[ledger_.island_of(body)].may_have_sunk;
      });
    });
  watch(falls_through, frame, [&](const Watched& watched) {
    return find_falling_through(frame.before, state, detector, watched);
  });
  watch(topples, frame, [&](const Watched& watched) {
    return find_toppling(setup.start, state, [&](int body) {
      if (!watched(body)) return false;
      const Account& account = ledger_.accounts[ledger_.island_of(body)];
      return account.began_at_rest && !account.has_failed;
    });
  });
  watch(loses_energy, frame,
        [&](const Watched& watched) { return find_damping(ledger_, *world_, watched); });
  return troubles().subspan(known);
}

}  // namespace sweeplab
