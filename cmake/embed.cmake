# Compiles fonts, shaders, scenes and the assets into the program, so that it runs from anywhere.
file(GLOB data_files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/scenes/*.json"
     "${PROJECT_SOURCE_DIR}/assets/*.json" "${PROJECT_SOURCE_DIR}/shaders/*"
     "${PROJECT_SOURCE_DIR}/assets/themes/*.json" "${PROJECT_SOURCE_DIR}/assets/templates/*.json"
     "${PROJECT_SOURCE_DIR}/assets/python/*.py" "${PROJECT_SOURCE_DIR}/assets/starters/*.[pm]*"
     "${PROJECT_SOURCE_DIR}/assets/*.html")

# Each file is named by its path below `folder` or, if that is empty, by its own name.
function(embed table folder)
  set(output "${PROJECT_BINARY_DIR}/embedded/${table}.cpp")
  set(list "${PROJECT_BINARY_DIR}/embedded/${table}.txt")  # Too long for a command on Windows.
  file(CONFIGURE OUTPUT "${list}" CONTENT "${ARGN}")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DTABLE=${table}" "-DFOLDER=${folder}" "-DLIST=${list}"
            "-DOUTPUT=${output}" -P "${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake"
    DEPENDS ${ARGN} "${list}" "${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake"
    COMMENT "Embedding ${table}"
    VERBATIM)
  target_sources(sweeplab_resources PRIVATE "${output}")
endfunction()

# Our rasteriser reads only a font's outlines and widths. Without its hints and layout tables, but
# with every character, the page is a quarter of a megabyte smaller.
function(slim_fonts fonts)
  set(slim_files "")
  foreach(font IN LISTS ${fonts})
    get_filename_component(name "${font}" NAME)
    set(slim "${PROJECT_BINARY_DIR}/embedded/${name}")
    add_custom_command(
      OUTPUT "${slim}"
      COMMAND "${SWEEPLAB_HB_SUBSET}" "${font}" "--unicodes=*" "--name-IDs=*" --notdef-outline
              --no-hinting --drop-tables+=GSUB,GPOS,GDEF,kern,MATH "--output-file=${slim}"
      DEPENDS "${font}"
      VERBATIM)
    list(APPEND slim_files "${slim}")
  endforeach()
  set(${fonts} ${slim_files} PARENT_SCOPE)
endfunction()

if(EMSCRIPTEN)
  find_program(SWEEPLAB_HB_SUBSET hb-subset)
  if(SWEEPLAB_HB_SUBSET)
    slim_fonts(font_files)
  endif()
endif()

add_library(sweeplab_resources STATIC)
target_include_directories(sweeplab_resources PRIVATE "${PROJECT_SOURCE_DIR}/src")
embed(embedded_data "${PROJECT_SOURCE_DIR}" ${data_files})
embed(embedded_fonts "" ${font_files})
