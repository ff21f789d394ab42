# For targets without hot loops, where optimising would mostly lengthen the build.
function(pds_optimize_lightly target)
  if(PDS_SANITIZE)
    target_compile_options(${target} PRIVATE -O0)
  else()
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endif()
endfunction()

# Most of a file's compile time goes into library headers and their templates, so the files of one
# folder are compiled as one unit. Their private names must therefore differ.
function(pds_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${PDS_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    # A Highway file includes itself once for each instruction set, and so must stand alone.
    file(STRINGS ${source} alone REGEX "foreach_target\\.h|\\.incbin" LIMIT_COUNT 1)
    if(NOT alone)
      cmake_path(GET source PARENT_PATH folder)
      cmake_path(GET folder FILENAME group)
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
  pds_compile_by_folder(pds_${name} ${sources})
  if(name MATCHES "^(methods|thesaurus|experiments)$")
    pds_optimize_lightly(pds_${name})
  endif()
  set_property(GLOBAL APPEND PROPERTY PDS_LIBRARIES pds_${name})
endfunction()
