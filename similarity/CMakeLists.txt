pds_library(similarity PUBLIC pds_lm
            PRIVATE pds_simd $<BUILD_INTERFACE:Eigen3::Eigen> PkgConfig::zstd)
# With these, Eigen rounds the same on any number of cores and with any size of cache.
target_compile_definitions(pds_similarity PRIVATE EIGEN_DONT_PARALLELIZE EIGEN_NO_CPUID)

set(backgrounds ${CMAKE_CURRENT_SOURCE_DIR}/background)
set_source_files_properties(background/built_in.cpp PROPERTIES
  COMPILE_DEFINITIONS PDS_BACKGROUND_DIR="${backgrounds}" OBJECT_DEPENDS ${backgrounds}/en.tsv.zst)
