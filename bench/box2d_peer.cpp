#include "box2d_peer.hpp"

#include <box2d/box2d.h>
#include <fmt/format.h>

namespace sweeplab {
namespace {

float single(double value) { return static_cast<float>(value); }
b2Vec2 to_box2d(Vec2 v) { return {single(v.x), single(v.y)}; }
float density_of(const Body& body) { return body.shape ? single(body.mass / body.shape->area) : 0; }

}  // namespace

// Version 3 is a new library, which shares little but its name with version 2.
#if __has_include(<box2d/id.h>)

struct Box2dPeer::Engine {
  explicit Engine(Vec2 gravity) {
    b2WorldDef definition = b2DefaultWorldDef();
    definition.gravity = to_box2d(gravity);
    definition.enableSleep = false;
    definition.enableContinuous = false;
    world = b2CreateWorld(&definition);
  }
  ~Engine() { b2DestroyWorld(world); }
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  static b2Version version() { return b2GetVersion(); }

  void add_body(const Body& body, const BodyState& state) {
    b2BodyDef definition = b2DefaultBodyDef();
    definition.type = body.fixed() ? b2_staticBody : b2_dynamicBody;
    definition.position = to_box2d(state.position);
    definition.rotation = b2MakeRot(single(state.angle));
    bodies.push_back(b2CreateBody(world, &definition));
  }

  void add_shape(const Body& body, const auto& create, const auto& geometry) {
    b2ShapeDef definition = b2DefaultShapeDef();
    definition.density = density_of(body);
    const b2ShapeId shape = create(bodies.back(), &definition, &geometry);
    b2Shape_SetFriction(shape, single(body.friction));
    b2Shape_SetRestitution(shape, single(body.restitution));
  }
  void add_polygon(const Body& body, const std::vector<b2Vec2>& points) {
    const b2Hull hull = b2ComputeHull(points.data(), count(points));
    add_shape(body, b2CreatePolygonShape, b2MakePolygon(&hull, 0));
  }
  void add_disc(const Body& body) {
    add_shape(body, b2CreateCircleShape, b2Circle{{0, 0}, single(body.radius())});
  }

  void add_hinge(int a, int b, b2Vec2 on_a, b2Vec2 on_b) {
    const auto fill = [&](auto& hinge) {
      if constexpr (requires { hinge.base; }) {  // Since 3.2.
        std::tie(hinge.base.bodyIdA, hinge.base.localFrameA.p) = std::pair(bodies[a], on_a);
        std::tie(hinge.base.bodyIdB, hinge.base.localFrameB.p) = std::pair(bodies[b], on_b);
      } else {
        std::tie(hinge.bodyIdA, hinge.localAnchorA) = std::pair(bodies[a], on_a);
        std::tie(hinge.bodyIdB, hinge.localAnchorB) = std::pair(bodies[b], on_b);
      }
    };
    b2RevoluteJointDef definition = b2DefaultRevoluteJointDef();
    fill(definition);
    b2CreateRevoluteJoint(world, &definition);
  }

  void step(float h) const { b2World_Step(world, h, 4); }
  double height_of(int body) const { return b2Body_GetPosition(bodies[body]).y; }

  b2WorldId world;
  std::vector<b2BodyId> bodies;
};

#else

struct Box2dPeer::Engine {
  explicit Engine(Vec2 gravity) : world(to_box2d(gravity)) {
    world.SetAllowSleeping(false);
    world.SetContinuousPhysics(false);
  }

  static b2Version version() { return b2_version; }

  void add_body(const Body& body, const BodyState& state) {
    b2BodyDef definition;
    definition.type = body.fixed() ? b2_staticBody : b2_dynamicBody;
    definition.position = to_box2d(state.position);
    definition.angle = single(state.angle);
    bodies.push_back(world.CreateBody(&definition));
  }

  void add_shape(const Body& body, const b2Shape& shape) {
    b2Fixture* fixture = bodies.back()->CreateFixture(&shape, density_of(body));
    fixture->SetFriction(single(body.friction));
    fixture->SetRestitution(single(body.restitution));
  }
  void add_polygon(const Body& body, const std::vector<b2Vec2>& points) {
    b2PolygonShape shape;
    shape.Set(points.data(), count(points));
    add_shape(body, shape);
  }
  void add_disc(const Body& body) {
    b2CircleShape shape;
    shape.m_radius = single(body.radius());
    add_shape(body, shape);
  }

  void add_hinge(int a, int b, b2Vec2 on_a, b2Vec2 on_b) {
    b2RevoluteJointDef definition;
    std::tie(definition.bodyA, definition.localAnchorA) = std::pair(bodies[a], on_a);
    std::tie(definition.bodyB, definition.localAnchorB) = std::pair(bodies[b], on_b);
    world.CreateJoint(&definition);
  }

  void step(float h) { world.Step(h, 8, 3); }
  double height_of(int body) const { return bodies[body]->GetPosition().y; }

  b2World world;
  std::vector<b2Body*> bodies;
};

#endif

Box2dPeer::Box2dPeer(const State& state, Vec2 gravity)
    : engine_(std::make_unique<Engine>(gravity)) {
  for (int i = 0; i < count(state.bodies); ++i) {
    const Body& body = state.world->bodies[i];
    engine_->add_body(body, state.bodies[i]);
    if (body.form == Form::ground)
      engine_->add_polygon(body, {{-500, -5}, {500, -5}, {500, 0}, {-500, 0}});
    if (body.form == Form::disc) engine_->add_disc(body);
    if (body.form != Form::polygon) continue;
    for (const ConvexPiece& piece : body.shape->pieces) {
      std::vector<b2Vec2> points;
      for (const Corner& corner : piece) points.push_back(to_box2d(corner.point));
      engine_->add_polygon(body, points);
    }
  }
  for (const Joint& joint : state.world->joints)
    if (joint.pin)
      engine_->add_hinge(joint.a, joint.b, to_box2d(in_plane(joint.pin->anchor_a)),
                         to_box2d(in_plane(joint.pin->anchor_b)));
}

Box2dPeer::~Box2dPeer() = default;

std::string Box2dPeer::version() {
  const b2Version version = Engine::version();
  return fmt::format("{}.{}.{}", version.major, version.minor, version.revision);
}

void Box2dPeer::step(double h) { engine_->step(single(h)); }

double Box2dPeer::height_of(int body) const { return engine_->height_of(body); }

}  // namespace sweeplab
