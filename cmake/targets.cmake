# pds_library(NAME [PUBLIC libs...] [PRIVATE libs...]) builds the current folder as pds_NAME.
function(pds_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  add_library(pds_${name} STATIC ${sources})
  target_include_directories(pds_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(pds_${name} ${ARGN})
  set_property(GLOBAL APPEND PROPERTY PDS_LIBRARIES pds_${name})
endfunction()
