# For targets without hot loops, where optimising would mostly lengthen the build.
function(pds_optimize_lightly target)
  if(PDS_SANITIZE)
    target_compile_options(${target} PRIVATE -O0)
  else()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# Most of a file's compile time goes into library headers and their templates, so several files
# are compiled as one unit: a folder's, or with PDS_UNITY=library the whole target's.
function(pds_compile_in_units target)
  if(PDS_UNITY STREQUAL none)
    return()
  endif()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  # GCC takes a source file inside a unit for a header.
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  foreach(source IN LISTS ARGN)
    # A Highway file includes itself once for each instruction set, and so must stand alone.
    file(STRINGS ${source} alone REGEX "foreach_target\\.h|PDS_EMBED|\\.incbin" LIMIT_COUNT 1)
    if(NOT alone)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
      if(PDS_UNITY STREQUAL library)
        set(group all)
      endif()
      set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
    endif()
  endforeach()
endfunction()

# pds_library(NAME [PUBLIC libs...] [PRIVATE libs...]) builds the current folder as pds_NAME.
function(pds_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(pds_${name} STATIC ${sources})
  target_include_directories(pds_${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>)
  target_link_libraries(pds_${name} ${ARGN})
  pds_compile_in_units(pds_${name} ${sources})
  if(name MATCHES "^(methods|thesaurus|report|experiments|explorer)$")
    pds_optimize_lightly(pds_${name})
  endif()
  set_property(GLOBAL APPEND PROPERTY PDS_LIBRARIES pds_${name})
endfunction()
