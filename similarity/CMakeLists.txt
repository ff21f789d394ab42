pds_library(similarity PUBLIC pds_lm PRIVATE pds_simd $<BUILD_INTERFACE:Eigen3::Eigen>)
# With these, Eigen rounds the same on any number of cores and with any size of cache.
target_compile_definitions(pds_similarity PRIVATE EIGEN_DONT_PARALLELIZE EIGEN_NO_CPUID)
