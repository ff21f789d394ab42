# Run as a script at every build: cmake -DROOT=... -DFOLDERS=a,b -DOUTPUT=... -P source_digest.cmake
# Writes the definitions that methods/code_version.hpp declares. The file is touched only when
# it changes, and includes next to nothing, so a change of source costs one tiny compilation.
cmake_minimum_required(VERSION 3.25)
string(REPLACE "," ";" folders ${FOLDERS})
foreach(folder IN LISTS folders)
  list(APPEND patterns ${folder}/*.cpp ${folder}/*.hpp ${folder}/*.tagger)
endforeach()
list(TRANSFORM patterns PREPEND ${ROOT}/)
file(GLOB_RECURSE files RELATIVE ${ROOT} ${patterns})
list(FILTER files INCLUDE REGEX "^[A-Za-z0-9_/-]+(\\.[A-Za-z0-9_]+)*$")

set(digest "")
foreach(file IN LISTS files)
  set(includes "")
  if(file MATCHES "\\.[ch]pp$")
    # Comment lines and the layout do not count.
    file(READ ${ROOT}/${file} text)
    string(REGEX MATCHALL "#include \"[A-Za-z0-9_/.-]+\"" includes "${text}")
    string(REGEX REPLACE ";?#include \"([^\"]+)\"" " \\1" includes "${includes}")
    string(FIND "${text}" "\"${file}\"" own_name)
    if(own_name GREATER_EQUAL 0)
      string(APPEND includes " ${file}")
    endif()
    string(REGEX REPLACE "\n *//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "[ \n]+" " " text "${text}")
    string(SHA1 hash "${text}")
  else()
    file(SHA1 ${ROOT}/${file} hash)
  endif()
  string(APPEND digest "\n    \"${file} ${hash}${includes}\\n\"")
endforeach()

set(commit "")
if(EXISTS ${ROOT}/.git)
  set(git git --no-optional-locks -C ${ROOT})
  execute_process(COMMAND ${git} rev-parse --short=12 HEAD
                  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
  execute_process(COMMAND ${git} status --porcelain -- "*.cpp" "*.hpp"
                  OUTPUT_VARIABLE changes ERROR_QUIET)
endif()
if(commit STREQUAL "")
  set(commit unknown)
elseif(NOT changes STREQUAL "")
  string(APPEND commit -modified)
endif()

file(CONFIGURE OUTPUT ${OUTPUT} @ONLY CONTENT [[
namespace pds {
const char* source_commit() { return "@commit@"; }
const char* source_digest() {
  return@digest@;
}
}  // namespace pds
]])
