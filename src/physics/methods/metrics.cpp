#include "physics/methods/metrics.hpp"

#include "physics/world/measures.hpp"

namespace sweeplab {

bool Metrics::diverged(double energy_unit) const {
  return std::ranges::any_of(metric_table, [&](const MetricInfo& info) {
    const double unit = info.value == &Metrics::energy ? energy_unit : 1;
    return info.general && info.printed && beyond_reason((this->*info.value).value_or(0) / unit);
  });
}

const MetricInfo* metric_named(std::string_view name) {
  const auto found = std::ranges::find(metric_table, name, &MetricInfo::name);
  return found == metric_table.end() ? nullptr : &*found;
}

void keep_worst(Metrics& worst_so_far, const Metrics& frame) {
  for (const MetricInfo& info : metric_table) {
    std::optional<double>& kept = worst_so_far.*info.value;
    if (const std::optional<double> value = frame.*info.value)
      kept = !kept                             ? *value
             : info.value == &Metrics::min_gap ? std::min(*kept, *value)
                                               : worst(*kept, *value);
  }
}

}  // namespace sweeplab
