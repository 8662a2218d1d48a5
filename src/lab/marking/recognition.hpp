#pragma once

#include "lab/marking/roster.hpp"

// Telling who is who, when a class is listed again with other columns or in another order.
namespace sweeplab {

/// For each of the roster's students, who they are among `known`, if they are there. Throws
/// InputError if two have one name, and no ID tells them apart.
std::vector<std::optional<int>> recognise(const Roster& roster, std::span<const Student> known);

/// Adds what a later roster says about the same person.
void update_student(Student& student, const Student& later);

}  // namespace sweeplab
