#include "physics/fast/collision.hpp"

#include "base/cancel.hpp"
#include "physics/fast/twins.hpp"
#include "physics/world/narrow_phase.hpp"

namespace sweeplab {

void DetectorTwin::find_overlaps(std::span<const Bounds> boxes,
                                 std::vector<std::pair<int, int>>& pairs) {
  if (!twins_are_on || !is_on || !near_pairs_.find_pairs(boxes, pairs))
    CollisionDetector::find_overlaps(boxes, pairs);
}

void DetectorTwin::collide_pairs(const State& state, std::span<const double> margins, Paths paths) {
  if (!twins_are_on || !is_on || state.is_in_space() || count(pairs()) < widest_simd)
    return CollisionDetector::collide_pairs(state, margins, paths);
  read_bodies(state, paths);
  for (int first = 0; first < count(pairs()); first += pairs_a_batch) {
    const auto batch =
        std::span(pairs()).subspan(first, std::min(pairs_a_batch, count(pairs()) - first));
    collide_batch(batch, margins);
    for (int k = 0; k < count(batch); ++k) {
      const Mover& a = movers_[batch[k].first];
      const Mover& b = movers_[batch[k].second];
      const Vec2 drift = b.move.linear - a.move.linear;
      const bool hardly_moves = std::abs(drift.x) + std::abs(drift.y) + a.turning + b.turning <
                                0.99 * std::min(a.skin, b.skin);
      if (tickets_[k].discs < unbundled && (hardly_moves || is_settled(tickets_[k])))
        add_contacts(tickets_[k]);
      else
        collide_pair(state, batch[k], margins, paths);
    }
    limit_contacts(contacts_.size());
    give_way(count(batch));
  }
}

void DetectorTwin::read_bodies(const State& state, Paths paths) {
  bodies_.follow(state.world);
  movers_.resize(bodies_.size());
  circles_.resize(bodies_.size());
  for (int i = 0; i < bodies_.size(); ++i) {
    const BodyTable::Entry& body = bodies_[i];
    const int is_disc = int{body.kind == BodyTable::Kind::disc};
    const bool is_other = body.kind == BodyTable::Kind::other || surfaces_.is_welded(i);
    Twist move = paths.moves.empty() ? Twist{} : in_plane(paths.moves[i]);
    move.angular *= 1 - is_disc;
    movers_[i] = {is_other ? unbundled : is_disc,
                  is_other ? 0 : is_disc * i + (1 - is_disc) * parts_[first_part_[i]].first, move,
                  std::abs(move.angular) * body.radius, tolerances::skin * body.radius};
    circles_[i] = {state.bodies[i].position, body.radius};
  }
}

void DetectorTwin::collide_batch(std::span<const std::pair<int, int>> batch,
                                 std::span<const double> margins) {
  tickets_.resize(pairs_a_batch);
  for (auto& bundles : bundles_) bundles.resize(pairs_a_batch / widest_simd);
  std::array<int, unbundled + 1> used{};
  const auto enter = [&](int discs, int first, int second) {
    const unsigned place = used[discs]++;
    PairBundle& bundle = bundles_[discs][place / widest_simd];
    bundle.shapes[0][place % widest_simd] = movers_[first].index;
    bundle.shapes[1][place % widest_simd] = movers_[second].index;
    bundle.margin[place % widest_simd] = margins[first] + margins[second];
    return Ticket{first, second, discs, static_cast<int>(place)};
  };
  std::array<Ticket, unbundled + 1> last{};
  for (int k = 0; k < count(batch); ++k) {
    const auto [a, b] = batch[k];
    const int first = a + int{movers_[b].discs < movers_[a].discs} * (b - a);
    const int discs = std::min(unbundled, movers_[a].discs + movers_[b].discs);
    last[discs] = tickets_[k] = enter(discs, first, a + b - first);
  }
  for (int discs = 0; discs < unbundled; ++discs) {
    while (used[discs] % widest_simd != 0) enter(discs, last[discs].first, last[discs].second);
    collide_bundles(std::span(bundles_[discs]).first(used[discs] / widest_simd),
                    static_cast<Discs>(discs), {corners_, circles_});
  }
}

// These are the early returns of `look_ahead`. Each test has a little to spare, so that rounding
// cannot make it pass where the plain one would fail.
bool DetectorTwin::is_settled(const Ticket& ticket) const {
  const auto [first, second, discs, place] = ticket;
  const PairBundle& bundle = bundles_[discs][place / widest_simd];
  const int lane = place % widest_simd;
  const double skin = std::min(movers_[first].skin, movers_[second].skin);
  const double spare = tolerances::impact * skin;
  const Vec2 drift = movers_[second].move.linear - movers_[first].move.linear;
  const double turning = movers_[first].turning + movers_[second].turning;
  const double travel = length(drift) + turning + spare;
  if (travel < skin) return true;

  const int size = static_cast<int>(bundle.size[lane]);
  const Vec2 normal{bundle.normal_x[lane], bundle.normal_y[lane]};
  bool acts = false;
  for (const PairBundle::Point& point : std::span(bundle.points).first(size)) {
    if (point.gap[lane] <= 0) return true;
    const auto swing = [&](int body) {
      return movers_[body].move.angular *
             cross(Vec2{point.x[lane], point.y[lane]} - circles_[body].centre, normal);
    };
    acts = acts || !(point.gap[lane] + dot(normal, drift) + swing(second) - swing(first) > spare);
  }
  if (acts) return false;
  if (size > 0 && travel < tolerances::visible * skin) return true;
  const double closing = turning - dot({bundle.divide_x[lane], bundle.divide_y[lane]}, drift);
  return bundle.divide_gap[lane] > std::max(0.0, closing) + 2 * spare;
}

/// As `CollisionDetector::add`.
void DetectorTwin::add_contacts(const Ticket& ticket) {
  const auto [first, second, discs, place] = ticket;
  const PairBundle& bundle = bundles_[discs][place / widest_simd];
  const int lane = place % widest_simd;
  const int size = static_cast<int>(bundle.size[lane]);
  if (size == 0) return;
  const Vec2 normal{bundle.normal_x[lane], bundle.normal_y[lane]};
  const double way = std::copysign(1.0, second - first);
  const double radius = circles_[first].radius;
  const double shift = radius / (radius + circles_[second].radius) - bundle.place[lane];
  for (const PairBundle::Point& point : std::span(bundle.points).first(size)) {
    const double gap = point.gap[lane];
    contacts_.push_back({std::min(first, second), std::max(first, second), way * normal,
                         Vec2{point.x[lane], point.y[lane]} + shift * std::max(0.0, gap) * normal,
                         gap, manifolds_, static_cast<int>(point.feature[lane])});
  }
  ++manifolds_;
}

}  // namespace sweeplab
