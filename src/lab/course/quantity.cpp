#include "lab/course/quantity.hpp"

#include <map>

#include "base/text.hpp"
#include "lab/course/arithmetic.hpp"
#include "lab/course/collision_quantities.hpp"
#include "lab/document/assignments.hpp"
#include "lab/session/probes.hpp"
#include "physics/methods/meter.hpp"
#include "physics/methods/record.hpp"
#include "physics/methods/registry.hpp"
#include "physics/methods/rows/row_method.hpp"

namespace sweeplab {
namespace {

/// A quantity, and the KEY=VALUE words after it.
struct Query : Quantity {
  std::map<std::string, double> options;
  std::vector<std::string> assignments;

  /// Throws InputError unless it is a whole number from 0 to `most`.
  int option(const char* key, int most, int otherwise) const {
    if (!options.contains(key)) return otherwise;
    const double value = options.at(key);
    if (value < 0 || value > most || value != std::floor(value))
      throw InputError(
          fmt::format("{}={}: give a whole number from 0 to {}", key, all_digits(value), most));
    return static_cast<int>(value);
  }
  int frame() const { return option("frame", max_frames, 0); }
};

Query parse_query(std::string_view text) {
  const auto parts = words(text);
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
    if (!is_one_of(key, "lane frame sweep times"))
      query.assignments.emplace_back(part);
    else if (value)
      query.options[key] = *value;
    else
      throw InputError(fmt::format(
          "{}: give a number, and put a space before any sign that follows it", in_quotes(part)));
  }
  return query;
}

/// A probe's value at a frame or, with a prefix, over the run up to there.
std::optional<double> of_probe(const Query& query, std::string_view prefix, const ProbeKind& kind,
                               Setup setup) {
  ProbeName name{&kind, query.indices};
  if (name.numbers.empty() && kind.subject != Probed::world) name.numbers = {0};
  const auto placed_in = [&](const World& world) {
    if (const std::string why = why_no_probe(parse_probe(name.text()), world); !why.empty())
      throw InputError(fmt::format("{}: {}", name.text(), why));
    return place_probe(name, world);
  };
  if (prefix.empty() && kind.subject == Probed::body && !kind.is_force) {
    const State state = state_at(setup, query.frame());
    return placed_in(*state.world).read({state, {}});
  }
  setup.probes = {placed_in(setup.world())};
  ProbeLog log;
  std::optional<double> last;
  run_frames(setup, query.frame(), prefix.empty() ? Place::all : 1,
             [&](const State&, const Metrics& metrics, const FrameReport&) {
               last = metrics.probes[0];
               log.add(last);
             });
  return prefix.empty() ? last : prefix == "worst_" ? log.largest() : log.period(setup.dt);
}

std::optional<double> of_solve(const Query& query, Setup setup) {
  const int frame = query.frame();
  const State state = state_at(setup, frame);
  Settings& settings = setup.settings.solver;
  if (row_solver_of(*setup.method) != nullptr)
    settings.set(setting::sweeps,
                 std::max(settings[setting::sweeps], query.option("sweep", max_sweeps, 0)));
  return record_step({std::make_shared<const Setup>(std::move(setup)), state, frame})
      ->value_of({query.name, query.indices, query.option("sweep", max_sweeps, Place::all)});
}

/// Of every kind of record.
std::vector<std::string> solve_names() {
  std::vector<std::string> names;
  const auto add = [&](const std::string& name) {
    if (std::ranges::count(names, name) == 0) names.push_back(name);
  };
  for (const auto& method : all_methods()) {
    std::ranges::for_each(method->lesson_quantities, add);
    for (const char* name : {"error", "residual", "solve_iterations"}) add(name);
  }
  return names;
}

std::optional<double> compute(const Query& query, const Lane& lane) {
  const auto among = [&](std::string_view names) { return is_one_of(query.name, names); };
  if (query.name.find('.') != std::string::npos || among("gravity dt"))
    return lane.number_at(parse_path(query.name));
  for (const std::string_view prefix : {"", "worst_", "period_"})
    if (const ProbeKind* kind =
            query.name.starts_with(prefix)
                ? probe_kind_named(std::string_view(query.name).substr(prefix.size()))
                : nullptr)
      return of_probe(query, prefix, *kind, lane);
  if (among(collision_quantities))
    return value_in_collisions(lane, state_at(lane, query.frame()), query);
  if (std::ranges::count(solve_names(), query.name) > 0) return of_solve(query, lane);

  const bool worst_of_all = query.name.starts_with("worst_");
  const MetricInfo* metric =
      metric_named(std::string_view(query.name).substr(worst_of_all ? 6 : 0));
  if (metric == nullptr) {
    std::vector<std::string> known;
    known.reserve(metric_table.size());
    for (const MetricInfo& info : metric_table) known.emplace_back(info.name);
    for (const ProbeKind& kind : probe_kinds()) known.emplace_back(kind.name);
    for (const std::string_view name : words(collision_quantities)) known.emplace_back(name);
    std::ranges::copy(solve_names(), std::back_inserter(known));
    throw InputError(fmt::format("unknown quantity {}; {}", in_quotes(query.name),
                                 suggestion(query.name, known)));
  }
  Metrics result;
  run_frames(lane, query.frame(), worst_of_all ? 1 : Place::all,
             [&](const State&, const Metrics& metrics, const FrameReport&) {
               if (worst_of_all)
                 keep_worst(result, metrics);
               else
                 result = metrics;
             });
  return result.*metric->value;
}

double value_of_one(const Document& document, std::string_view quantity, int lane) {
  const Query query = parse_query(quantity);
  lane = query.option("lane", max_lanes - 1, lane);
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

}  // namespace

std::vector<std::string> quantities_in(std::string_view sum) {
  std::vector<std::string> quantities;
  try {
    work_out_sum(sum, [&](std::string_view quantity) {
      quantities.emplace_back(quantity);
      return 1.0;
    });
  } catch (const InputError&) {
    return quantities;  // Evaluating it says what is wrong.
  }
  return quantities;
}

Case case_of(std::string_view quantity, int lane) {
  const Query query = parse_query(quantity);
  const bool placed = query.options.contains("frame") || query.options.contains("sweep");
  const bool is_force =
      query.name == "c" && !query.indices.empty() && query.option("sweep", max_sweeps, 0) > 0;
  const Cursor cursor{
      query.frame(), 0, {query.option("sweep", max_sweeps, Place::all), Place::all}};
  return {query.option("lane", max_lanes - 1, lane), placed ? std::optional(cursor) : std::nullopt,
          query.assignments, is_force ? std::optional(query.indices[0]) : std::nullopt};
}

double evaluate_quantity(const Document& document, std::string_view sum, int lane) {
  return work_out_sum(
      sum, [&](std::string_view quantity) { return value_of_one(document, quantity, lane); });
}

}  // namespace sweeplab
