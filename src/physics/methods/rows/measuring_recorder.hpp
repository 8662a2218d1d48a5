#pragma once

#include "physics/methods/rows/row_method.hpp"
#include "physics/reference/coupled.hpp"

namespace sweeplab {

/// A recorder that measures errors. It follows what the method says that c* is.
class MeasuringRecorder : public RowRecorder {
 public:
  void aim_at(const ReferenceProblem& aim) override {
    is_aimed_ = true;
    by_forces_ = aim.by_forces;
    if (aim.problem != nullptr) aim_ = *aim.problem;
    couplings_.assign(aim.couplings.begin(), aim.couplings.end());
  }
  const Problem& measured(Problem&& temporary) = delete;

 protected:
  /// The problem whose answer is c*: the one given, unless the method has named another. Null if it
  /// could not.
  const Problem* aim_or(const Problem& own) const {
    return !is_aimed_ ? &own : aim_ ? &*aim_ : nullptr;
  }
  Reference first_answer(const Problem& own) const {
    const Problem* aim = aim_or(own);
    return aim != nullptr && seeks_exact(own.size()) ? exact_answer(*aim, couplings_) : Reference{};
  }
  std::span<const double> couplings() const { return couplings_; }

  /// The problem in which to measure the residual of `now`. It lasts until the next call.
  const Problem& measured(const Problem& now) {
    if (!by_forces_) return now;
    with_forces_ = aim_ ? *aim_ : now;
    with_forces_.set_forces(now.c);
    for (int i = 0; i + 1 < count(couplings_); ++i) {
      with_forces_.rows[i].b -= couplings_[i] * now.c[i + 1];
      with_forces_.rows[i + 1].b -= couplings_[i] * now.c[i];
    }
    return with_forces_;
  }

 private:
  bool is_aimed_ = false;
  bool by_forces_ = false;
  Problem with_forces_;
  std::optional<Problem> aim_;
  std::vector<double> couplings_;
};

}  // namespace sweeplab
