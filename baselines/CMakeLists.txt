pds_library(baselines PUBLIC pds_similarity pds_simd)
