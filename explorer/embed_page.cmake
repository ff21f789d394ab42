# Run as a script: cmake -DROOT=... -DFILES=... -DOUTPUT=... -P embed_page.cmake
# Writes the definition that explorer/page_files.hpp declares.
cmake_minimum_required(VERSION 3.25)
set(source "#include \"explorer/page_files.hpp\"\n\n")
string(APPEND source "std::string_view pds::explorer::page_file(std::string_view path) {\n")
foreach(file IN LISTS FILES)
  file(READ ${file} text)
  file(RELATIVE_PATH name ${ROOT} ${file})
  string(APPEND source "  if (path == \"/${name}\") return R\"page_file(${text})page_file\";\n")
endforeach()
file(WRITE ${OUTPUT} "${source}  return {};\n}\n")
