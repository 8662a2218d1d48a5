find_package(GTest REQUIRED)
include(GoogleTest)

# The folders mirror those of src/.
file(GLOB_RECURSE test_files CONFIGURE_DEPENDS *_test.cpp)
list(FILTER test_files EXCLUDE REGEX "/(own_method|node_modules)/[^.]*_test.cpp$")
if(NOT SWEEPLAB_GUI)
  list(FILTER test_files EXCLUDE REGEX "/ui/[^/]*$")
endif()

add_library(sweeplab_test_support STATIC support/support.cpp support/window_driver.cpp)
target_include_directories(sweeplab_test_support PUBLIC .)
target_link_libraries(sweeplab_test_support PUBLIC sweeplab_cli third_party::giflib third_party::stb
                      third_party::highway GTest::gmock)
target_compile_definitions(sweeplab_test_support PUBLIC SWEEPLAB_PROGRAM="$<TARGET_FILE:sweeplab>"
                           SWEEPLAB_SOURCE="${PROJECT_SOURCE_DIR}")
# Optimising the tests themselves would take far longer than it saves.
target_compile_options(sweeplab_test_support PUBLIC -O0)
precompile_headers(sweeplab_test_support support/strict_comparisons.hpp)
compile_in_batches(sweeplab_test_support 32)

function(add_test_program name)
  add_executable(${name} ${ARGN})
  target_link_libraries(${name} PRIVATE sweeplab_test_support)
  target_precompile_headers(${name} REUSE_FROM sweeplab_test_support)
  compile_in_batches(${name} 32)
  # The linker keeps the first copy of a template that it meets, so the optimised ones go first.
  get_property(objects GLOBAL PROPERTY objects_of_layers)
  target_link_options(${name} PRIVATE "$<FILTER:${objects},EXCLUDE,cmake_pch>")
endfunction()

add_test_program(sweeplab_own_method own_method/own_method_test.cpp own_method/own_joint_test.cpp)
add_test_program(sweeplab_tests ${test_files})
target_link_libraries(sweeplab_tests PRIVATE GTest::gmock_main)
add_dependencies(sweeplab_tests sweeplab sweeplab_own_method)

# These repeat, for much longer or on much more, the steps that the other tests take.
set(long_runs *HoldsUpWhatSweepsCannot* *IsThereForNearlyEvery* *HoldTogetherForHalfAMinute Pyramids.*)
list(JOIN long_runs ":" long_runs)
gtest_discover_tests(sweeplab_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                     TEST_FILTER "-Window*:WholeLecture.*:Exe.*:${long_runs}" PROPERTIES TIMEOUT 600)
gtest_discover_tests(sweeplab_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                     TEST_FILTER "${long_runs}" PROPERTIES TIMEOUT 600 LABELS long)

# Servers that start together must not look for a free display in the same place.
function(add_window_test name filter size display)
  add_test(NAME ${name} COMMAND xvfb-run -n ${display} -a -s "-screen 0 ${size}x24 -noreset"
                                $<TARGET_FILE:sweeplab_tests> --gtest_filter=${filter})
  set_tests_properties(${name} PROPERTIES TIMEOUT 900 COST 1000)
endfunction()

set(on_display env -u DISPLAY)
if(SWEEPLAB_GUI)
  set(on_display xvfb-run -a -s "-screen 0 1600x900x24 -noreset")
  add_window_test(Window.Building Window.Builds* 1600x900 100)
  add_window_test(Window "Window*-*Monkey:Window.Builds*" 1600x900 200)
  add_window_test(Window.SurvivesAMonkey Window.SurvivesAMonkey 1600x900 300)
  add_window_test(WholeLecture.1024x768 WholeLecture.1024x768 1024x768 400)
  add_window_test(WholeLecture.1920x1080 WholeLecture.1920x1080 1920x1080 500)
  set_tests_properties(WholeLecture.1024x768 WholeLecture.1920x1080 Window.SurvivesAMonkey
                       PROPERTIES LABELS long ENVIRONMENT SWEEPLAB_WINDOW_SECONDS=880)
endif()
add_test(NAME OwnMethod COMMAND ${on_display} $<TARGET_FILE:sweeplab_own_method>)
set_tests_properties(OwnMethod PROPERTIES TIMEOUT 600
                     ENVIRONMENT "SWEEPLAB_PROGRAM=$<TARGET_FILE:sweeplab_own_method>")

# The sanitizers would make this take far too long, and add nothing.
if(NOT SWEEPLAB_SANITIZE)
  add_test(NAME ComparisonPage.IsCurrent COMMAND ${PROJECT_SOURCE_DIR}/docs/compare-methods $<TARGET_FILE:sweeplab>)
  set_tests_properties(ComparisonPage.IsCurrent PROPERTIES TIMEOUT 600 COST 500)
endif()
