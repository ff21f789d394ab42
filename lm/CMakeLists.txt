pds_library(lm PUBLIC pds_corpus PRIVATE pds_simd)
