pds_library(baselines PUBLIC pds_similarity PRIVATE pds_simd)
