pds_library(corpus PUBLIC pds_base
            PRIVATE $<BUILD_INTERFACE:Boost::headers> ICU::uc PkgConfig::cmark PkgConfig::gumbo
                    PkgConfig::re2 PkgConfig::simdjson
                    pugixml::pugixml yaml-cpp::yaml-cpp PkgConfig::zstd)

# PDS_WORDNET_DIR, of CMake or of the environment, is the build's own setting. Without it the build
# follows WNSEARCHDIR, which also names the WordNet to evaluate against.
if(NOT PDS_WORDNET_DIR AND NOT "$ENV{PDS_WORDNET_DIR}" STREQUAL "")
  file(REAL_PATH $ENV{PDS_WORDNET_DIR} given)
  set(PDS_WORDNET_DIR ${given} CACHE PATH "" FORCE)
endif()
find_path(PDS_WORDNET_DIR verb.exc
          HINTS ENV WNSEARCHDIR
          PATHS /usr/share/wordnet /usr/local/WordNet-3.0/dict
          NO_CMAKE_FIND_ROOT_PATH
          DOC "The folder of WordNet 3.0's database, whose word lists are built into pds")
if(NOT EXISTS ${PDS_WORDNET_DIR}/verb.exc)
  set(tried ${PDS_WORDNET_DIR})
  unset(PDS_WORDNET_DIR CACHE)
  message(FATAL_ERROR "WordNet was not found (${tried}). Install the package wordnet-base, or set "
                      "PDS_WORDNET_DIR to the folder that holds index.verb and verb.exc.")
endif()

set(tagger ${CMAKE_CURRENT_SOURCE_DIR}/languages/english/ewt.tagger)
file(GLOB word_lists ${PDS_WORDNET_DIR}/index.* ${PDS_WORDNET_DIR}/*.exc)
set(frequencies ${CMAKE_CURRENT_SOURCE_DIR}/languages/english/frequencies.tsv.zst)
file(GLOB synsets ${PDS_WORDNET_DIR}/data.*)
foreach(table antonyms pertainyms)
  set(${table} ${CMAKE_CURRENT_BINARY_DIR}/${table}.txt)
  add_custom_command(OUTPUT ${${table}} DEPENDS languages/english/${table}.awk ${synsets} VERBATIM
    COMMAND awk -f ${CMAKE_CURRENT_SOURCE_DIR}/languages/english/${table}.awk ${synsets} > ${${table}})
endforeach()
target_sources(pds_corpus PRIVATE ${antonyms} ${pertainyms})
set_property(SOURCE languages/english/embedded.cpp PROPERTY COMPILE_DEFINITIONS
  PDS_WORDNET_DIR="${PDS_WORDNET_DIR}" PDS_TAGGER_FILE="${tagger}"
  PDS_FREQUENCIES_FILE="${frequencies}" PDS_ANTONYMS_FILE="${antonyms}"
  PDS_PERTAINYMS_FILE="${pertainyms}")
set_property(SOURCE languages/english/embedded.cpp PROPERTY OBJECT_DEPENDS
  ${tagger} ${word_lists} ${frequencies} ${antonyms} ${pertainyms})
set(built_in ${CMAKE_CURRENT_SOURCE_DIR}/languages/built_in)
file(GLOB trained_languages ${built_in}/*.tagger)
set_source_files_properties(languages/built_in/built_in.cpp PROPERTIES
  COMPILE_DEFINITIONS PDS_LANGUAGES_DIR="${built_in}" OBJECT_DEPENDS "${trained_languages}")
set_property(TARGET pds_corpus PROPERTY WORDNET ${PDS_WORDNET_DIR})
