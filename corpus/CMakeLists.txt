pds_library(corpus PUBLIC pds_base)
