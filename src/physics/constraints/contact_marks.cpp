#include "physics/constraints/contact_marks.hpp"

#include "physics/constraints/rows.hpp"

namespace sweeplab {

std::vector<ContactMark> contact_marks(const Problem& problem, std::span<const Contact> contacts,
                                       std::span<const double> c) {
  std::vector<ContactMark> marks;
  marks.reserve(contacts.size());
  for_each_contact(problem, contacts, [&](const Contact& contact, int i) {
    const bool rubs = problem.has_friction(i);
    marks.push_back({contact.point, contact.normal, contact.gap, c[i], rubs ? c[i + 1] : 0,
                     rubs ? problem.rows[i + 1].mu : 0, i});
  });
  return marks;
}

}  // namespace sweeplab
