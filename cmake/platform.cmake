# Chooses the files of src/platform/ for the system, and finishes the program as that system needs.
set(platform_dir "${PROJECT_SOURCE_DIR}/src/platform")

if(EMSCRIPTEN)
  set(system_files posix/files.cpp web/browser.cpp web/fibres.cpp web/process.cpp web/window.cpp)
  # Below this level, some of Highway's plain loops are not turned into SIMD.
  set_source_files_properties(src/physics/fast/face_bundles_wide.cpp
    src/physics/fast/pair_bundles_wide.cpp src/physics/fast/cone_bundles_wide.cpp
    PROPERTIES COMPILE_OPTIONS -O3)
  # Fibres need Asyncify, which cannot be used with WebAssembly's own exceptions.
  add_compile_options(-fexceptions)
  # Safari compiles each function that has SIMD at its first call, and the page waits for that. So
  # only the layers that solve may have any.
  set(solver_options -msimd128)
  # WebAssembly has no computed goto, so Lua is quicker with a plain switch.
  set(CMAKE_C_FLAGS_RELEASE "-O2 -DNDEBUG -DLUA_USE_JUMPTABLE=0")
  set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
else()
  find_package(Threads REQUIRED)
  set(system_files desktop/browser.cpp desktop/threads.cpp)
  set(system_libraries Threads::Threads)
  if(WIN32)
    enable_language(RC)
    list(APPEND system_files windows/programs.cpp windows/system.cpp)
    add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN)
  else()
    list(APPEND system_files posix/bubblewrap.cpp posix/files.cpp posix/jobs.cpp posix/process.cpp)
  endif()
  if(SWEEPLAB_GUI)
    list(APPEND system_files desktop/window.cpp desktop/window_keys.cpp)
    set(opengl_library third_party::glad)
    list(APPEND system_libraries third_party::glfw third_party::glad)
  endif()
  set(CMAKE_MSVC_RUNTIME_LIBRARY "MultiThreaded$<$<CONFIG:Debug>:Debug>")
endif()
list(TRANSFORM system_files PREPEND "${platform_dir}/")

function(finish_for_windows program)
  configure_file("${platform_dir}/windows/sweeplab.rc.in" sweeplab.rc @ONLY)
  target_sources(${program} PRIVATE "${PROJECT_BINARY_DIR}/sweeplab.rc")
  set_source_files_properties("${PROJECT_BINARY_DIR}/sweeplab.rc" PROPERTIES OBJECT_DEPENDS
      "${platform_dir}/windows/sweeplab.manifest;${PROJECT_SOURCE_DIR}/assets/sweeplab.ico")
  # As much stack as Linux gives.
  if(MSVC)
    target_link_options(${program} PRIVATE /MANIFEST:NO /STACK:8388608)
  else()
    target_link_options(${program} PRIVATE -static -Wl,--stack,8388608 $<$<CONFIG:Release>:-s>)
    file(GLOB texts /usr/share/doc/mingw-w64-common/copyright)
    set_property(GLOBAL PROPERTY licence_of_mingw-w64 ${texts})
    set_property(GLOBAL APPEND PROPERTY licensed mingw-w64)
  endif()
endfunction()

function(finish_for_web program)
  target_link_options(${program} PRIVATE
    -fexceptions -sASYNCIFY -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=4GB -sINITIAL_MEMORY=64MB
    -sSTACK_SIZE=8MB -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sENVIRONMENT=web
    -sDYNAMIC_EXECUTION=0 -sMODULARIZE -sEXPORT_NAME=createProgram -sINVOKE_RUN=0
    -sEXPORTED_FUNCTIONS=_main,_malloc,_free -sEXPORTED_RUNTIME_METHODS=FS,callMain,stringToNewUTF8
    # The means to pause make a function half as large again. No fibre pauses inside Lua (see
    # Sandbox::resume), or inside a library that calls none of our loops.
    "-sASYNCIFY_REMOVE=@${platform_dir}/web/never_pauses.txt"
    $<$<CONFIG:Release>:-Os> -sFORCE_FILESYSTEM "--js-library=${platform_dir}/web/imports.js")
  set_target_properties(${program} PROPERTIES LINK_DEPENDS
    "${platform_dir}/web/imports.js;${platform_dir}/web/never_pauses.txt")

  set(notices "${PROJECT_SOURCE_DIR}/third_party/NOTICES.md")
  get_property(libraries GLOBAL PROPERTY licensed)
  foreach(library IN LISTS libraries)
    get_property(texts GLOBAL PROPERTY licence_of_${library})
    list(APPEND notices ${texts})
  endforeach()
  file(GLOB texts "${EMSCRIPTEN_ROOT_PATH}/LICENSE"
       "${EMSCRIPTEN_ROOT_PATH}/system/lib/libc/musl/COPYRIGHT")
  list(APPEND notices ${texts})

  find_program(SWEEPLAB_NODE NAMES node nodejs HINTS "$ENV{EMSDK_NODE}/.." REQUIRED)
  find_program(SWEEPLAB_GZIP libdeflate-gzip)
  file(GLOB page_files CONFIGURE_DEPENDS "${platform_dir}/web/page/*")
  set(assemble "${platform_dir}/web/assemble.mjs")
  add_custom_command(
    OUTPUT index.html
    COMMAND "${CMAKE_COMMAND}" -E env "SWEEPLAB_GZIP=$<$<BOOL:${SWEEPLAB_GZIP}>:${SWEEPLAB_GZIP}>"
            "${SWEEPLAB_NODE}" "${assemble}" $<TARGET_FILE:${program}>
            "${PROJECT_SOURCE_DIR}/assets/sweeplab.svg" index.html ${notices}
    DEPENDS ${program} "${assemble}" ${page_files} ${notices}
    COMMENT "Assembling the page"
    VERBATIM)
  add_custom_target(page ALL DEPENDS index.html)
endfunction()

macro(finish_for_system program)
  if(EMSCRIPTEN)
    finish_for_web(${program})
  elseif(WIN32)
    finish_for_windows(${program})
  endif()
endmacro()
