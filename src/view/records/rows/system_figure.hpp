#pragma once

#include "physics/methods/rows/unknowns.hpp"
#include "view/records/record_view.hpp"

namespace sweeplab {

// The parts of the rows' inspector.

/// A or J beside its vectors: as numbers, a heat map or a pattern, as the size allows.
void write_system(Sheet& sheet, const Shot& shot, SystemTab tab, const Inspector& inspector);

/// One phase of the time step, with its formula and its numbers.
void write_phase(Sheet& sheet, const Shot& shot, const Inspector& inspector);

/// The forces and the error after each of the last sweeps.
void write_sweep_table(Sheet& sheet, const Shot& shot, const Inspector& inspector);

/// The step's solves, as tabs, and the impulses that they add up to.
void write_solves(Sheet& sheet, const Shot& shot, const Inspector& inspector);

/// The table and the plots of the stage that the shot is at.
void write_worksheet(Sheet& sheet, const Shot& shot, const Inspector& inspector);
/// Whether that stage's result is for the student to work out.
bool hides_result(const Sheet& sheet, const Shot& shot, const Inspector& inspector);

/// In joint coordinates: q, the bias forces, the force in each joint, and any cut.
void write_joints(Sheet& sheet, const Shot& shot, const Inspector& inspector);
/// M(q)
void write_joint_masses(Sheet& sheet, const Shot& shot);

/// The columns of J. The shot must have rows, of a world that moves.
inline Unknowns unknowns_of(const Shot& shot) { return {*shot.rows.problem, shot.record->before}; }

/// Some of the rows, numbered and lit, with no columns yet.
NumberTable table_of_rows(const Shot& shot, int first, int rows);

inline constexpr int most_listed_rows = 12;

}  // namespace sweeplab
