#include "physics/world/look_ahead.hpp"

#include <algorithm>

#include "physics/settings/tolerances.hpp"

namespace sweeplab {
namespace {

template <class Geometry>
struct FirstTouch {
  double when = 0;
  typename Geometry::Touches manifold;
};

template <class Geometry>
std::optional<FirstTouch<Geometry>> impact_of(Flight<Geometry>& flight, double margin,
                                              double skin) {
  const std::optional<double> t = flight.first_touch(tolerances::impact * skin);
  if (!t) return std::nullopt;
  FirstTouch<Geometry> impact{*t, flight.manifold_from(*t, margin)};
  // A moment later it is plain whether a corner struck a side, or only scraped over its top.
  const auto later = flight.manifold_from(*t + skin / flight.travel(), margin);
  const bool passed_through = dot(later.normal, flight.drift()) > 0.1 * flight.travel();
  if (later.size > 0 && !passed_through &&
      (impact.manifold.size == 0 || dot(later.normal, impact.manifold.normal) < 0.9))
    impact.manifold = later;
  return impact;
}

bool face_alike(const auto& one, const auto& other, double radians) {
  return one.size > 0 && other.size > 0 && length(one.normal - other.normal) <= radians;
}

}  // namespace

template <class Geometry>
Foresight<Geometry> look_ahead(const typename Geometry::Touches& now, Flight<Geometry>& flight,
                               Flight<Geometry>& coasting, double margin, double skin,
                               bool bounces) {
  if (std::ranges::any_of(now.found(), [](const auto& p) { return p.gap <= 0; })) return {now};
  const bool acts = flight.least_gap_after(now) < 0;
  // In so short a flight, a contact that stays open leaves no room for another to close.
  if (!acts && now.size > 0 && flight.travel() < tolerances::visible * skin) return {now};
  const Foresight<Geometry> in_doubt{acts ? typename Geometry::Touches{} : now, Outlook::doubtful};

  const auto impact = impact_of(flight, margin, skin);
  if (!impact) return acts ? in_doubt : Foresight<Geometry>{now};
  if (impact->when == 0) return {now};
  // A face that turns a little is still the same face. But a bounce needs its direction at the
  // moment of impact.
  const double turned = bounces ? 0 : impact->when * flight.turn();
  if (face_alike(now, impact->manifold, turned + tolerances::indistinct))
    return {now, Outlook::foreseen};

  // A body on a floor will not fall, so what it would meet only by falling is left until after the
  // solve.
  const auto level = impact_of(coasting, margin, skin);
  if (!level || !face_alike(level->manifold, impact->manifold, tolerances::same_face))
    return in_doubt;
  return {impact->manifold, Outlook::foreseen};
}

template Foresight<PlaneGeometry> look_ahead(const Manifold&, Flight<PlaneGeometry>&,
                                             Flight<PlaneGeometry>&, double, double, bool);
template Foresight<SpaceGeometry> look_ahead(const Manifold3&, Flight<SpaceGeometry>&,
                                             Flight<SpaceGeometry>&, double, double, bool);

}  // namespace sweeplab
