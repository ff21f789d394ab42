pds_library(corpus PUBLIC pds_base
            PRIVATE ICU::uc PkgConfig::cmark PkgConfig::gumbo PkgConfig::simdjson
                    pugixml::pugixml zstd::libzstd_shared)

find_path(PDS_WORDNET_DIR verb.exc
          HINTS ENV WNSEARCHDIR
          PATHS /usr/share/wordnet /usr/local/WordNet-3.0/dict
          DOC "The folder of WordNet 3.0's database, whose word lists are built into pds")
if(NOT PDS_WORDNET_DIR)
  message(FATAL_ERROR "WordNet was not found. Install the package wordnet-base, or set "
                      "WNSEARCHDIR to the folder that holds index.verb and verb.exc.")
endif()

set(tagger ${CMAKE_CURRENT_SOURCE_DIR}/english/ewt.tagger)
file(GLOB word_lists ${PDS_WORDNET_DIR}/index.* ${PDS_WORDNET_DIR}/*.exc)
set_source_files_properties(english/embedded.cpp PROPERTIES
  COMPILE_DEFINITIONS "PDS_WORDNET_DIR=\"${PDS_WORDNET_DIR}\";PDS_TAGGER_FILE=\"${tagger}\""
  OBJECT_DEPENDS "${tagger};${word_lists}")
