# Parsing these takes a quarter of the time of a typical file.
set(PDS_COMMON_HEADERS <algorithm> <cmath> <filesystem> <functional> <map> <memory> <optional>
                       <span> <string> <variant> <vector> <fmt/core.h>)

# For targets without hot loops, where optimising would mostly lengthen the build.
function(pds_optimize_lightly target)
  if(PDS_SANITIZE)
    target_compile_options(${target} PRIVATE -O0)
  else()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# pds_library(NAME [PUBLIC libs...] [PRIVATE libs...]) builds the current folder as pds_NAME.
function(pds_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(pds_${name} STATIC ${sources})
  target_include_directories(pds_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(pds_${name} ${ARGN})
  target_precompile_headers(pds_${name} PRIVATE ${PDS_COMMON_HEADERS})
  if(name MATCHES "^(thesaurus|experiments)$")
    pds_optimize_lightly(pds_${name})
  endif()
  set_property(GLOBAL APPEND PROPERTY PDS_LIBRARIES pds_${name})
endfunction()
