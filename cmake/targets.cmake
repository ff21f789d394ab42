# Parsing these takes a quarter of the time of a typical file.
set(PDS_COMMON_HEADERS <algorithm> <cmath> <filesystem> <functional> <map> <memory> <optional>
                       <span> <string> <variant> <vector> <fmt/core.h>)

# pds_library(NAME [PUBLIC libs...] [PRIVATE libs...]) builds the current folder as pds_NAME.
function(pds_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(pds_${name} STATIC ${sources})
  target_include_directories(pds_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(pds_${name} ${ARGN})
  target_precompile_headers(pds_${name} PRIVATE ${PDS_COMMON_HEADERS})
  # Instrumented code takes twice as long to compile with optimisation, and these have no hot loops.
  if(PDS_SANITIZE AND name MATCHES "^(thesaurus|experiments)$")
    target_compile_options(pds_${name} PRIVATE -O0)
  endif()
  set_property(GLOBAL APPEND PROPERTY PDS_LIBRARIES pds_${name})
endfunction()
