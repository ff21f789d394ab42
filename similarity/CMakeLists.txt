pds_library(similarity PUBLIC pds_lm PRIVATE pds_simd)
