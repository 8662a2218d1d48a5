find_package(benchmark REQUIRED)
find_package(box2d 3 QUIET)
if(NOT box2d_FOUND)
  find_package(box2d REQUIRED)
endif()
find_package(Bullet REQUIRED MODULE)
find_path(SWEEPLAB_CHOLMOD_DIR cholmod.h PATH_SUFFIXES suitesparse REQUIRED)
find_library(SWEEPLAB_CHOLMOD cholmod REQUIRED)

add_executable(sweeplab_bench main.cpp scenes.cpp factorisations.cpp iterations.cpp
               box2d_peer.cpp bullet_peer.cpp)
target_include_directories(sweeplab_bench SYSTEM PRIVATE "${SWEEPLAB_CHOLMOD_DIR}"
                           ${BULLET_INCLUDE_DIRS})
target_link_libraries(sweeplab_bench PRIVATE sweeplab_lab benchmark::benchmark box2d::box2d
                      ${BULLET_LIBRARIES} "${SWEEPLAB_CHOLMOD}" third_party::highway)
target_include_directories(sweeplab_bench PRIVATE ../tests)
target_compile_definitions(sweeplab_bench PRIVATE SWEEPLAB_SOURCE="${PROJECT_SOURCE_DIR}")
