#include "box2d_peer.hpp"

namespace sweeplab {
namespace {

float single(double value) { return static_cast<float>(value); }
b2Vec2 to_box2d(Vec2 v) { return {single(v.x), single(v.y)}; }

}  // namespace

Box2dPeer::Box2dPeer(const State& state, Vec2 gravity)
    : world_(std::make_unique<b2World>(to_box2d(gravity))) {
  world_->SetAllowSleeping(false);
  world_->SetContinuousPhysics(false);
  for (int i = 0; i < count(state.bodies); ++i) {
    const Body& body = state.world->bodies[i];
    b2BodyDef definition;
    definition.type = body.fixed() ? b2_staticBody : b2_dynamicBody;
    definition.position = to_box2d(state.bodies[i].position);
    definition.angle = single(state.bodies[i].angle);
    bodies_.push_back(world_->CreateBody(&definition));

    const auto add_piece = [&](const std::vector<b2Vec2>& points) {
      b2PolygonShape shape;
      shape.Set(points.data(), count(points));
      bodies_.back()
          ->CreateFixture(&shape, body.shape ? single(body.mass / body.shape->area) : 0)
          ->SetFriction(single(body.friction));
    };
    if (body.form == Form::ground) add_piece({{-500, -5}, {500, -5}, {500, 0}, {-500, 0}});
    if (!body.shape) continue;
    for (const ConvexPiece& piece : body.shape->pieces) {
      std::vector<b2Vec2> points;
      for (const Corner& corner : piece) points.push_back(to_box2d(corner.point));
      add_piece(points);
    }
  }
}

Box2dPeer::~Box2dPeer() = default;

void Box2dPeer::step(double h) { world_->Step(single(h), 8, 3); }

double Box2dPeer::height_of(int body) const { return bodies_[body]->GetPosition().y; }

}  // namespace sweeplab
