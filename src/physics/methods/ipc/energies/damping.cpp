#include "physics/methods/ipc/energies/energies.hpp"
#include "physics/methods/ipc/energies/springs.hpp"

namespace sweeplab::ipc {
namespace {

/// A damper's force is −η dl/dt, and over a step dl/dt = (l − l_n) / h. So it is a spring of
/// stiffness η / h, whose rest length is the length that it had when the step began.
class Damping final : public SpringEnergy {
 public:
  std::string_view name() const override { return "damping"; }

  void begin(const StepStart& start) override {
    const Mesh& mesh = *start.at.mesh;
    dampers_.clear();
    mesh.place(start.stage.from, from_);
    for (const Spring& spring : mesh.world->springs)
      if (spring.damping > 0)
        // The stage may go from some other place than its start. Only the part of that which is
        // along the spring counts, so that turning is not damped.
        dampers_.push_back(
            {spring.a, spring.b,
             dot(unit(mesh.span_of(spring, start.at.x)), mesh.span_of(spring, from_)),
             spring.damping / start.stage.h});
  }

 private:
  std::span<const Spring> springs(const Iterate& /*at*/) const override { return dampers_; }

  std::vector<Spring> dampers_;
  std::vector<Vec2> from_;
};

}  // namespace

std::unique_ptr<Energy> make_damping() { return std::make_unique<Damping>(); }

}  // namespace sweeplab::ipc
