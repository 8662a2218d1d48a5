# What "./run lint" gives to clang-tidy. Each unit means parsing the libraries' headers again, so the
# files are gathered into a few large units. None of these is ever compiled.

add_library(own_code_only MODULE EXCLUDE_FROM_ALL tests/lint/own_code_only.cpp)
target_include_directories(own_code_only SYSTEM PRIVATE /usr/lib/llvm-19/include)
target_compile_options(own_code_only PRIVATE -O0)

# Sets `result` to the C++ files of the targets.
function(files_of result)
  set(all "")
  foreach(target IN LISTS ARGN)
    get_target_property(files ${target} SOURCES)
    get_target_property(folder ${target} SOURCE_DIR)
    list(FILTER files INCLUDE REGEX "\\.cpp$")
    foreach(file IN LISTS files)
      cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${folder}")
      list(APPEND all "${file}")
    endforeach()
  endforeach()
  set(${result} ${all} PARENT_SCOPE)
endfunction()

# A unit of the FILES, with the headers and definitions that the targets in LIKE have.
function(add_lint_unit folder)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FILES;LIKE")
  # The path-sensitive analyser looks into the included files only if the unit has this name.
  set(unit "${PROJECT_BINARY_DIR}/units/${folder}/UnifiedSource.cpp")
  list(TRANSFORM arg_FILES REPLACE ".+" "#include \"\\0\"\n")
  string(CONCAT includes ${arg_FILES})
  file(WRITE "${unit}" "${includes}")
  string(MAKE_C_IDENTIFIER "lint_${folder}" name)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL "${unit}")
  foreach(target IN LISTS arg_LIKE)
    target_link_libraries(${name} PRIVATE $<TARGET_PROPERTY:${target},LINK_LIBRARIES>)
    target_compile_definitions(${name} PRIVATE $<TARGET_PROPERTY:${target},COMPILE_DEFINITIONS>)
    target_include_directories(${name} PRIVATE $<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>)
  endforeach()
endfunction()

# A unit of whole targets, but for the files that must stand alone.
function(lint_together folder)
  list(TRANSFORM ARGN PREPEND sweeplab_ OUTPUT_VARIABLE targets)
  files_of(files ${targets})
  list(FILTER files EXCLUDE REGEX "_wide\\.cpp$")
  list(REMOVE_ITEM files ${system_files})
  add_lint_unit(${folder} FILES ${files} LIKE ${targets})
endfunction()

# What a folder finds is known only in that folder.
find_package(GTest REQUIRED)
find_package(benchmark REQUIRED)
find_package(box2d REQUIRED)

file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/units")
configure_file(.clang-tidy units/.clang-tidy COPYONLY)
configure_file(tests/.clang-tidy units/tests/.clang-tidy COPYONLY)

lint_together(physics base physics)
lint_together(lab platform scene lab)
lint_together(window plot view app render ui cli)
lint_together(tests/all test_support tests)
lint_together(tests/own_method own_method)
lint_together(bench bench)
add_lint_unit(system LIKE sweeplab_platform FILES ${system_files}
              "${PROJECT_SOURCE_DIR}/src/ui/absent/launch.cpp" "${PROJECT_SOURCE_DIR}/src/main.cpp")
add_lint_unit(tests/fuzz LIKE sweeplab_app FILES "${PROJECT_SOURCE_DIR}/tests/fuzz/readers.cpp")
target_compile_definitions(lint_tests_fuzz PRIVATE SWEEPLAB_READER="scene")
add_lint_unit(planted LIKE sweeplab_platform
              FILES "${PROJECT_SOURCE_DIR}/tests/lint/planted_faults.cpp")
