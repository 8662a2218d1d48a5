#pragma once

#include <cmath>

namespace sweeplab {

/// The "near enough" of shapes, contacts and solves, each with its unit and its reason. A number
/// that belongs to one algorithm, such as a pivot's threshold, stands beside that algorithm.
namespace tolerances {

// Shares of whatever is being measured: a length, a speed, or a direction's unit vector.

/// Rounding alone can leave two results this far apart, after a few operations.
inline constexpr double exact = 1e-12;
/// The same, after cancellation, as when a small gap is found from two large positions.
inline constexpr double coincident = 1e-9;
/// The same, for what comes out of a solve or a search that stops when it is near enough.
inline constexpr double indistinct = 1e-6;

// Lengths, as shares of a body's radius.

/// A skin: a distance too small to see on a body. Contacts are kept while they are this near, so
/// that a resting one lasts from step to step.
inline constexpr double skin = 0.01;

// Lengths, in skins.

/// A gap this small is closed. It is well above the rounding in a body's position.
inline constexpr double touching = 1e-4;
/// How closely the moment of an impact is found.
inline constexpr double impact = 1e-3;
/// Static shapes with a lower step between them are one surface, which nothing trips on.
inline constexpr double flush = 0.01;
/// An overlap that is not worth solving a step again for.
inline constexpr double negligible_overlap = 0.1;
/// How far a corner may swing into a body before it gets a contact of its own.
inline constexpr double swing = 3;
/// A distance that is plain to see. An overlap this deep is no mere error of rounding.
inline constexpr double visible = 10;

// Lengths, as shares of a body's thickness.

/// The same as `swing`, for a body that is thin beside its radius.
inline constexpr double thin_swing = 0.1;
/// A body this deep in another has sunk. Much deeper, and it would come out on the far side.
inline constexpr double deep_overlap = 0.2;

// Angles, in radians.

/// Up to this much turning in a step, a corner's arc is close to its tangent.
inline constexpr double slight_turn = 0.1;
/// Two contacts whose normals are this close are of the same face.
inline constexpr double same_face = 0.1;

// Forces, as shares of a problem's `force_scale`.

/// A solve with no larger residual has converged. That is nine of a double's sixteen digits, which
/// leaves room for a badly conditioned A.
inline constexpr double converged = 1e-9;
/// Cones can defeat the search for an exact answer. One that is this near is shown as approximate.
inline constexpr double approximate = 1e-5;
/// A solve with a larger residual is reported as far from converged.
inline constexpr double far_from_converged = 1e-3;
/// At an exact answer, a row whose w is worth less than this holds. It is just above `converged`.
inline constexpr double holds = 1e-8;
/// Two exact answers that are this close are one.
inline constexpr double same_answer = 1e-7;
/// Below this, a residual is rounding, and no iteration can lower it.
inline constexpr double rounding = 1e-14;
/// A sweeping solver's error is called small at this share of the largest force.
inline constexpr double nearly_solved = 0.01;

// Energies, as shares of a tree's kinetic energy.

/// A step of a coast in joint coordinates that changes it by more is taken again, in two halves.
inline constexpr double coasting = 1e-6;

// Sizes that no sound run reaches.

/// Forces up to this many times the load may excuse a residual in proportion.
inline constexpr double leverage = 1e3;
/// Forces this many times the load have run away along a null direction of A.
inline constexpr double runaway = 1e6;
/// In metres, newtons or any other unit. A run that passes it has diverged.
inline constexpr double diverged = 1e12;

}  // namespace tolerances

/// Whether a value is that large, or not a number.
inline bool beyond_reason(double value) { return !(std::abs(value) <= tolerances::diverged); }

}  // namespace sweeplab
