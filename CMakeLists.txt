cmake_minimum_required(VERSION 3.22)
project(SweepLab VERSION 1.0.0 LANGUAGES C CXX
        DESCRIPTION "A sandbox that teaches how physics engines solve constraints")

option(SWEEPLAB_GUI "Build the window (needs OpenGL, GLFW and Dear ImGui)" ON)
option(SWEEPLAB_TESTS "Build the tests" OFF)
option(SWEEPLAB_BENCH "Build the benchmarks" OFF)
option(SWEEPLAB_FUZZ "Build the libFuzzer targets (needs Clang)" OFF)
option(SWEEPLAB_LINT "Describe the units that clang-tidy checks" OFF)
option(SWEEPLAB_STRICT "Treat warnings in SweepLab's own source as errors" OFF)
set(SWEEPLAB_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

include(cmake/ccache.cmake)
include(cmake/platform.cmake)
include(third_party/dependencies.cmake)
include(cmake/options.cmake)
include(cmake/layers.cmake)
include(cmake/embed.cmake)

# A layer may include only the layers that it uses, directly or through another. Among its FOLDERS,
# each may include only those before it, and those that a comma joins it to.
add_layer(base HOT LIBRARIES sweeplab_resources third_party::eigen third_party::fast_float
          third_party::highway third_party::stb third_party::utfcpp third_party::zlib)
add_layer(physics HOT USES base LIBRARIES third_party::eigen third_party::highway third_party::lua
          third_party::qhull
          FOLDERS physics/settings physics/problem physics/solvers physics/script physics/reference
          physics/geometry physics/world physics/constraints physics/trees
          physics/fast,physics/methods)
include(cmake/joints.cmake)
precompile_headers(sweeplab_physics "${fmt_header}")
target_compile_options(sweeplab_base PRIVATE ${solver_options})
target_compile_options(sweeplab_physics PRIVATE ${solver_options})
add_layer(platform OWN_FLAGS SHALLOW USES base ALSO ${system_files} LIBRARIES ${system_libraries})
add_layer(scene USES physics platform LIBRARIES third_party::json third_party::stb
          third_party::tinyobjloader)
add_layer(lab USES scene LIBRARIES third_party::zlib)
add_layer(plot HOT FOLDERS view/plot USES scene LIBRARIES third_party::stb third_party::giflib)
add_layer(view FOLDERS view/figure,view/charts,view/records view/slides USES lab plot)
add_layer(app USES view)
if(SWEEPLAB_GUI)
  add_layer(render HOT FOLDERS view/render USES plot LIBRARIES third_party::glm ${opengl_library})
  add_layer(ui FOLDERS ui/widgets ui/panels ui/shell USES app render
            LIBRARIES third_party::imgui ${opengl_library})
else()
  add_layer(ui FOLDERS ui/absent USES app)
endif()
add_layer(cli USES ui LIBRARIES third_party::cli11)
target_compile_definitions(sweeplab_cli PRIVATE SWEEPLAB_VERSION="${PROJECT_VERSION}")

add_executable(sweeplab src/main.cpp)
target_link_libraries(sweeplab PRIVATE sweeplab_cli)
finish_for_system(sweeplab)

if(SWEEPLAB_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SWEEPLAB_BENCH)
  add_subdirectory(bench)
endif()
if(SWEEPLAB_FUZZ)
  target_compile_options(sweeplab_options INTERFACE -fsanitize=fuzzer-no-link)
  add_subdirectory(tests/fuzz)
endif()
if(SWEEPLAB_LINT)
  include(cmake/lint.cmake)
endif()
if(NOT EMSCRIPTEN)
  include(cmake/install.cmake)
endif()
