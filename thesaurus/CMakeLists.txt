pds_library(thesaurus PUBLIC pds_methods PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>
            pugixml::pugixml ${STEMMER_LIBRARY})
