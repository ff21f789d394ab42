pds_library(base PUBLIC fmt::fmt Threads::Threads
            PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json> ICU::uc LibArchive::LibArchive PkgConfig::xxhash ZLIB::ZLIB PkgConfig::zstd)
