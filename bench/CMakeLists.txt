find_package(benchmark REQUIRED)
find_package(box2d REQUIRED)

add_executable(sweeplab_bench benchmarks.cpp box2d_peer.cpp)
target_link_libraries(sweeplab_bench PRIVATE sweeplab_lab benchmark::benchmark box2d::box2d)
