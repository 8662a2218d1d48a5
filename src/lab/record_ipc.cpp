#include "base/stopwatch.hpp"
#include "lab/inspection.hpp"

namespace sweeplab {
namespace {

constexpr double max_record_bytes = 64e6;

class IpcRecorder final : public ipc::Recorder {
 public:
  IpcRecorder(Inspection& inspection, IpcRecord& record, Depth depth, std::optional<State> tight)
      : inspection_(inspection), record_(record), depth_(depth), tight_(std::move(tight)) {}

  void begin(const ipc::Mesh& mesh, const ipc::Objective& objective) override {
    mesh_ = &mesh;
    record_.blocks = mesh.blocks;
    if (tight_) tight_x_ = mesh.vertices_in(*tight_);
    add_iterate(objective, {});
  }

  void iteration_done(ipc::Objective& objective, const ipc::Derivatives& derivatives,
                      const ipc::Unknowns& direction, const ipc::Search& search) override {
    Sample sample = inspection_.samples.back();
    sample.seconds += watch_.seconds();
    sample.work += search.work;
    // The size of a step is a measure of the iterate that it starts from.
    inspection_.samples.back().residual = search.step_norm;
    sample.residual.reset();

    IpcRecord::Iteration& iteration = record_.iterations.emplace_back();
    iteration.search = search;
    if (has_room()) {
      ipc::Unknowns q = objective.q();
      for (int i = 0; i < count(q); ++i) q[i] += (1 - search.step) * direction[i];
      iteration.full_step = state_with(q);
      if (depth_ == Depth::thorough) look_closely(objective, derivatives, iteration);
    }
    add_iterate(objective, sample);
  }

 private:
  bool has_room() const { return bytes_ < max_record_bytes; }

  State state_with(const ipc::Unknowns& q) const {
    State state = inspection_.before;
    mesh_->store(q, mesh_->velocities(state), state, inspection_.lane->settings.h);
    return state;
  }

  void look_closely(ipc::Objective& objective, const ipc::Derivatives& derivatives,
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

  void add_iterate(const ipc::Objective& objective, Sample sample) {
    const ipc::Parameters& parameters = inspection_.lane->ipc;
    if (tight_) sample.error = 0;
    for (int v = 0; v < count(tight_x_); ++v)
      sample.error = worst(*sample.error, length(objective.x()[v] - tight_x_[v]));
    inspection_.samples.push_back(sample);

    IpcRecord::Iterate& iterate = record_.iterates.emplace_back();
    iterate.energies = objective.energies();
    if (depth_ == Depth::thorough)
      iterate.min_gap = ipc::least_gap(*mesh_, parameters, objective.x());
    if (has_room()) {
      iterate.state = state_with(objective.q());
      for (const ipc::Pair& pair : objective.pairs())
        if (pair.weight > 0)
          iterate.pairs.push_back(
              {objective.x()[pair.p], pair.n, pair.d, ipc::normal_force(pair, parameters.kappa)});
      bytes_ += 224.0 * count(iterate.state.bodies) + 48.0 * count(iterate.pairs) + 1500;
    }
    watch_ = {};
  }

  Inspection& inspection_;
  IpcRecord& record_;
  Depth depth_;
  std::optional<State> tight_;
  std::vector<Vec2> tight_x_;
  const ipc::Mesh* mesh_ = nullptr;
  double bytes_ = 0;
  Stopwatch watch_;
};

/// The same step by the proper method, to a tolerance a million times finer.
std::optional<State> solve_tightly(const Lane& lane, State state, const std::optional<Grab>& grab) {
  ipc::Parameters parameters = lane.ipc;
  parameters.tolerance = std::min(parameters.tolerance, 1e-3 * parameters.size) * 1e-6;
  StepSettings settings = lane.settings;
  settings.solver.ipc = {};
  settings.solver.sweeps = 2000;
  const ipc::Stop stop = ipc::Stepper().step(state, parameters, settings, grab, nullptr).stop;
  return stop == ipc::Stop::converged || stop == ipc::Stop::round_off ? std::optional(state)
                                                                      : std::nullopt;
}

}  // namespace

void record_ipc(Inspection& inspection, Depth depth, const std::optional<Grab>& grab) {
  const Lane& lane = *inspection.lane;
  IpcRecord& record = inspection.record.emplace<IpcRecord>();
  const bool quick = inspection.before.bodies.size() <= 150;
  IpcRecorder recorder(inspection, record, depth,
                       depth == Depth::thorough || quick
                           ? solve_tightly(lane, inspection.before, grab)
                           : std::nullopt);
  Simulation simulation;
  FrameReport report;
  simulation.step(lane, inspection.after, grab, {.ipc = &recorder}, report);
  record.stop = simulation.last_ipc_outcome().stop;
  inspection.samples.back().residual = simulation.last_ipc_outcome().next_step_norm;
  inspection.warning = report.warning;
}

}  // namespace sweeplab
