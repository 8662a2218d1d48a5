#include "physics/methods/watchdog.hpp"

#include "base/text.hpp"
#include "physics/constraints/joint.hpp"
#include "physics/world/measures.hpp"

namespace sweeplab {
namespace {

constexpr double toppled_degrees = 10;

std::string name_of(const World& world, int body) {
  const Object& object = world.objects[world.bodies[body].object];
  if (!object.name.empty()) return in_quotes(object.name);
  const Form form = world.bodies[body].form;
  if (form == Form::ground) return "the ground";
  if (world.bodies[body].is_kinematic()) return "a kinematic shape";
  if (world.bodies[body].fixed()) return "a static shape";
  return form == Form::disc                                  ? "a disc"
         : object.type == "polygon" || object.type == "pile" ? "a body"
                                                             : "a box";
}

/// Whether a straight path goes into a static shape from outside, or ends over `radius` under a
/// ground.
bool enters(const State& state, int body, Vec2 from, Vec2 to, double radius) {
  const Body& info = state.world->bodies[body];
  if (info.form == Form::ground) return state.half_plane_of(body).height_of(to) < -radius;
  if (nearest_on_edge(state.bodies[body].position, from, to).distance() > info.radius())
    return false;
  const Polygon outline = state.outline_of(body);
  for (int k = 0; k < count(outline) && !contains(outline, from); ++k)
    if (segments_cross(from, to, outline[k], outline[next_around(k, count(outline))])) return true;
  return false;
}

std::string falling_through(std::span<const BodyState> before, const State& state,
                            CollisionDetector& detector) {
  const World& world = *state.world;
  if (!world.has_shapes() || world.is_column()) return {};
  // A core that is clear of a surface cannot reach it by a much shorter move than its own depth.
  // One that creeps in has been reported as sinking.
  std::vector<double> travels(before.size());
  std::vector<bool> fast(before.size());
  for (int i = 0; i < count(before); ++i) {
    travels[i] = fastest_point(move_between(before[i], state.bodies[i]), world.bodies[i].radius());
    fast[i] = travels[i] > tolerances::deep_overlap * world.bodies[i].thickness();
    if (!fast[i]) travels[i] = 0;
  }
  if (max_abs(travels) == 0) return {};
  detector.find_pairs(state, travels);
  for (auto [body, other] : detector.pairs()) {
    if (world.bodies[body].fixed()) std::swap(body, other);
    if (!fast[body] || !world.bodies[other].fixed()) continue;
    const Vec2 core = world.bodies[body].shape->core;
    Vec2 from = before[body].position + rotation(before[body].angle) * core;
    if (world.bodies[other].is_kinematic())  // Only the path relative to it counts.
      from =
          state.to_world(other, rotation(-before[other].angle) * (from - before[other].position));
    if (enters(state, other, from, state.to_world(body, core), world.bodies[body].radius()))
      return fmt::format("{} crossed {}", name_of(world, body), name_of(world, other));
  }
  return {};
}

std::string toppling(const State& start, const State& state) {
  for (int i = 0; i < count(state.bodies); ++i)
    if (state.world->bodies[i].form == Form::polygon &&
        std::abs(state.bodies[i].angle - start.bodies[i].angle) > to_radians(toppled_degrees))
      return "bodies that should stand still have tipped";
  return {};
}

}  // namespace

Watchdog::Watchdog(const State& state, const StepSettings& settings, bool from_start) {
  take_stock(state, settings);
  began_at_rest_ = from_start && std::ranges::all_of(state.bodies, [](const BodyState& body) {
                     return body.velocity == Twist{};
                   });
}

Watchdog Watchdog::resumed(const State& state, const StepSettings& settings) const {
  Watchdog next(state, settings, false);
  next.is_resumed_ = true;
  if (state.world != world_) return next;
  // A chain that has stretched rises again when it gets more sweeps. That only gives back what
  // the run had lost, so it is no gain.
  const double lost = std::max(0.0, energy_ - mechanical_energy(state, gravity_));
  next.energy_ += lost;
  next.at_stake_ = std::max(next.at_stake_, lost);
  return next;
}

void Watchdog::take_stock(const State& state, const StepSettings& settings) {
  world_ = state.world;
  gravity_ = settings.gravity;
  began_at_rest_ = false;
  energy_ = mechanical_energy(state, settings.gravity);
  height_energy_ = gravitational_energy(state, settings.gravity);
  double mass = 0;
  thinnest_ = infinity;
  for (const Body& body : world_->bodies) {
    mass += body.mass;
    thinnest_ = std::min(thinnest_, body.thickness());
  }
  double size = thinnest_;
  for (const Link& link : world_->links) size = std::min(size, link.length);
  for (const Spring& spring : world_->springs) size = std::min(size, spring.length);
  for (const Triangle& triangle : world_->triangles) size = std::min(size, length(triangle.rest.x));
  if (!std::isfinite(size)) size = 0;
  // So that a scene at rest may stir: by a part of its size, or by a few steps' fall.
  const double g = length(settings.gravity);
  const double stirring = mass * (g * size + square(4 * settings.h * g) + square(1e-2 * size));
  at_stake_ = std::max(energy_ - height_energy_, stirring);
}

std::string Watchdog::energy_gained(const Setup& setup, const State& state) {
  const Vec2 gravity = setup.settings.gravity;
  at_stake_ = std::max(at_stake_, height_energy_ - gravitational_energy(state, gravity));
  const double gain = mechanical_energy(state, gravity) - energy_;
  return gain > setup.method->harmless_gain(setup.settings.solver) * at_stake_
             ? fmt::format("{} J came from nowhere", rounded(gain, 2))
             : "";
}

std::string Watchdog::sinking(const Setup& setup, const State& state,
                              CollisionDetector& detector) const {
  const World& world = *state.world;
  const double slop = setup.settings.solver[setting::slop];
  std::vector<Contact> contacts;
  detector.detect(state, std::vector<double>(state.bodies.size()), contacts);
  const Contact* deepest = nullptr;
  for (const Contact& contact : contacts) {
    const double thickness =
        std::min(world.bodies[contact.a].thickness(), world.bodies[contact.b].thickness());
    if (-contact.gap > slop + tolerances::deep_overlap * thickness &&
        (deepest == nullptr || contact.gap < deepest->gap))
      deepest = &contact;
  }
  if (deepest == nullptr) return {};
  const auto [sinker, other] = world.bodies[deepest->b].fixed() ? std::pair(deepest->a, deepest->b)
                                                                : std::pair(deepest->b, deepest->a);
  const std::string name = name_of(world, sinker);
  return fmt::format("{} was {} deep in {}", name, with_unit(-deepest->gap, "m", 2),
                     name_of(world, other) == name ? "another" : name_of(world, other));
}

std::span<const Trouble> Watchdog::look(const Setup& setup, std::span<const BodyState> before,
                                        const State& state, int frame, CollisionDetector& detector,
                                        const Stepper& stepper) {
  if (!state.world->moves()) return {};
  if (state.world != world_) {
    take_stock(state, setup.settings);
    return {};
  }
  const std::size_t known = troubles().size();
  const auto watch = [&](TroubleKind kind, const auto& what_happened) {
    bool& settled = settled_[static_cast<int>(kind)];
    const std::string what = settled ? "" : what_happened();
    if (what.empty()) return;
    settled = true;
    std::optional<std::string> advice = setup.method->advise(setup, kind);
    if (!advice) return;
    if (is_resumed_ && kind == TroubleKind::gains_energy)
      *advice +=
          " The run was changed part way, so an error that had built up may instead have been "
          "corrected all at once. Reset tries the same settings from the start.";
    std::vector<Trouble> all(troubles().begin(), troubles().end());
    all.push_back({kind, frame, what, *advice});
    troubles_ = std::make_shared<const std::vector<Trouble>>(std::move(all));
  };
  if (!has_motor(*world_) && !world_->is_driven())
    watch(TroubleKind::gains_energy, [&] { return energy_gained(setup, state); });
  // Whatever follows a gain of energy has the same cause.
  if (std::ranges::count(troubles(), TroubleKind::gains_energy, &Trouble::kind) > 0)
    return troubles().subspan(known);
  // Collision detection is costly, so it waits for a sign. It knows nothing of deformed shapes.
  if (stepper.overlap_found().value_or(infinity) > tolerances::deep_overlap / 2 * thinnest_ &&
      state.deformations.empty())
    watch(TroubleKind::sinks, [&] { return sinking(setup, state, detector); });
  watch(TroubleKind::falls_through, [&] { return falling_through(before, state, detector); });
  if (began_at_rest_ && troubles().empty() && !world_->is_driven())
    watch(TroubleKind::topples, [&] { return toppling(setup.start, state); });
  return troubles().subspan(known);
}

}  // namespace sweeplab
