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
set(frequencies ${CMAKE_CURRENT_SOURCE_DIR}/english/frequencies.tsv.zst)
set(antonyms ${CMAKE_CURRENT_BINARY_DIR}/antonyms.txt)
file(GLOB synsets ${PDS_WORDNET_DIR}/data.*)
add_custom_command(OUTPUT ${antonyms} DEPENDS english/antonyms.awk ${synsets} VERBATIM
  COMMAND awk -f ${CMAKE_CURRENT_SOURCE_DIR}/english/antonyms.awk ${synsets} > ${antonyms})
target_sources(pds_corpus PRIVATE ${antonyms})
set_property(SOURCE english/embedded.cpp PROPERTY COMPILE_DEFINITIONS
  PDS_WORDNET_DIR="${PDS_WORDNET_DIR}" PDS_TAGGER_FILE="${tagger}"
  PDS_FREQUENCIES_FILE="${frequencies}" PDS_ANTONYMS_FILE="${antonyms}")
set_property(SOURCE english/embedded.cpp PROPERTY OBJECT_DEPENDS
  ${tagger} ${word_lists} ${frequencies} ${antonyms})
