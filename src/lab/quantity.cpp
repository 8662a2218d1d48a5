#include "lab/quantity.hpp"

#include <map>

#include "base/text.hpp"
#include "ipc/orthogonality.hpp"
#include "lab/assignments.hpp"
#include "lab/convergence.hpp"
#include "lab/inspection.hpp"
#include "rigid/jacobian.hpp"

namespace sweeplab {
namespace {

/// "A1,2 frame=3" has the name "A" and the indices 1 and 2.
struct Query {
  std::string name;
  std::vector<int> indices;
  std::map<std::string, double> options;
  std::vector<std::string> assignments;

  int option(const char* key, int otherwise) const {
    return options.contains(key) ? static_cast<int>(std::clamp(options.at(key), 0.0, 1e5))
                                 : otherwise;
  }
  int index(int which, int size) const {
    if (which >= count(indices) || indices[which] >= size)
      throw InputError(fmt::format(
          "\"{}\" needs an index from 0 to {} here; write it as in c0 or A0,1", name, size - 1));
    return indices[which];
  }
};

Query parse_query(std::string_view text) {
  const auto parts = words(text);
  if (parts.empty()) throw InputError("no quantity is named; write one such as \"c1 sweep=2\"");
  Query query;
  const bool is_path = parts[0].find('.') != std::string_view::npos;
  query.name =
      parts[0].substr(0, is_path ? std::string_view::npos : parts[0].find_first_of("0123456789"));
  if (query.name.size() < parts[0].size())
    for (const std::string_view index : split(parts[0].substr(query.name.size()), ','))
      query.indices.push_back(
          static_cast<int>(std::clamp(parse_number(index).value_or(1e9), 0.0, 1e9)));
  for (const std::string_view part : std::span(parts).subspan(1)) {
    const std::string key(part.substr(0, part.find('=')));
    const auto value = parse_number(part.substr(std::min(part.size(), key.size() + 1)));
    if (value && (key == "lane" || key == "frame" || key == "sweep" || key == "times"))
      query.options[key] = *value;
    else
      query.assignments.emplace_back(part);
  }
  return query;
}

std::optional<double> of_bodies(const Query& query, const State& state) {
  std::vector<int> listed;
  for (int i = 0; i < count(state.bodies); ++i)
    if (state.world->bodies[i].shape || state.world->bodies[i].is_point()) listed.push_back(i);
  const int body = listed[query.index(0, count(listed))];
  const BodyState& b = state.bodies[body];

  const std::map<std::string, double> values{{"x", b.position.x},
                                             {"y", b.position.y},
                                             {"vx", b.velocity.linear.x},
                                             {"vy", b.velocity.linear.y},
                                             {"speed", length(b.velocity.linear)},
                                             {"spin", to_degrees(b.velocity.angular)},
                                             {"distortion", ipc::distortion(state.frame_of(body))}};
  return values.at(query.name);
}

std::optional<double> of_rows(const Query& query, const Inspection& inspection, int sweep) {
  const RowsRecord& record = *inspection.rows();
  const Problem& problem = record.problem;
  const int n = problem.size();
  if (query.name == "rows") return n;
  if (query.name == "c") return rows_at(inspection, {sweep, Place::all}).c[query.index(0, n)];
  if (query.name == "b") return problem.rows[query.index(0, n)].b;
  if (query.name == "A") return problem.entry(query.index(0, n), query.index(1, n));
  if (query.name == "exact" && record.reference.has_answer())
    return record.reference.c[query.index(0, n)];
  if (query.name == "rate") return record.rate;
  if (query.name == "sweeps_needed")
    return sweeps_needed(*inspection.lane, problem, record.reference, 0.01,
                         inspection.lane->method->goes_by_rows() ? 200'000 : 5000);
  const auto freedoms = degrees_of_freedom(*inspection.before.world);
  if (query.name == "J" && problem.has_bodies())
    return jacobian_entry(problem.rows[query.index(0, n)],
                          freedoms[query.index(1, count(freedoms))]);
  return std::nullopt;
}

std::optional<double> of_solve(const Query& query, Lane lane) {
  const int frame = query.option("frame", 0);
  const State state = state_at(lane, frame);
  if (lane.method->family == Family::rows)
    lane.settings.solver.sweeps = std::max(lane.settings.solver.sweeps, query.option("sweep", 0));
  const Inspection inspection =
      inspect(std::make_shared<const Lane>(std::move(lane)), state, frame, 0, Depth::thorough);
  const int sweep = std::min(query.option("sweep", Place::all), inspection.iterations());
  if (query.name == "error") return inspection.samples[sweep].error;
  if (query.name == "residual") return inspection.samples[sweep].residual;
  if (query.name == "solve_iterations") return inspection.iterations();
  if (inspection.rows() != nullptr) return of_rows(query, inspection, sweep);
  if (inspection.ipc() == nullptr || sweep == 0) return std::nullopt;
  const ipc::Search& search = inspection.ipc()->iterations[sweep - 1].search;
  return query.name == "ccd_bound" ? search.ccd_bound
         : query.name == "step"    ? std::optional(search.step)
                                   : std::nullopt;
}

std::optional<double> compute(const Query& query, const Lane& lane) {
  const auto among = [&](std::string_view names) {
    return std::ranges::count(words(names), query.name) > 0;
  };
  constexpr std::string_view body_names = "x y vx vy speed spin distortion";
  constexpr std::string_view solve_names =
      "c b A J exact rows rate sweeps_needed error residual solve_iterations ccd_bound step";
  if (query.name.find('.') != std::string::npos || among("gravity dt"))
    return lane.number_at(parse_path(query.name));
  if (among(body_names)) return of_bodies(query, state_at(lane, query.option("frame", 0)));
  if (among(solve_names)) return of_solve(query, lane);

  const bool worst_of_all = query.name.starts_with("worst_");
  const MetricInfo* metric =
      metric_named(std::string_view(query.name).substr(worst_of_all ? 6 : 0));
  if (metric == nullptr) {
    std::vector<std::string> known;
    known.reserve(metric_table.size());
    for (const MetricInfo& info : metric_table) known.emplace_back(info.name);
    for (const auto names : {body_names, solve_names})
      for (const std::string_view name : words(names)) known.emplace_back(name);
    throw InputError(fmt::format("unknown quantity {}; {}", in_quotes(query.name),
                                 suggestion(query.name, known)));
  }
  Metrics result;
  run_frames(lane, query.option("frame", 0), worst_of_all ? 1 : Place::all,
             [&](const State&, const Metrics& metrics, const FrameReport&) {
               if (worst_of_all)
                 keep_worst(result, metrics);
               else
                 result = metrics;
             });
  return result.*metric->value;
}

}  // namespace

double evaluate_quantity(const Document& document, std::string_view quantity, int lane) {
  const Query query = parse_query(quantity);
  lane = query.option("lane", lane);
  std::optional<double> value;
  try {
    value =
        compute(query, load_lane(with_assignments(document, lane, query.assignments, "in"), lane));
  } catch (const PlacedError& error) {
    throw InputError(error.what());
  } catch (const Diverged& diverged) {
    throw InputError(diverged.what());
  }
  if (!value)
    throw InputError(
        fmt::format("{} has no value with these settings; ask for something that this lane has",
                    in_quotes(quantity)));
  return *value * (query.options.contains("times") ? query.options.at("times") : 1);
}

}  // namespace sweeplab
