#include "physics/constraints/contact_marks.hpp"

#include "physics/constraints/rows.hpp"

namespace sweeplab {

std::vector<ContactMark> contact_marks(const Problem& problem, std::span<const Contact> contacts,
                                       std::span<const double> c) {
  std::vector<ContactMark> marks;
  marks.reserve(contacts.size());
  std::vector<Twist> pushes(problem.inverse_masses.size());
  for (int i = 0; i < problem.size() && !contacts.empty(); ++i) problem.rows[i].apply(c[i], pushes);
  // Of two corners that hold a box, one can be at the edge of its cone without moving. So a contact
  // slides only if stopping it would take markedly more friction than it has.
  const auto slides = [&](int i) {
    const Row& row = problem.rows[i];
    const double limit = row.mu * c[row.normal];
    const double w = row.times(problem.inverse_masses[row.first] * pushes[row.first],
                               problem.inverse_masses[row.second] * pushes[row.second]) -
                     row.b;
    return limit > 0 && std::abs(c[i]) >= limit * (1 - 1e-6) &&
           std::abs(w) * row.inverse_diagonal > 0.01 * limit;
  };
  for_each_contact(problem, contacts, [&](const Contact& contact, int i) {
    const bool rubs = problem.has_friction(i);
    marks.push_back({contact.point, contact.normal, contact.gap, c[i], rubs ? c[i + 1] : 0,
                     rubs ? problem.rows[i + 1].mu : 0, i, rubs && slides(i + 1)});
  });
  return marks;
}

}  // namespace sweeplab
