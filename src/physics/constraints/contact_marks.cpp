#include "physics/constraints/contact_marks.hpp"

#include "physics/constraints/rows.hpp"
#include "physics/settings/tolerances.hpp"

namespace sweeplab {

std::vector<ContactMark> contact_marks(const Problem& problem, std::span<const Contact> contacts,
                                       std::span<const double> c) {
  std::vector<ContactMark> marks;
  if (contacts.empty()) return marks;
  marks.reserve(contacts.size());
  std::vector<double> accelerations(problem.accelerations.size());
  problem.operators->find_accelerations(c, accelerations);

  // Of two corners that hold a box, one can be at the edge of its cone without moving. So a contact
  // slides only if stopping it would take markedly more friction than it has.
  constexpr double at_the_edge = 1 - tolerances::indistinct;
  constexpr double markedly = 0.01;
  const auto slides = [&](int i) {
    const RowCondition& row = problem.rows[i];
    const double limit = row.mu * c[row.normal];
    const double w = problem.operators->a_times(i, c, accelerations) - row.b;
    return limit > 0 && std::abs(c[i]) >= limit * at_the_edge &&
           std::abs(w) * row.inverse_diagonal > markedly * limit;
  };
  for_each_contact(problem, contacts, [&](const Contact& contact, int i) {
    ContactMark& mark =
        marks.emplace_back(ContactMark{contact.point, contact.normal, contact.gap, c[i], 0, 0, i});
    for (const int t : problem.friction_rows(i))
      std::tie(mark.friction, mark.mu, mark.sliding) =
          std::tuple(c[t], problem.rows[t].mu, slides(t));
  });
  return marks;
}

}  // namespace sweeplab
