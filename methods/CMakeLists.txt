pds_library(methods PUBLIC pds_baselines)

set(digest ${CMAKE_CURRENT_BINARY_DIR}/source_digest.cpp)
list(JOIN PDS_FOLDERS "," folders)
add_custom_target(source_digest BYPRODUCTS ${digest} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFOLDERS=${folders} -DOUTPUT=${digest}
          -P ${PROJECT_SOURCE_DIR}/cmake/source_digest.cmake
  COMMENT "Hashing the sources")
target_sources(pds_methods PRIVATE ${digest})
