pds_library(similarity PUBLIC pds_lm)
