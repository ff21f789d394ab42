pds_library(experiments PUBLIC pds_report PRIVATE nlohmann_json::nlohmann_json yaml-cpp::yaml-cpp)
