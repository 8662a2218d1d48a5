#include "physics/world/look_ahead.hpp"

#include <algorithm>

#include "physics/settings/tolerances.hpp"

namespace sweeplab {
namespace {

struct FirstTouch {
  double when = 0;
  Manifold manifold;
};

std::optional<FirstTouch> impact_of(Flight& flight, double margin, double skin) {
  const std::optional<double> t = flight.first_touch(tolerances::impact * skin);
  if (!t) return std::nullopt;
  FirstTouch impact{*t, flight.manifold_from(*t, margin)};
  // A moment later it is plain whether a corner struck a side, or only scraped over its top.
  const Manifold later = flight.manifold_from(*t + skin / flight.travel(), margin);
  const bool passed_through = dot(later.normal, flight.drift()) > 0.1 * flight.travel();
  if (later.size > 0 && !passed_through &&
      (impact.manifold.size == 0 || dot(later.normal, impact.manifold.normal) < 0.9))
    impact.manifold = later;
  return impact;
}

bool face_alike(const Manifold& one, const Manifold& other, double radians) {
  return one.size > 0 && other.size > 0 && length(one.normal - other.normal) <= radians;
}

}  // namespace

Foresight look_ahead(const Manifold& now, Flight& flight, Flight& coasting, double margin,
                     double skin, bool bounces) {
  if (std::ranges::any_of(now.found(), [](const Manifold::Point& p) { return p.gap <= 0; }))
    return {now};
  const bool acts = flight.least_gap_after(now) < 0;
  // In so short a flight, a contact that stays open leaves no room for another to close.
  if (!acts && now.size > 0 && flight.travel() < tolerances::visible * skin) return {now};
  const Foresight in_doubt{acts ? Manifold{} : now, Outlook::doubtful};

  const std::optional<FirstTouch> impact = impact_of(flight, margin, skin);
  if (!impact) return acts ? in_doubt : Foresight{now};
  if (impact->when == 0) return {now};
  // A face that turns a little is still the same face. But a bounce needs its direction at the
  // moment of impact.
  const double turned = bounces ? 0 : impact->when * flight.turn();
  if (face_alike(now, impact->manifold, turned + tolerances::indistinct))
    return {now, Outlook::foreseen};

  // A body on a floor will not fall, so what it would meet only by falling is left until after the
  // solve.
  const std::optional<FirstTouch> level = impact_of(coasting, margin, skin);
  if (!level || !face_alike(level->manifold, impact->manifold, tolerances::same_face))
    return in_doubt;
  return {impact->manifold, Outlook::foreseen};
}

}  // namespace sweeplab
