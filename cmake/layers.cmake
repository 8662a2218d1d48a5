# Options shared by all of SweepLab's own code.
add_library(sweeplab_options INTERFACE)
target_include_directories(sweeplab_options INTERFACE "${PROJECT_SOURCE_DIR}/src")
target_link_libraries(sweeplab_options INTERFACE third_party::fmt)
if(MSVC)
  target_compile_options(sweeplab_options INTERFACE /utf-8 /fp:precise /bigobj)
else()
  # Fused multiply-adds would make the last digits depend on the processor.
  target_compile_options(sweeplab_options INTERFACE -ffp-contract=off -fno-math-errno)
  if(SWEEPLAB_STRICT)
    target_compile_options(sweeplab_options INTERFACE -Wall -Wextra -Wconversion -Werror)
    if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
      # Indices are ints. GCC's -Wconversion lets them index a vector, and this makes Clang's agree.
      target_compile_options(sweeplab_options INTERFACE -Wno-sign-conversion)
    endif()
    if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
      # GCC 12 reports an overlapping copy inside its own std::string for any "text" + string.
      target_compile_options(sweeplab_options INTERFACE -Wno-restrict)
    endif()
  endif()
  if(SWEEPLAB_SANITIZE)
    target_compile_options(sweeplab_options INTERFACE -fsanitize=${SWEEPLAB_SANITIZE}
                           -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(sweeplab_options INTERFACE -fsanitize=${SWEEPLAB_SANITIZE})
  endif()
endif()

# Most of a cold build would go on parsing these again for each file, and on optimising code that
# only handles text and widgets. That code is also compiled several files at a time, so names in
# anonymous namespaces must be unique within a layer.
function(build_quickly target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "" "HEADERS")
  # Unoptimised, fmt sets a pragma that GCC 12 fails to undo after a precompiled header.
  set(fmt_header "$<$<CONFIG:Release>:<fmt/format.h$<ANGLE-R>>")
  target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <deque> <filesystem>
                            <functional> <map> <memory> <optional> <random> <span> <string>
                            <thread> <variant> <vector> "${fmt_header}" ${arg_HEADERS})
  if(NOT arg_HOT AND NOT MSVC AND NOT EMSCRIPTEN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  if(NOT arg_HOT AND NOT CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
  endif()
endfunction()

# Makes the library sweeplab_<name> from src/<name>, and refuses an #include of any layer that
# is not below it. A HOT layer is on the path of every time step.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "FOLDER" "USES;LIBRARIES;ALSO")
  if(NOT arg_FOLDER)
    set(arg_FOLDER ${name})
  endif()
  file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${arg_FOLDER}/*.[ch]pp")
  list(APPEND files ${arg_ALSO})
  # A system's headers define macros that no other file should see.
  set_source_files_properties(${arg_ALSO} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  add_library(sweeplab_${name} STATIC ${files})
  target_link_libraries(sweeplab_${name} PUBLIC sweeplab_options PRIVATE ${arg_LIBRARIES})

  if(arg_HOT)
    build_quickly(sweeplab_${name} HOT)
  else()
    build_quickly(sweeplab_${name})
  endif()

  set(visible ${name})
  foreach(layer IN LISTS arg_USES)
    target_link_libraries(sweeplab_${name} PUBLIC sweeplab_${layer})
    get_target_property(below sweeplab_${layer} VISIBLE_LAYERS)
    list(APPEND visible ${below})
  endforeach()
  set_target_properties(sweeplab_${name} PROPERTIES VISIBLE_LAYERS "${visible}")

  foreach(file IN LISTS files)
    file(STRINGS "${file}" includes REGEX "^#include \"[a-z]+/")
    foreach(line IN LISTS includes)
      string(REGEX REPLACE "^#include \"([a-z]+)/.*" "\\1" layer "${line}")
      if(NOT layer IN_LIST visible)
        message(FATAL_ERROR "${file}: the layer '${name}' may not include '${layer}'")
      endif()
    endforeach()
  endforeach()
endfunction()
