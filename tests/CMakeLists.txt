find_package(GTest REQUIRED)
include(GoogleTest)

file(GLOB test_files CONFIGURE_DEPENDS *.cpp)
if(NOT SWEEPLAB_GUI)
  list(FILTER test_files EXCLUDE REGEX "/window_")
endif()
add_executable(sweeplab_tests ${test_files})
target_link_libraries(sweeplab_tests PRIVATE sweeplab_cli third_party::giflib third_party::stb
                      GTest::gmock_main GTest::gmock)
target_compile_definitions(sweeplab_tests PRIVATE SWEEPLAB_PROGRAM="$<TARGET_FILE:sweeplab>"
                           SWEEPLAB_SOURCE="${PROJECT_SOURCE_DIR}")
add_dependencies(sweeplab_tests sweeplab)
build_quickly(sweeplab_tests HEADERS <gmock/gmock.h>)
gtest_discover_tests(sweeplab_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES
                     TEST_FILTER "-Window*:Exe.*" PROPERTIES TIMEOUT 600)

if(SWEEPLAB_GUI)
  add_test(NAME Window COMMAND xvfb-run -a -s "-screen 0 1600x900x24 -noreset"
           $<TARGET_FILE:sweeplab_tests> --gtest_filter=Window*)
  set_tests_properties(Window PROPERTIES TIMEOUT 900 COST 1000)
endif()
