#pragma once

#include <array>
#include <string_view>

namespace sweeplab {

/// A heading in the menu of methods.
struct Family {
  std::string_view title;
  std::string_view users;
};

namespace family {
inline constexpr Family sweeps{"Sweeps on velocities", "Games: Box2D, Bullet, PhysX"};
inline constexpr Family exact{"Pivoting and Newton", "Engineering, where the forces must be exact"};
inline constexpr Family descent{"Gradients and splitting", "Robotics and grains: MuJoCo, Chrono"};
inline constexpr Family on_positions{"On positions", "Cloth, rope and graphics cards"};
inline constexpr Family others{"Without rows", "Research in computer graphics"};
inline constexpr std::array all{&sweeps, &exact, &descent, &on_positions, &others};
}  // namespace family

}  // namespace sweeplab
