#pragma once

#include "physics/methods/ipc/derivatives.hpp"
#include "physics/methods/ipc/pairs.hpp"
#include "physics/methods/ipc/stage.hpp"
#include "physics/world/grab.hpp"
#include "physics/world/push.hpp"

namespace sweeplab::ipc {

/// Where the solve has got to.
struct Iterate {
  const Mesh* mesh = nullptr;
  const Parameters* parameters = nullptr;
  Unknowns q;
  std::vector<Vec2> x = {};      ///< The vertices.
  std::vector<Pair> pairs = {};  ///< Those within the barrier's reach.
};

/// What a step starts from.
struct StepStart {
  const Iterate& at;
  const State& state;
  const EulerStage& stage;
  Vec2 gravity;
  const std::optional<Grab>& grab;
};

/// The line that Newton's method is about to search along.
struct Line {
  const Iterate& from;
  const Unknowns& direction;
  std::span<const Vec2> moves;  ///< Of the vertices, over the whole direction.
  const PairFinder& nearby;     ///< Holds every pair that could meet on the way.
};

/// One term of the E that a step minimises.
class Energy {
 public:
  virtual ~Energy() = default;

  virtual std::string_view name() const = 0;
  /// A potential is in joules, and E weighs it by h². Only inertia is not one.
  virtual bool is_potential() const { return true; }

  /// Takes in whatever it holds fixed through a step.
  virtual void begin(const StepStart& /*start*/) {}
  virtual double value(const Iterate& at) const = 0;
  /// Adds `scale` times its gradient and Hessian, without negative curvature if `out.project`.
  virtual void add_derivatives(const Iterate& at, double scale, Derivatives& out) const = 0;
  /// The share of the line over which it is sure to stay finite.
  virtual double safe_step(const Line& /*line*/) const { return 1; }

  /// Its forces, one by one.
  virtual void add_pushes(const Iterate& /*at*/, std::vector<Push>& /*pushes*/) const {}
  /// What it adds to a frame's energy, beyond `mechanical_energy`. It is given no pairs, and no
  /// `begin`.
  virtual double stored(const Iterate& /*at*/) const { return 0; }
};

}  // namespace sweeplab::ipc
