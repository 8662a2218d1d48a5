#include "physics/reference/answer_set.hpp"

#include "base/cancel.hpp"
#include "base/random.hpp"
#include "physics/reference/self_stress.hpp"
#include "physics/solvers/conditions.hpp"
#include "physics/solvers/linearised.hpp"

namespace sweeplab {

// The distance is a linear program: the least t for which some x of the set has |x_i − c_i| ≤ t.
// From one sweep to the next only c changes, and that is what the dual simplex method is good at.
//
// Ours: a cone starts as the box round it. Wherever the answer then leaves the cone, a cutting
// plane is added, which touches the cone there. Each round gives a lower bound, and these settle
// long before the cuts end.
AnswerSet::AnswerSet(const Problem& solved) : answer_(solved.c), scale_(force_scale(solved)) {
  const int n = solved.size();
  answer_.push_back(0);
  for (int i = 0; i < n; ++i) walls_.insert(walls_.end(), {{i, 1, 1}, {i, -1, 1}});
  const double slack = tolerances::converged * scale_;  // c* itself is no more exact.
  for (int i = 0; i < n; ++i) {
    const RowCondition& row = solved.rows[i];
    if (std::isfinite(row.bounds.lower))
      walls_.push_back({i, 1, 0, row.bounds.lower - slack, row.normal, row.mu});
    if (std::isfinite(row.bounds.upper))
      walls_.push_back({i, -1, 0, -row.bounds.upper - slack, row.normal, row.mu});
  }
  walls_.push_back({0, 0, 1});  // t ≥ 0
  lasting_walls_ = count(walls_);
  for (const Block& block : solved.blocks)
    if (block.is_conical()) cones_.push_back({block, solved.rows[block.first + 1]});

  // Start where t = 0, and each self-stress's own force equals its c. Tiny random prices break the
  // many ties, which could otherwise make the method cycle.
  Random random(1);
  Point along_t(n + 1);
  along_t.back() = 1;
  for (SelfStress& stress : self_stresses(solved)) {
    stress.forces.push_back(0);
    along_t = moved(std::move(along_t), -1, stress.forces);
    first_corner_.push_back(
        {2 * stress.row, std::move(stress.forces), 1e-6 * random.uniform(1, 2)});
  }
  first_corner_.push_back({count(walls_) - 1, std::move(along_t), 1});
  corner_ = first_corner_;
}

double AnswerSet::least_distance_to(std::span<const double> c) const {
  double t = 0;
  for (const Side& side : corner_) t -= walls_[side.wall].room(answer_, c) * side.edge.back();
  return t;
}

std::optional<double> AnswerSet::distance_to(std::span<const double> c) {
  if (!std::isfinite(max_abs(c))) return max_abs(c);
  // Rounding builds up in the edges, so now and then they are made anew.
  const bool fresh = exchanges_ == 0;
  drop_idle_cuts();
  if (exchanges_ < 10 * count(walls_))
    if (const auto distance = descend(c); distance || fresh) return distance;
  corner_ = first_corner_;
  exchanges_ = 0;
  return descend(c);
}

// Every corner that it visits would be the best, if the walls that it breaks were not there. So
// step on to the wall that is broken most, and off the one that is cheapest to leave.
std::optional<double> AnswerSet::descend(std::span<const double> c) {
  const double slack = 1e-10 * std::max(scale_, max_abs(c));
  Point at = answer_;
  for (const Side& side : corner_)
    at = moved(std::move(at), -walls_[side.wall].room(answer_, c), side.edge);

  constexpr int most_rounds = 20;
  for (int step = 0, rounds = 0; step < 10 * count(walls_); ++step) {
    throw_if_cancelled(count(corner_) * count(at) / 50);
    cost_ += count(corner_) * count(at) + 5 * count(walls_);
    int broken = -1;
    double least_room = -slack;
    for (int wall = 0; wall < count(walls_); ++wall)
      if (const double room = walls_[wall].room(at, c); room < least_room)
        std::tie(broken, least_room) = std::pair(wall, room);
    if (broken < 0 && rounds++ < most_rounds && cut_off(at, slack)) continue;
    if (broken < 0) return at.back() > slack || corner_.size() == 1 ? std::abs(at.back()) : 0;
    const std::optional<int> side = side_to_leave(walls_[broken]);
    if (!side) break;
    exchange(*side, broken);
    at = moved(std::move(at), -least_room, corner_[*side].edge);
  }
  return std::nullopt;
}

bool AnswerSet::cut_off(const Point& at, double slack) {
  constexpr double close_enough = 1e-3;  // Of the distance itself.
  const double allowed = tolerances::converged * scale_;
  const int before = count(walls_);
  for (const auto& [block, friction] : cones_) {
    const Vec2 force = friction_in(at, block);
    if (block.cone.excess(force, friction.limits(at[block.first]).upper) <=
        allowed + slack + close_enough * at.back())
      continue;
    const FrictionCone::Side side = block.cone.side_facing(force);
    walls_.push_back({block.first + 1, -side.outward.x, 0,
                      -side.reach * friction.bounds.upper - allowed, block.first,
                      side.reach * friction.mu, -side.outward.y});
  }
  return count(walls_) > before;
}

void AnswerSet::drop_idle_cuts() {
  const std::vector<Wall> cuts(walls_.begin() + lasting_walls_, walls_.end());
  walls_.resize(lasting_walls_);
  for (Side& side : corner_)
    if (side.wall >= lasting_walls_) {
      walls_.push_back(cuts[side.wall - lasting_walls_]);
      side.wall = count(walls_) - 1;
    }
}

// Harris's rule: of the sides that are nearly the cheapest, take the steepest, which rounds least.
std::optional<int> AnswerSet::side_to_leave(const Wall& wall) const {
  constexpr double too_flat = 1e-6;
  double dearest = infinity;
  for (const Side& side : corner_)
    if (const double rise = wall.rise(side.edge); rise > too_flat)
      dearest = std::min(dearest, (side.price + 1e-8) / rise);
  std::optional<int> best;
  double steepest = too_flat;
  for (int k = 0; k < count(corner_); ++k)
    if (const double rise = wall.rise(corner_[k].edge);
        rise > steepest && corner_[k].price <= dearest * rise)
      std::tie(best, steepest) = std::pair(k, rise);
  return best;
}

void AnswerSet::exchange(int side, int wall) {
  Side& leaving = corner_[side];
  const double pivot = walls_[wall].rise(leaving.edge);
  for (double& part : leaving.edge) part /= pivot;
  leaving.price /= pivot;
  leaving.wall = wall;
  for (Side& other : corner_) {
    const double rise = walls_[wall].rise(other.edge);
    if (&other == &leaving || std::abs(rise) < 1e-15) continue;
    other.edge = moved(std::move(other.edge), -rise, leaving.edge);
    other.price = std::max(0.0, other.price - rise * leaving.price);
  }
  ++exchanges_;
}

}  // namespace sweeplab
