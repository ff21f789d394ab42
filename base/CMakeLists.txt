pds_library(base PUBLIC fmt::fmt Threads::Threads
            PRIVATE ICU::uc LibArchive::LibArchive PkgConfig::xxhash ZLIB::ZLIB zstd::libzstd_shared)
