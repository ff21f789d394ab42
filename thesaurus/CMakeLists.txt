pds_library(thesaurus PUBLIC pds_baselines pds_similarity)

set(digest ${CMAKE_CURRENT_BINARY_DIR}/source_digest.cpp)
add_custom_target(source_digest BYPRODUCTS ${digest} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DOUTPUT=${digest}
          -P ${PROJECT_SOURCE_DIR}/cmake/source_digest.cmake
  COMMENT "Hashing the sources")
target_sources(pds_thesaurus PRIVATE ${digest})
