# Run as a script at every build: cmake -DROOT=... -DFOLDERS=a,b -DWORDNET=... -DOUTPUT=...
# -P source_digest.cmake
# Writes the definitions that base/stages/code_version.hpp declares. The file is touched only when
# it changes, and includes next to nothing, so a change of source costs one tiny compilation.
cmake_minimum_required(VERSION 3.25)
string(REPLACE "," ";" folders ${FOLDERS})
list(APPEND folders python/pds)
list(TRANSFORM folders APPEND /* OUTPUT_VARIABLE patterns)
list(TRANSFORM patterns PREPEND ${ROOT}/)
file(GLOB_RECURSE files RELATIVE ${ROOT} ${patterns})
# Not an editor's copy, nor what describes code, shows results or is the result of a run.
list(FILTER files INCLUDE REGEX "^[A-Za-z0-9_/-]+(\\.[A-Za-z0-9_]+)*$")
list(FILTER files EXCLUDE REGEX
     "CMakeLists|__pycache__|\\.(license|yaml|orig|rej|bak)$|^experiments/results/|^explorer/page/")

file(GLOB word_lists ${WORDNET}/index.* ${WORDNET}/data.* ${WORDNET}/*.exc)
foreach(list IN LISTS word_lists)
  file(SHA1 ${list} hash)
  string(APPEND hashes ${hash})
endforeach()
string(SHA1 hash "${hashes}")
set(digest "\n    \"wordnet ${hash}\\n\"")

foreach(file IN LISTS files)
  set(uses "")
  if(file MATCHES "\\.[ch]pp$")
    file(READ ${ROOT}/${file} text)
    # It uses the headers that it includes, and the Python files that it names.
    string(REGEX MATCHALL "#include \"[A-Za-z0-9_/.-]+\"|\"python/pds/[a-z_]+\\.py\"" uses "${text}")
    string(REGEX REPLACE ";?(#include )?\"([^\"]+)\"" " \\2" uses "${uses}")
    string(FIND "${text}" "\"${file}\"" own_name)
    if(own_name GREATER_EQUAL 0)
      string(APPEND uses " ${file}")
    endif()
    # One that builds data into the program uses WordNet and the data in its folder.
    if(text MATCHES "\\.incbin|PDS_EMBED")
      cmake_path(GET file PARENT_PATH folder)
      set(data ${files})
      list(FILTER data INCLUDE REGEX "^${folder}/")
      list(FILTER data EXCLUDE REGEX "\\.[ch]pp$")
      list(JOIN data " " data)
      string(APPEND uses " wordnet ${data}")
    endif()
    # Comment lines and the layout do not count.
    string(REGEX REPLACE "\n *//[^\n]*" "" text "${text}")
    string(REGEX REPLACE "[ \n]+" " " text "${text}")
    string(SHA1 hash "${text}")
  else()
    file(SHA1 ${ROOT}/${file} hash)
  endif()
  string(APPEND digest "\n    \"${file} ${hash}${uses}\\n\"")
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
