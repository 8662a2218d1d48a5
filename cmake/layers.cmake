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
      # It also blames us for a deprecated call inside GCC 12's own std::stable_sort.
      target_compile_options(sweeplab_options INTERFACE -Wno-sign-conversion
                             -Wno-deprecated-declarations)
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
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT" "HEADERS_OF" "HEADERS")
  # Unoptimised, fmt sets a pragma that GCC 12 fails to undo after a precompiled header.
  set(fmt_header "$<$<CONFIG:Release>:<fmt/format.h$<ANGLE-R>>")
  if(arg_HEADERS_OF)
    target_precompile_headers(${target} REUSE_FROM ${arg_HEADERS_OF})
  else()
    target_precompile_headers(${target} PRIVATE <algorithm> <array> <cmath> <deque> <filesystem>
                              <functional> <map> <memory> <optional> <random> <span> <string>
                              <thread> <variant> <vector> "${fmt_header}" ${arg_HEADERS})
  endif()
  if(NOT arg_HOT AND NOT MSVC AND NOT EMSCRIPTEN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
  # Small batches, and none for the physics, keep a rebuild short where people edit.
  if(CMAKE_CROSSCOMPILING OR SWEEPLAB_SANITIZE)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 40)
  elseif(NOT arg_HOT AND NOT CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 8)
  endif()
endfunction()

# Refuses an #include in `files` that is from none of the `visible` folders. ui/launch.hpp is the
# way in to whichever window is built.
function(check_includes files visible)
  list(JOIN visible "|" allowed)
  foreach(file IN LISTS files)
    file(STRINGS "${file}" includes REGEX "^#include \"[a-z]+/")
    list(FILTER includes EXCLUDE REGEX "\"((${allowed})/|ui/launch.hpp)")
    if(includes)
      message(FATAL_ERROR "${file} may not have ${includes}: see the layers in docs/architecture.md")
    endif()
  endforeach()
endfunction()

# Makes the library sweeplab_<name> from src/<name> or its FOLDERS, and from the folders inside
# those unless it is SHALLOW. A HOT layer is on the path of every time step.
function(add_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "HOT;SHALLOW" "" "FOLDERS;USES;LIBRARIES;ALSO")
  if(NOT arg_FOLDERS)
    set(arg_FOLDERS ${name})
  endif()
  set(search GLOB_RECURSE)
  if(arg_SHALLOW)
    set(search GLOB)
  endif()

  add_library(sweeplab_${name} STATIC ${arg_ALSO})
  # A system's headers define macros that no other file should see.
  set_source_files_properties(${arg_ALSO} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  target_link_libraries(sweeplab_${name} PUBLIC sweeplab_options PRIVATE ${arg_LIBRARIES})
  if(arg_HOT)
    build_quickly(sweeplab_${name} HOT)
  else()
    build_quickly(sweeplab_${name})
  endif()

  set(visible "")
  foreach(layer IN LISTS arg_USES)
    target_link_libraries(sweeplab_${name} PUBLIC sweeplab_${layer})
    get_target_property(below sweeplab_${layer} VISIBLE_FOLDERS)
    list(APPEND visible ${below})
  endforeach()
  foreach(group IN LISTS arg_FOLDERS)
    string(REPLACE "," ";" folders "${group}")
    list(APPEND visible ${folders})
    list(TRANSFORM folders REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/\\0/*.[ch]pp")
    file(${search} files CONFIGURE_DEPENDS ${folders})
    target_sources(sweeplab_${name} PRIVATE ${files})
    check_includes("${files}" "${visible}")
    # These include themselves once for each instruction set.
    list(FILTER files INCLUDE REGEX "_wide\\.cpp$")
    set_source_files_properties(${files} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
  endforeach()
  check_includes("${arg_ALSO}" "${visible}")
  list(REMOVE_DUPLICATES visible)
  set_target_properties(sweeplab_${name} PROPERTIES VISIBLE_FOLDERS "${visible}")
endfunction()
