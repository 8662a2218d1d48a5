#include "physics/solvers/lcp.hpp"

#include "base/cancel.hpp"
#include "base/elementary.hpp"
#include "base/text.hpp"

namespace sweeplab {
namespace {

/// The slack χ = room + μ c_n − Σ share · unknown, of a force that has limits.
struct LcpLimit {
  int multiplier = 0;
  std::vector<std::pair<int, double>> shares;
  double room = 0;
  int normal = 0;  ///< The unknown that is c_n.
  double mu = 0;
};

// A contact's normal row is an LCP's row as it stands. A force that may have either sign is split
// into two that may not, c = c⁺ − c⁻, whose slacks are w and −w. Both are at least zero, so w = 0.
//
// Friction may leave w ≠ 0, but only at its limit. So it gets one more unknown ψ, which is added to
// both slacks. The slack of ψ is the friction that is still to spare:
//
//     w⁺ = w + ψ,    w⁻ = −w + ψ,    χ = μ c_n − c⁺ − c⁻
//
// While χ > 0, ψ = 0 and the contact sticks. If it slides, ψ = |w|, and only the part that opposes
// the sliding may act. A bounded row is the same, with a constant in place of μ c_n. A polygon has
// an unknown for each corner. A round cone has no corners, and is no LCP.
class LcpWriter {
 public:
  LcpWriter(const Problem& problem, Lcp& lcp) : problem_(problem), lcp_(lcp) {}

  void add(const Block& block) {
    const int normal = count(lcp_.unknowns);
    for (const int i : block.rows()) {
      const RowCondition& row = problem_.rows[i];
      if (row.kind == RowKind::normal)
        add_unknown(i, "", {{i, 1}});
      else if (!block.is_conical())
        add_both_signs(i, normal);
      else if (i == block.first + 1)
        add_polygon(block.cone, i, normal);
    }
  }

  std::vector<LcpLimit> limits;

 private:
  int add_unknown(int row, std::string_view mark, std::vector<Lcp::Part> parts) {
    const std::string scripts =
        fmt::format("_{{{}}}{}", row, mark.empty() ? "" : fmt::format("^{{{}}}", mark));
    lcp_.unknowns.push_back({"c" + scripts, "w" + scripts, std::move(parts)});
    return count(lcp_.unknowns) - 1;
  }

  void add_limit(int row, LcpLimit limit) {
    limit.multiplier = count(lcp_.unknowns);
    lcp_.unknowns.push_back({fmt::format("ψ_{{{}}}", row), fmt::format("χ_{{{}}}", row)});
    limits.push_back(std::move(limit));
  }

  // Where the two bounds differ, each part takes up the room at its own rate.
  void add_both_signs(int i, int normal) {
    const RowCondition& row = problem_.rows[i];
    const Limits bounds = row.kind == RowKind::friction ? Limits{-1, 1} : row.bounds;
    double widest = 0;
    for (const double bound : {bounds.upper, -bounds.lower})
      if (bound < infinity) widest = std::max(widest, bound);
    LcpLimit limit{0, {}, row.kind == RowKind::friction ? 0 : widest, normal, row.mu};
    for (const auto& [sign, bound] : {std::pair{1.0, bounds.upper}, {-1.0, -bounds.lower}})
      if (bound > 0)
        limit.shares.emplace_back(add_unknown(i, sign > 0 ? "+" : "-", {{i, sign}}),
                                  widest / bound);
    if (widest > 0) add_limit(i, std::move(limit));
  }

  void add_polygon(const FrictionCone& cone, int t, int normal) {
    LcpLimit limit{0, {}, problem_.rows[t].bounds.upper, normal, problem_.rows[t].mu};
    for (int k = 0; k < cone.corner_count(); ++k)
      limit.shares.emplace_back(add_unknown(t, fmt::format("({})", k),
                                            {{t, cone.corner(k).x}, {t + 1, cone.corner(k).y}}),
                                1);
    add_limit(t, std::move(limit));
  }

  const Problem& problem_;
  Lcp& lcp_;
};

}  // namespace

Lcp::Lcp(const Problem& problem) : rows(problem.size()) {
  LcpWriter writer(problem, *this);
  for (const Block& block : problem.blocks) writer.add(block);

  const int n = count(unknowns);
  std::vector<std::vector<Part>> in_row(rows);  // Here `row` is the unknown.
  for (int k = 0; k < n; ++k)
    for (const Part& part : unknowns[k].parts) in_row[part.row].push_back({k, part.weight});
  a.assign(n, std::vector<double>(n));
  b.assign(n, 0);
  const std::vector<SparseRow> matrix = problem.matrix();
  for (int k = 0; k < n; ++k) {
    give_way(n / 8);
    for (const auto& [i, weight] : unknowns[k].parts) {
      b[k] += weight * problem.rows[i].b;
      for (const auto& [j, entry] : matrix[i])
        for (const auto& [other, its_weight] : in_row[j])
          a[k][other] += weight * its_weight * entry;
    }
  }
  for (const LcpLimit& limit : writer.limits) {
    b[limit.multiplier] = -limit.room;
    a[limit.multiplier][limit.normal] = limit.mu;
    for (const auto& [k, share] : limit.shares) {
      a[k][limit.multiplier] = share;
      a[limit.multiplier][k] = -share;
    }
  }
}

std::vector<double> Lcp::forces(std::span<const double> values) const {
  std::vector<double> c(rows);
  for (int k = 0; k < count(unknowns); ++k)
    for (const Part& part : unknowns[k].parts) c[part.row] += part.weight * values[k];
  return c;
}

int most_lcp_unknowns(const Problem& problem) {
  int total = 0;
  for (const RowCondition& row : problem.rows)
    total += row.kind == RowKind::normal ? 1 : row.kind == RowKind::equality ? 2 : 3;
  for (const Block& block : problem.blocks)
    if (block.is_conical()) total += block.cone.corner_count() - 5;
  return total;
}

}  // namespace sweeplab
