#pragma once

#include <memory>

namespace sweeplab {

/// Owns an object of any class that derives from `Base`, and copies it by its `clone`.
template <class Base>
class Cloned : public std::unique_ptr<Base> {
 public:
  template <class Derived>
  Cloned(std::unique_ptr<Derived> own) : std::unique_ptr<Base>(std::move(own)) {}
  Cloned(const Cloned& other) : std::unique_ptr<Base>(other ? other->clone() : nullptr) {}
  Cloned(Cloned&&) noexcept = default;
  Cloned& operator=(const Cloned& other) { return *this = Cloned(other); }
  Cloned& operator=(Cloned&&) noexcept = default;
};

}  // namespace sweeplab
