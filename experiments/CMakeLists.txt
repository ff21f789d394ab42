pds_library(experiments PUBLIC pds_eval pds_thesaurus
            PRIVATE nlohmann_json::nlohmann_json yaml-cpp::yaml-cpp)
