#include "physics/methods/ipc/record.hpp"

#include "base/stopwatch.hpp"
#include "physics/methods/ipc/energies/barrier.hpp"

namespace sweeplab::ipc {
namespace {

constexpr double max_record_bytes = 64e6;

class IpcRecorder final : public Recorder {
 public:
  IpcRecorder(IpcRecord& record, Depth depth, std::optional<State> tight)
      : record_(record), depth_(depth), tight_(std::move(tight)) {}

  void begin(const Mesh& mesh, const Objective& objective) override {
    mesh_ = &mesh;
    record_.blocks = mesh.blocks;
    if (tight_) tight_x_ = mesh.vertices_in(*tight_);
    add_iterate(objective, {});
  }

  void iteration_done(Objective& objective, const Derivatives& derivatives,
                      const Unknowns& direction, const Search& search) override {
    Sample sample = record_.samples.back();
    sample.seconds += watch_.seconds();
    sample.work += search.work;
    // The size of a step is a measure of the iterate that it starts from.
    record_.samples.back().residual = search.step_norm;
    sample.residual.reset();

    IpcRecord::Iteration& iteration = record_.history.emplace_back();
    iteration.search = search;
    if (has_room()) {
      Unknowns q = objective.q();
      for (int i = 0; i < count(q); ++i) q[i] += (1 - search.step) * direction[i];
      iteration.full_step = state_with(q);
      if (record_.blocks <= IpcRecord::most_printed_blocks)
        std::tie(iteration.numbers, iteration.direction) = std::pair(derivatives, direction);
      if (depth_ == Depth::thorough) look_closely(objective, derivatives, iteration);
    }
    add_iterate(objective, sample);
  }

 private:
  bool has_room() const { return bytes_ < max_record_bytes; }

  State state_with(const Unknowns& q) const {
    State state = record_.before;
    mesh_->store(q, mesh_->velocities(state), state, record_.setup->settings.h);
    return state;
  }

  void look_closely(Objective& objective, const Derivatives& derivatives,
                    IpcRecord::Iteration& iteration) {
    constexpr int points = 32;
    for (int i = 0; i <= points; ++i) {
      const double alpha = iteration.search.ccd_bound * i / points;
      iteration.profile.push_back({alpha, objective.move_to(alpha)});
    }
    objective.move_to(iteration.search.step);
    for (const auto& block : derivatives.hessian)
      iteration.sparsity.emplace_back(std::minmax(block.row, block.column));
    std::ranges::sort(iteration.sparsity);
    iteration.sparsity.erase(std::ranges::unique(iteration.sparsity).begin(),
                             iteration.sparsity.end());
    iteration.sparsity.shrink_to_fit();
    bytes_ += 8.0 * count(iteration.sparsity);
  }

  void add_iterate(const Objective& objective, Sample sample) {
    const Parameters& parameters = record_.parameters();
    double error = 0;
    for (int v = 0; v < count(tight_x_); ++v)
      error = worst(error, length(objective.x()[v] - tight_x_[v]));
    if (tight_) sample.error = error;
    record_.samples.push_back(sample);

    IpcRecord::Moment& iterate = record_.iterates.emplace_back();
    iterate.terms = objective.terms();
    iterate.energy = objective.value();
    if (depth_ == Depth::thorough) iterate.min_gap = least_gap(*mesh_, parameters, objective.x());
    if (has_room()) {
      iterate.state = state_with(objective.q());
      for (const Pair& pair : objective.pairs())
        if (pair.weight > 0)
          iterate.pairs.push_back(
              {objective.x()[pair.p], pair.n, pair.d, normal_force(pair, parameters.kappa)});
      bytes_ += 224.0 * count(iterate.state.bodies) + 48.0 * count(iterate.pairs) + 1500;
    }
    watch_ = {};
  }

  IpcRecord& record_;
  Depth depth_;
  std::optional<State> tight_;
  std::vector<Vec2> tight_x_;
  const Mesh* mesh_ = nullptr;
  double bytes_ = 0;
  Stopwatch watch_;
};

/// The same step by the proper method, to a tolerance a million times finer.
std::optional<State> solve_tightly(const RecordRequest& request) {
  const StepSettings& given = request.setup->settings;
  Parameters parameters = parameters_of(given);
  parameters.tolerance = std::min(parameters.tolerance, 1e-3 * parameters.size) * 1e-6;
  // The midpoint rule's solve is half a step of implicit Euler.
  const Integrator integrator = given.solver[setting::integrator];
  StepSettings tight{Settings().set(setting::sweeps, 2000), given.gravity,
                     integrator == Integrator::midpoint ? given.h / 2 : given.h, parameters};
  if (integrator == Integrator::bdf2) tight.solver.set(setting::integrator, integrator);
  State state = request.state;
  const Stop stop = IpcStepper().take_step(state, tight, request.grab, nullptr).stop;
  return stop == Stop::converged || stop == Stop::round_off ? std::optional(state) : std::nullopt;
}

}  // namespace

IpcRecord::IpcRecord(const RecordRequest& request) : Record(request) {
  const bool quick = before.bodies.size() <= 150;
  IpcRecorder recorder(
      *this, request.depth,
      request.depth == Depth::thorough || quick ? solve_tightly(request) : std::nullopt);
  IpcStepper stepper;
  const Outcome outcome = stepper.take_step(after, setup->settings, request.grab, &recorder);
  kept_pushes = stepper.pushes(after, setup->settings.h);
  stop = outcome.stop;
  samples.back().residual = outcome.next_step_norm;
  warning = explain(stop);
}

State IpcRecord::bodies_within(Place place) const {
  if (iterates[place.iteration].state.bodies.empty()) return after;
  if (place.moves == moves_in(place.iteration) && place.moves > 1)
    return iterates[place.iteration].state;

  State state = iterates[place.iteration - 1].state;
  const Iteration& iteration = history[place.iteration - 1];
  const State& full = iteration.full_step;
  const double alpha = place.moves == 1 ? 0 : iteration.search.trials[place.moves - 2].alpha;
  for (int i = 0; i < count(state.bodies); ++i) {
    state.bodies[i].position += alpha * (full.bodies[i].position - state.bodies[i].position);
    state.deformations[i].a =
        state.deformations[i].a + alpha * (full.deformations[i].a - state.deformations[i].a);
  }
  return state;
}

std::optional<double> IpcRecord::own_value_of(const Quantity& quantity) const {
  if (quantity.name == "energy") return iterates[quantity.iteration].energy;
  if (quantity.name == "min_gap") return iterates[quantity.iteration].min_gap;
  if (quantity.iteration == 0) return std::nullopt;
  const Search& search = history[quantity.iteration - 1].search;
  if (quantity.name == "step_norm") return search.step_norm;
  if (quantity.name == "ccd_bound") return search.ccd_bound;
  if (quantity.name == "step") return search.step;
  return std::nullopt;
}

}  // namespace sweeplab::ipc
