#pragma once

#include "physics/methods/rows/row_method.hpp"
#include "physics/reference/coupled.hpp"

namespace sweeplab {

/// A recorder that measures errors. It follows what the method says that c* is.
class MeasuringRecorder : public RowRecorder {
 public:
  void aim_at(const Problem* problem, std::span<const double> couplings) override {
    is_aimed_ = true;
    if (problem != nullptr) aim_ = *problem;
    couplings_.assign(couplings.begin(), couplings.end());
  }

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

 private:
  bool is_aimed_ = false;
  std::optional<Problem> aim_;
  std::vector<double> couplings_;
};

}  // namespace sweeplab
