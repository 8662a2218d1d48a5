#include "physics/methods/ipc/energies/energies.hpp"

namespace sweeplab::ipc {
namespace {

/// The mouse is one more energy, a spring of finite stiffness, so it can never force a crossing.
class Mouse final : public Energy {
 public:
  std::string_view name() const override { return "mouse"; }

  void begin(const StepStart& start) override {
    constexpr double frequency = 15;  // rad/s, for the whole of a soft body.
    held_ = {};
    target_ = {};
    stiffness_ = 0;
    if (!start.grab) return;

    const Mesh& mesh = *start.at.mesh;
    held_ = mesh.vertices[mesh.first_vertex[start.grab->body]];
    const int body = start.grab->body;
    if (held_.blocks == 3) held_.rest = in_plane(start.grab->anchor);
    if (mesh.spin_blocks[body] >= 0)
      held_.rest = rotation(start.state.bodies[body].angle) * held_.rest;
    for (const Mover& mover : mesh.movers)
      if (mesh.vertices[mesh.first_vertex[mover.body]].group == held_.group)
        stiffness_ += mover.mass * square(frequency);

    // Limiting the stretch limits the force, however far away the pointer goes.
    const Vec2 from = held_.at(start.at.q);
    const Vec2 pull = in_plane(start.grab->target) - from;
    target_ = from + std::min({length(pull), 0.5, start.at.parameters->size / 4}) * unit(pull);
  }

  double value(const Iterate& at) const override {
    return stiffness_ * square(length(held_.at(at.q) - target_)) / 2;
  }

  void add_derivatives(const Iterate& at, double scale, Derivatives& out) const override {
    out.add_at_vertex(held_, scale * stiffness_ * (held_.at(at.q) - target_),
                      (scale * stiffness_) * identity);
  }

 private:
  Vertex held_;
  Vec2 target_;
  double stiffness_ = 0;
};

}  // namespace

std::unique_ptr<Energy> make_mouse() { return std::make_unique<Mouse>(); }

}  // namespace sweeplab::ipc
