# Compiles fonts, shaders, themes and scenes into the program, so that it runs from anywhere.
file(GLOB data_files CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
     "${PROJECT_SOURCE_DIR}/scenes/*.json" "${PROJECT_SOURCE_DIR}/shaders/*"
     "${PROJECT_SOURCE_DIR}/assets/themes/*.json")

function(embed table folder)
  set(output "${PROJECT_BINARY_DIR}/embedded/${table}.cpp")
  list(TRANSFORM ARGN PREPEND "${folder}/" OUTPUT_VARIABLE inputs)
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${CMAKE_COMMAND}" "-DTABLE=${table}" "-DFOLDER=${folder}" "-DNAMES=${ARGN}"
            "-DOUTPUT=${output}" -P "${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake"
    DEPENDS ${inputs} "${PROJECT_SOURCE_DIR}/cmake/write_embedded.cmake"
    COMMENT "Embedding ${table}"
    VERBATIM)
  target_sources(sweeplab_resources PRIVATE "${output}")
endfunction()

add_library(sweeplab_resources STATIC)
target_include_directories(sweeplab_resources PRIVATE "${PROJECT_SOURCE_DIR}/src")
embed(embedded_data "${PROJECT_SOURCE_DIR}" ${data_files})
embed(embedded_fonts "${SWEEPLAB_FONT_DIR}" DejaVuSans.ttf DejaVuSans-Bold.ttf DejaVuSansMono.ttf)
