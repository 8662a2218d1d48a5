# Run with -P: writes OUTPUT, which defines TABLE() as the files that LIST names.
set(arrays "")
set(entries "")
set(index 0)
file(READ "${LIST}" files)
string(STRIP "${files}" files)
foreach(file IN LISTS files)
  if(FOLDER)
    file(RELATIVE_PATH name "${FOLDER}" "${file}")
  else()
    get_filename_component(name "${file}" NAME)
  endif()
  file(READ "${file}" hex HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${hex}")
  string(APPEND arrays "static const unsigned char ${TABLE}_${index}[] = {${bytes}0};\n")
  string(APPEND entries
         "{\"${name}\", {reinterpret_cast<const char*>(${TABLE}_${index}), sizeof ${TABLE}_${index} - 1}},\n")
  math(EXPR index "${index} + 1")
endforeach()
file(WRITE "${OUTPUT}" "#include \"base/embedded.hpp\"\n${arrays}"
     "std::span<const sweeplab::EmbeddedFile> sweeplab::${TABLE}() {\n"
     "static const EmbeddedFile files[] = {\n${entries}};\nreturn files;\n}\n")
