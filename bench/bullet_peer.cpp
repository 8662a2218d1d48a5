#include "bullet_peer.hpp"

#include <btBulletDynamicsCommon.h>

namespace sweeplab {
namespace {

btScalar scalar(double value) { return static_cast<btScalar>(value); }
btVector3 in_bullet(const Vec3& v) { return {scalar(v.x), scalar(v.y), scalar(v.z)}; }

std::unique_ptr<btCollisionShape> shape_in_bullet(const Body& body) {
  if (!body.shape3) return std::make_unique<btStaticPlaneShape>(btVector3(0, 1, 0), 0);
  Bounds3 box;
  for (const Vec3& corner : body.shape3->parts[0].points()) box.include(corner);
  return std::make_unique<btBoxShape>(in_bullet(box.size() / 2));
}

}  // namespace

struct BulletPeer::Parts {
  std::vector<std::unique_ptr<btCollisionShape>> shapes;
  std::vector<std::unique_ptr<btRigidBody>> bodies;
  btDefaultCollisionConfiguration configuration;
  btCollisionDispatcher dispatcher{&configuration};
  btDbvtBroadphase broad_phase;
  btSequentialImpulseConstraintSolver solver;
  btDiscreteDynamicsWorld world{&dispatcher, &broad_phase, &solver, &configuration};
};

BulletPeer::BulletPeer(const State& state, const Vec3& gravity)
    : parts_(std::make_unique<Parts>()) {
  parts_->world.setGravity(in_bullet(gravity));
  for (int i = 0; i < count(state.bodies); ++i) {
    const Body& own = state.world->bodies[i];
    btCollisionShape& shape = *parts_->shapes.emplace_back(shape_in_bullet(own));
    const btScalar mass = own.fixed() ? 0 : scalar(own.mass);
    btVector3 inertia(0, 0, 0);
    if (!own.fixed()) shape.calculateLocalInertia(mass, inertia);
    btRigidBody& body =
        *parts_->bodies.emplace_back(std::make_unique<btRigidBody>(mass, nullptr, &shape, inertia));
    const auto [w, v] = state.orientation_of(i);
    body.setCenterOfMassTransform(
        btTransform(btQuaternion(scalar(v.x), scalar(v.y), scalar(v.z), scalar(w)),
                    in_bullet(state.position_of(i))));
    body.setFriction(scalar(std::sqrt(own.friction)));  // Bullet multiplies the two.
    if (!own.fixed()) body.setActivationState(DISABLE_DEACTIVATION);
    parts_->world.addRigidBody(&body);
  }
}

BulletPeer::~BulletPeer() = default;

void BulletPeer::step(double h) { parts_->world.stepSimulation(scalar(h), 0); }

double BulletPeer::height_of(int body) const {
  return parts_->bodies[body]->getCenterOfMassPosition().y();
}

}  // namespace sweeplab
