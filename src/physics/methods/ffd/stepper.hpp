#pragma once

#include "physics/fast/collision.hpp"
#include "physics/methods/ffd/resolve.hpp"
#include "physics/methods/ffd/settings.hpp"
#include "physics/methods/method.hpp"

namespace sweeplab::ffd {

/// The time step of Fast Frictional Dynamics. What each phase found stays until the next step,
/// which is all that stepping by hand needs.
template <class Dimensions>
class FfdStepper final : public Stepper {
 public:
  using Mobility = typename Dimensions::Mobility;

  StepReport step(State& state, const StepSettings& settings,
                  const std::optional<Grab>& /*grab*/) override {
    take_step(state, settings);
    return {.contacts = count(contacts_)};
  }
  void account(const State& after, double h, std::span<Exchange> exchanges) override;
  std::vector<ContactMark> marks() const override;
  std::vector<Push> pushes(const State& after, double h) override;

  /// If `halfway` is given, it receives the state after phase 1.
  void take_step(State& state, const StepSettings& settings, State* halfway = nullptr);

  const std::vector<std::pair<int, int>>& pairs() const { return detector_.pairs(); }
  double cell_size() const { return detector_.cell_size(); }
  const std::vector<Contact>& contacts() const { return contacts_; }
  /// The contacts that are not separating, as this body sees them.
  std::span<const BodyRow<Dimensions>> rows_of(int body) const {
    return std::span(rows_).subspan(first_row_[body], first_row_[body + 1] - first_row_[body]);
  }
  /// M^(−1/2), if it has rows.
  const Mobility& root_of_body(int body) const { return roots_[body]; }
  const Resolution<Dimensions>& resolution_of(int body) const { return resolutions_[body]; }

 private:
  /// A contact, along its normal.
  struct Closing {
    double approach = 0;
    double common_speed = 0;
    double share_a = 0;
  };

  void build_rows(const State& state, const StepSettings& settings);
  void resolve(State& state, const Settings& settings);
  void find_common_sliding_speeds(const State& state);
  std::span<BodyRow<Dimensions>> own_rows(int body) {
    return std::span(rows_).subspan(first_row_[body], first_row_[body + 1] - first_row_[body]);
  }

  DetectorTwin detector_;
  BodySolver<Dimensions> solver_;
  std::vector<double> margins_;
  std::vector<Mobility> inverses_;
  std::vector<Mobility> roots_;  // Of those bodies that have rows.
  std::vector<Contact> contacts_;
  std::vector<Closing> closings_;
  std::vector<BodyRow<Dimensions>> rows_;
  std::vector<int> first_row_;
  std::vector<Resolution<Dimensions>> resolutions_;
};

extern template class FfdStepper<InPlane>;
extern template class FfdStepper<InSpace>;

/// Ours: below this approach speed a contact does not bounce, and is pushed out. In m/s.
inline constexpr double slow_speed = 0.5;

}  // namespace sweeplab::ffd
