#pragma once

#include "app/course/quiz.hpp"
#include "app/host.hpp"

namespace sweeplab {

/// What the student has typed for each question of a lesson. Each answer is stored by itself, so
/// those of several tabs add up.
class Answers {
 public:
  explicit Answers(const Host& host) : host_(host) {}

  /// `question` is any text that tells it from the others.
  Quiz recall(std::string_view question) const;
  /// A right answer is never replaced by a wrong one.
  void keep(std::string_view question, const Quiz& quiz);
  void forget(std::string_view question);

 private:
  const Host& host_;
};

}  // namespace sweeplab
