pds_library(methods PUBLIC pds_baselines)
