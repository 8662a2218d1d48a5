# Where there is ccache, a file that has been compiled before, even in another checkout, is not
# compiled again.
find_program(SWEEPLAB_CCACHE ccache)
if(NOT SWEEPLAB_CCACHE OR MSVC OR SWEEPLAB_LINT OR CMAKE_CXX_COMPILER_LAUNCHER)
  return()
endif()

# ccache takes precompiled headers only if it may overlook their dates.
set(CMAKE_CXX_COMPILER_LAUNCHER "${CMAKE_COMMAND}" -E env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}"
    CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime
    "${SWEEPLAB_CCACHE}")
set(CMAKE_C_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp")
else()
  add_compile_options(-fpch-preprocess)
endif()
