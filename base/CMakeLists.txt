pds_library(base PUBLIC fmt::fmt Threads::Threads
            PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ICU::uc LibArchive::LibArchive PkgConfig::xxhash ZLIB::ZLIB PkgConfig::zstd)

set(digest ${CMAKE_CURRENT_BINARY_DIR}/source_digest.cpp)
list(JOIN PDS_FOLDERS "," folders)
add_custom_target(source_digest BYPRODUCTS ${digest} VERBATIM
  COMMAND ${CMAKE_COMMAND} -DROOT=${PROJECT_SOURCE_DIR} -DFOLDERS=${folders} -DOUTPUT=${digest}
          -DWORDNET=$<TARGET_PROPERTY:pds_corpus,WORDNET>
          -P ${PROJECT_SOURCE_DIR}/cmake/source_digest.cmake
  COMMENT "Hashing the sources")
target_sources(pds_base PRIVATE ${digest})
