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
  const auto w_of = [&](int i) {
    return problem.operators->a_times(i, c, accelerations) - problem.rows[i].b;
  };
  for_each_contact(problem, contacts, [&](const Contact& contact, int i) {
    ContactMark& mark =
        marks.emplace_back(ContactMark{contact.point, contact.normal, contact.gap, c[i], {}, 0, i});
    const Block& block = problem.block_of(i);
    if (block.size == 1) return;
    const bool has_two = block.size == 3;
    mark.friction = {c[i + 1], has_two ? c[i + 2] : 0};
    mark.cone = block.cone;
    mark.mu = problem.rows[i + 1].mu;
    const double limit = mark.mu * c[i];
    mark.sliding = limit > 0 && block.cone.excess(mark.friction, limit * at_the_edge) >= 0 &&
                   length(Vec2{w_of(i + 1), has_two ? w_of(i + 2) : 0}) *
                           problem.rows[i + 1].inverse_diagonal >
                       markedly * limit;
  });
  return marks;
}

}  // namespace sweeplab
