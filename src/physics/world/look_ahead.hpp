#pragma once

#include "physics/geometry/flight.hpp"

namespace sweeplab {

/// What the paths of two bodies say about a contact between them.
enum class Outlook : char {
  plain,      ///< Nothing: they touch already, or it would not act.
  foreseen,   ///< They will meet there.
  doubtful,   ///< It was left out, and may be needed if either is pushed.
  confirmed,  ///< A solve without it went wrong.
  swung,      ///< The same, because the bodies turned into each other after their first touch.
};

template <class Geometry>
struct Foresight {
  typename Geometry::Touches manifold;
  Outlook outlook = Outlook::plain;
};

/// A speculative contact is a wall without ends, so a body that passes a corner would strike it.
/// This checks the manifold of `now` against the flight, and drops it or turns it to where they
/// really meet. `coasting` is the flight without gravity, and `skin` a distance too small to see.
template <class Geometry>
Foresight<Geometry> look_ahead(const typename Geometry::Touches& now, Flight<Geometry>& flight,
                               Flight<Geometry>& coasting, double margin, double skin,
                               bool bounces);

}  // namespace sweeplab
