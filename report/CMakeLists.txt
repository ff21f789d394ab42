pds_library(report PUBLIC pds_eval pds_thesaurus PRIVATE nlohmann_json::nlohmann_json)
