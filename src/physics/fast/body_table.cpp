#include "physics/fast/body_table.hpp"

namespace sweeplab {
namespace {

BodyTable::Kind kind_for_twins(const Body& body) {
  if (body.fixed() || !body.shape) return BodyTable::Kind::other;
  if (body.form == Form::disc) return BodyTable::Kind::disc;
  const std::vector<ConvexPiece>& pieces = body.shape->pieces;
  const auto is_plain = [](const Corner& corner) { return !corner.seam && corner.is_sharp(); };
  return pieces.size() == 1 && pieces[0].size() == 4 && std::ranges::all_of(pieces[0], is_plain)
             ? BodyTable::Kind::box
             : BodyTable::Kind::other;
}

}  // namespace

bool BodyTable::follow(const std::shared_ptr<const World>& world) {
  if (world == world_) return false;
  world_ = world;
  entries_.clear();
  for (const Body& body : world->bodies)
    entries_.push_back({body.inverse_mass(), body.radius(), body.friction, body.id,
                        kind_for_twins(body), body.fixed(), body.is_static(), body.turns(),
                        body.has_corners()});
  return true;
}

}  // namespace sweeplab
