#include "physics/constraints/contact.hpp"

namespace sweeplab {

Motion::Motion(const State& start, const State& now) : moves_(start.bodies.size()) {
  for (int i = 0; i < count(moves_); ++i) moves_[i] = of_body(start, now, i);
}

Motion::Move Motion::of_body(const State& start, const State& now, int body) {
  Move move{start.position_of(body), now.position_of(body) - start.position_of(body)};
  // The rim of a disc or a sphere stays where it is as the body turns.
  if (!now.world->bodies[body].has_corners()) return move;
  if (now.is_in_space()) {
    move.turn =
        matrix_of(now.orientation_of(body) * inverse_of(start.orientation_of(body))) - identity3;
  } else {
    const Mat2 turn = rotation(now.bodies[body].angle - start.bodies[body].angle) - identity;
    move.turn = {turn.x, turn.y, {}};
  }
  return move;
}

}  // namespace sweeplab
