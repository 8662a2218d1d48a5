#pragma once

#include "physics/reference/answer_set.hpp"
#include "physics/reference/reference.hpp"

namespace sweeplab {

/// What the error of some forces is measured against.
enum class ErrorKind {
  none,
  unique_part,  ///< max|c − c*|, over the forces on which every answer agrees.
  nearest,      ///< max|c − x|, for the exact answer x that makes it least.
};

/// Measures the error of one iterate after another.
class ErrorMeter {
 public:
  ErrorMeter() = default;
  ErrorMeter(Problem problem, Reference reference);

  ErrorKind kind() const { return kind_; }
  /// Coulomb's law can allow more than one motion. If the problem's forces are an answer too, the
  /// nearest is sought among their like as well.
  void admit(Problem solved);

  std::optional<double> error_of(std::span<const double> c);
  /// The multiply-adds spent so far on finding nearest answers.
  double cost() const;
  /// Much quicker than `error_of` while the answer is no.
  bool is_within(std::span<const double> c, double bound);

 private:
  struct Island {
    std::vector<int> rows;
    std::vector<AnswerSet> sets;

    std::vector<double> own(std::span<const double> c) const;
    std::optional<double> distance_to(std::span<const double> c);
  };

  ErrorKind kind_ = ErrorKind::none;
  Reference reference_;
  std::vector<Island> islands_;
};

}  // namespace sweeplab
